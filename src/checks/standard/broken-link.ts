import { shorten } from "../../notes/masking/quote.ts";
import { wikilinkCandidates } from "../../notes/wikilinks.ts";
import { sample, standardCheck } from "../define.ts";
import { brokenWikilinks } from "./support/broken-wikilinks.ts";

export default standardCheck({
  id: "broken_link",
  summary: "A wikilink names a file that is not in the vault.",
  why: "An agent that follows the link finds nothing, and goes on without what the note promised.",
  help: "correct the name, write the missing note, or remove the link",
  example: {
    rotten: {
      "deploy.md": sample("name: deploy", "If it fails, see [[rollback]]."),
      "roll-back.md": sample("name: roll-back"),
    },
    mended: { "deploy.md": sample("name: deploy", "If it fails, see [[roll-back]].") },
  },
  notApplicable: "no wikilinks",
  appliesTo: (note) => wikilinkCandidates(note).length > 0,
  *checkNote(note, vault) {
    for (const { at, target } of brokenWikilinks(note, vault))
      yield { detail: `[[${shorten(target)}]] leads nowhere`, at };
  },
});
