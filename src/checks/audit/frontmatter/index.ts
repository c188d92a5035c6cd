import { isBlank } from "../../../notes/emptiness.ts";
import { fences } from "../../../notes/frontmatter/fences.ts";
import type { Note } from "../../../notes/note.ts";
import { auditCheck, sample, WRITTEN } from "../../define.ts";
import { isBinary } from "../encoding.ts";
import { conflictMarkers } from "../merge-conflict.ts";
import { frontmatterShape } from "./faults.ts";

const HELP = {
  unclosed: "end the block with a line that holds only ---",
  invalid: "close any open quote or bracket, and indent with spaces",
  doubled: "merge the fields into one block between two --- lines",
  list: "write one `key: value` a line between the --- lines",
  repaired: "put the value in double quotes, or each item if it is a list; a strict reader drops the whole block",
} as const;

/** Whether another check tells why the block cannot be read. */
function hasOtherCause(note: Note): boolean {
  const [conflict] = conflictMarkers(note);
  const fence = fences(note);
  const end = fence.kind === "unclosed" ? note.text.length : fence.bodyStart;
  return isBlank(note) || isBinary(note) || (conflict !== undefined && conflict.start <= end);
}

export default auditCheck({
  id: "frontmatter",
  summary: "A note's frontmatter is broken, or missing where its host requires it.",
  why: "The host cannot read the note's name, description or status, so it may never recall the note, or never retire it.",
  help: "start the note with one YAML block: ---, then `key: value` lines, then ---",
  example: {
    rotten: { "backups.md": "---\nname: backups\n\nBackups run at 02:00.\n" },
    mended: { "backups.md": sample("name: backups", "Backups run at 02:00.") },
  },
  reads: [frontmatterShape],
  rank: 502,
  level: "fail",
  kinds: { repaired: "warn", list: "warn" },
  on: WRITTEN,
  newBy: "count",
  notApplicable: "no note has frontmatter, or needs it",
  appliesTo: (note, vault) => frontmatterShape(note).block !== "none" || vault.requiredFields(note) !== undefined,
  *checkNote(note, vault) {
    const { block, faults } = frontmatterShape(note);
    const layout = vault.layout(note);
    const isForbidden = layout.forbidsFrontmatter?.(vault.member(note).path);
    if ((block === "present" && faults.length === 0 && !isForbidden) || hasOtherCause(note)) return;
    const fields = vault.requiredFields(note);
    const top = { start: 0, end: block === "none" ? 0 : 3 };
    if (isForbidden) {
      const help = "remove the block";
      yield { kind: "forbidden", detail: "the host allows no frontmatter in this file", at: top, help };
    } else if (block !== "present" && fields) {
      const detail = `${block === "none" ? "the note has no frontmatter" : "the frontmatter is empty"}, but its host requires some`;
      const lines = fields.map((key) => `\`${key}: …\``).join(" and ") || "its fields";
      yield { kind: "missing", detail, at: top, help: `start the note with ---, then ${lines}, then ---` };
    } else {
      const [first, ...others] = faults.filter(({ key }) => !layout.looseKeys?.includes(key));
      if (!first) return;
      const related = others.map(({ at }) => ({ at, label: "this value too" }));
      const { kind, why, at, key } = first;
      yield { kind, detail: why, at, help: HELP[kind], related, identity: `${kind} ${key}` };
    }
  },
});
