import { isUrl } from "../../base/paths.ts";
import { spanAt } from "../../base/span.ts";
import { nonProse } from "../../notes/markdown/code.ts";
import { isCodeNearby } from "../../notes/markdown/without-parse.ts";
import { shorten } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import { type Wikilink, wikilinkCandidates } from "../../notes/wikilinks.ts";
import { linkTargets } from "../../vault/links/file-finder.ts";
import type { Vault } from "../../vault/vault.ts";
import { sample, standardCheck } from "../define.ts";

const ALWAYS_THERE = /^(?:(?:memory|dashboard)(?:\.md)?)?$/i;
/** For more broken links than this, one parse of the whole note is quicker than a look at each. */
const MAX_NEARBY = 40;

/** The wikilinks that the standard calls broken. A note whose links all resolve is never parsed. */
export function brokenWikilinks(note: Note, vault: Vault): Wikilink[] {
  const files = linkTargets(vault);
  const broken = wikilinkCandidates(note).filter(
    ({ target }) => files.find(target, note.path).length === 0 && !ALWAYS_THERE.test(target) && !isUrl(target),
  );
  const nearby = (offset: number): boolean | undefined =>
    broken.length > MAX_NEARBY ? undefined : isCodeNearby(note, offset);
  return broken.filter(({ at }) => !(nearby(at.start) ?? spanAt(nonProse(note).code, at.start)));
}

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
