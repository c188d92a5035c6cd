import { PAST_LIMIT_HELP } from "../../base/limits.ts";
import { pastLimitReason } from "../../notes/frontmatter/fields.ts";
import { auditCheck } from "../define.ts";

export default auditCheck({
  id: "unreadable_note",
  summary: "A note is past a limit, and was not checked.",
  why: "Whatever is wrong in it went unseen. docs/reference/limits.md lists the limits, which lie far above what people write.",
  help: `${PAST_LIMIT_HELP} by a configuration that you name with --config`,
  example: { rotten: { "thread.md": `${">".repeat(300)} Thanks!\n` }, mended: { "thread.md": "> Thanks!\n" } },
  rank: 0,
  level: "fail",
  final: true,
  guarded: true,
  guard: { reason: "past a limit, or a symlink, so it cannot be checked" },
  notApplicable: "no notes",
  *checkText(note) {
    const why = pastLimitReason(note);
    if (why) yield { detail: why };
  },
});
