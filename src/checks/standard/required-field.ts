import { stemOf } from "../../base/paths.ts";
import { field, frontmatter } from "../../notes/frontmatter/fields.ts";
import { sample, standardCheck } from "../define.ts";

export default standardCheck({
  id: "required_field",
  summary: "A note has no `name`.",
  why: "Indexes and search results show a note by its name.",
  help: "add `name:` to the frontmatter",
  example: {
    rotten: { "backups.md": sample("status: active") },
    mended: { "backups.md": sample("name: backups\nstatus: active") },
  },
  notApplicable: "no readable frontmatter",
  appliesTo: (note) => frontmatter(note).kind === "read",
  *checkText(note) {
    const block = frontmatter(note);
    if (block.kind !== "read" || field(note, "name")) return;
    const empty = block.entries.get("name");
    yield {
      detail: empty ? "the name is empty" : "the frontmatter has no name",
      quotesNothing: true,
      at: empty?.at ?? block.at,
      help: `write \`name: ${stemOf(note.path)}\` in the frontmatter`,
    };
  },
});
