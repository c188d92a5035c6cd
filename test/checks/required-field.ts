import { type Cases, note } from "../support/cases.ts";

export default {
  "a missing field": { layout: "okf", files: { "a.md": "«---»\ntitle: Backups\n---\nText.\n" } },
  "an empty field": { layout: "okf", files: { "a.md": note("title: Backups\n«type»:", "Text.") } },
  "a field that is filled": { layout: "okf", files: { "a.md": note("type: Playbook", "Text.") } },
} satisfies Cases;
