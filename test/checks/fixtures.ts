import type { Cases } from "../support/cases.ts";

export default {
  "a file that is no list": { files: { ".hsm/fixtures.json": "{}", "a.md": "Text.\n" }, elsewhere: ["fixtures.json"] },
  "an empty list": { ".hsm/fixtures.json": "[]", "a.md": "Text.\n" },
} satisfies Cases;
