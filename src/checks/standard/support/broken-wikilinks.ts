import { isUrl } from "../../../base/paths.ts";
import type { Note } from "../../../notes/note.ts";
import { outsideCode, type Wikilink, wikilinkCandidates } from "../../../notes/wikilinks.ts";
import { linkTargets } from "../../../vault/links/file-finder.ts";
import type { Vault } from "../../../vault/vault.ts";

const ALWAYS_THERE = /^(?:(?:memory|dashboard)(?:\.md)?)?$/i;

/** The wikilinks that the standard calls broken. A note whose links all resolve is never parsed. */
export function brokenWikilinks(note: Note, vault: Vault): Wikilink[] {
  const files = linkTargets(vault);
  const unresolved = wikilinkCandidates(note).filter(
    ({ target }) => files.find(target, note.path).length === 0 && !ALWAYS_THERE.test(target) && !isUrl(target),
  );
  return outsideCode(note, unresolved);
}
