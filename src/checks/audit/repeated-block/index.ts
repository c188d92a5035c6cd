import { count } from "../../../base/numbers.ts";
import { ARCHIVE_FOLDERS } from "../../../hosts/define.ts";
import { quote } from "../../../notes/masking/quote.ts";
import { terms } from "../../../notes/words/terms.ts";
import { alsoAt, auditCheck, WRITTEN } from "../../define.ts";
import { repeats } from "./repeats.ts";

const REPORT = "All queues are empty and nothing needs the owner's attention.\n";

export default auditCheck({
  id: "repeated_block",
  summary: "The same passage was appended to a note again and again.",
  why: "The copies crowd out what matters, and push it past what the host loads.",
  leftAlone: [
    "Archives.",
    "Repeats in a dated note or log, unless a whole section was saved again.",
    "Notes in the `obsidian`, `logseq`, `dendron` and `foam` layouts, unless the configuration gives the check a level.",
  ],
  help: "keep one copy, and have whatever writes the note replace the passage rather than append it",
  example: {
    rotten: { "status.md": ["09:00", "09:30", "10:00"].map((time) => `## Check at ${time}\n\n${REPORT}`).join("\n") },
    mended: { "status.md": `## Check at 10:00\n\n${REPORT}` },
  },
  rank: 902,
  level: "warn",
  on: WRITTEN,
  notApplicable: "no notes",
  appliesTo: ({ path }) => !ARCHIVE_FOLDERS[0].test(path),
  *checkText(note) {
    for (const [at, ...others] of repeats(note)) {
      if (!at) continue;
      const passage = note.text.slice(at.start, at.end);
      yield {
        at,
        detail: `the passage ${quote(passage)} stands here ${others.length === 1 ? "twice" : count(others.length + 1, "time")}`,
        identity: terms(passage.slice(0, 200).replace(/\d+/g, " ")).join(" "),
        related: alsoAt(others, "again"),
      };
    }
  },
});
