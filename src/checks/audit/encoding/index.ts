import { UNDECODABLE } from "../../../base/fs/decode.ts";
import { auditCheck } from "../../define.ts";
import { damage } from "./damage.ts";

const RESTORE = "restore the note from history or a backup, and save it as UTF-8";
const MESSAGES = {
  undecodable: { detail: `the note is ${UNDECODABLE.cause}, so an agent reads it garbled`, help: UNDECODABLE.cure },
  nul: {
    detail: "the note holds NUL bytes",
    help: `if it is UTF-32, or UTF-16 with no byte order mark, save it as UTF-8; if not, ${RESTORE}`,
  },
  binary: { detail: "the note holds binary data", help: RESTORE },
  "decoded-twice": {
    detail: "the note holds text that was decoded twice",
    help: "retype the garbled characters, and have whatever wrote them read files as UTF-8",
  },
  replaced: {
    detail: "the note holds U+FFFD, which stands for a character that was lost",
    help: "retype the lost characters, or restore them from history",
  },
} as const;

export default auditCheck({
  id: "encoding",
  summary: "A note is not UTF-8, or holds binary data or garbled text.",
  why: "NUL bytes are what a crash leaves in place of the text. Garbled names and words no longer match a search.",
  help: RESTORE,
  example: { rotten: { "team.md": "ZoÃ« runs the backups.\n" }, mended: { "team.md": "Zoë runs the backups.\n" } },
  rank: 501,
  level: "fail",
  kinds: { undecodable: "warn", "decoded-twice": "warn", replaced: "warn" },
  newBy: "count",
  notApplicable: "no notes",
  *checkText(note) {
    const found = damage(note);
    // A source is kept as it came, garbled or not, but how it was saved is the owner's doing.
    const isCopied = note.role === "source" || note.role === "template";
    if (found && (!isCopied || found.kind === "undecodable"))
      yield { ...found, ...MESSAGES[found.kind], identity: found.kind };
  },
});
