import { number } from "../../base/numbers.ts";
import { sample, standardCheck } from "../define.ts";

export const MAX_NOTES = 2000;
export const TOO_MANY_NOTES = `more than ${number(MAX_NOTES)} notes`;

export default standardCheck({
  id: "duplicate_scan_skipped",
  summary: `The vault has ${TOO_MANY_NOTES}, so the standard does not look for duplicates.`,
  why: "The warning keeps a scan that never ran from passing for a clean one.",
  help: "archive old notes, or score each part of the vault by itself",
  example: {
    get rotten() {
      return Object.fromEntries(
        Array.from({ length: MAX_NOTES + 1 }, (_, i) => [`log/${i + 1}.md`, sample(`name: log ${i + 1}`)]),
      );
    },
    mended: { "log/1.md": null },
  },
  notApplicable: () => undefined,
  *checkVault({ notes }) {
    if (notes.length > MAX_NOTES)
      yield { note: ".", detail: `duplicates were not looked for among ${number(notes.length)} notes` };
  },
});
