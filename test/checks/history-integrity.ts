import type { Cases } from "../support/cases.ts";

const recorded = [{ files: { "refunds.md": "Refunds need approval.\n" } }];

export default {
  "a log that was emptied": { recorded, files: { ".rotbench/history/log.jsonl": "«»" } },
  "an edit to a note, which leaves the log whole": { recorded, files: { "refunds.md": "Refunds are free.\n" } },
} satisfies Cases;
