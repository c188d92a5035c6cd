import { PAST_LIMIT_HELP } from "../../base/limits.ts";
import { frontmatter } from "../../notes/frontmatter/fields.ts";
import { sample, standardCheck } from "../define.ts";

const HELP = {
  unclosed: "end the block with a line that holds only ---",
  empty: "give the block a field, such as `name:`",
  "not-a-mapping": "write one `key: value` a line between the --- lines",
  invalid: "close any open quote or bracket, and indent with spaces",
} as const;

export default standardCheck({
  id: "frontmatter",
  summary: "A note has no readable frontmatter.",
  why: "Without its name, status and date, nothing can tell whether the note is current. The note gets no other finding until this is mended.",
  help: "start the note with a YAML block: ---, then `name: …`, then ---",
  example: {
    rotten: { "backups.md": "Backups run at 02:00.\n" },
    mended: { "backups.md": sample("name: backups", "Backups run at 02:00.") },
  },
  notApplicable: "no notes",
  *checkText(note) {
    const block = frontmatter(note);
    if (block.kind === "none")
      yield { detail: "the note has no frontmatter", quotesNothing: true, at: { start: 0, end: 0 } };
    else if (block.kind === "past-limit") yield { detail: block.why, help: PAST_LIMIT_HELP };
    else if (block.kind !== "read") yield { detail: block.why, at: block.at, help: HELP[block.kind] };
  },
});
