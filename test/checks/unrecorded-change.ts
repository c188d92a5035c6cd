import type { Cases } from "../support/cases.ts";

const recorded = [{ files: { "refunds.md": "# Refunds\n\nThey stop at 500 EUR.\n" } }];

export default {
  "the first line that was edited": { recorded, files: { "refunds.md": "# Refunds\n\n«They stop at 900 EUR.»\n" } },
  "a new note": { recorded, files: { "new.md": "«»Refunds are free.\n" } },
  "a note that was written again unchanged": { recorded, files: recorded[0].files },
} satisfies Cases;
