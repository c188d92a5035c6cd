import { shorten } from "../../notes/masking/quote.ts";
import { suppressions } from "../../notes/suppressions.ts";
import { auditCheck } from "../define.ts";

const WAIVER = "<!-- rotbench-disable-next-line broken_link -- written at release time -->\n";

// Every comment is reported here. The engine withdraws the finding for each one that turns out to waive something.
export default auditCheck({
  id: "unused_suppression",
  summary: "A comment that should waive a finding waives none.",
  why: "If the problem was fixed, the comment would hide the next one. Otherwise it is malformed, or names a check that no comment can waive. The finding does not lower the score.",
  help: "remove the comment, or write it as <!-- rotbench-disable-next-line CHECK -- reason -->",
  example: {
    rotten: { "release.md": `${WAIVER}Tag on a weekday.\n` },
    mended: { "release.md": "Tag on a weekday.\n" },
  },
  rank: 1100,
  level: "warn",
  advisory: true,
  notApplicable: "no suppressions",
  appliesTo: (note) => suppressions(note).length > 0,
  *checkText(note) {
    for (const { at, checks, fault } of suppressions(note)) {
      yield {
        at,
        detail: fault
          ? `the comment ${fault}, so it waives nothing`
          : `the comment waives no finding of ${shorten(checks.join(" or "))}`,
      };
    }
  },
});
