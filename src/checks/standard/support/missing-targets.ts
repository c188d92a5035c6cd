import { foldCase } from "../../../base/compare.ts";
import { memoize } from "../../../base/lazy.ts";
import { isMarkdown, withoutMarkdownExtension } from "../../../base/paths.ts";
import type { Note } from "../../../notes/note.ts";
import { closingNotes } from "../../../notes/note.ts";
import type { Wikilink } from "../../../notes/wikilinks.ts";
import { Git } from "../../../repo/git.ts";
import { FileFinder } from "../../../vault/links/file-finder.ts";
import type { Vault } from "../../../vault/vault.ts";
import { brokenWikilinks } from "./broken-wikilinks.ts";

export const VAULT_LABEL = "(vault)";
export const MAX_TARGETS = 200;

/** The first link to each distinct target that is missing. */
export const missingTargets: (vault: Vault) => readonly { readonly note: Note; readonly link: Wikilink }[] = memoize(
  (vault) => {
    const first = new Map<string, { note: Note; link: Wikilink }>();
    for (const note of vault.readableNotes()) {
      for (const link of closingNotes(() => brokenWikilinks(note, vault))) {
        const key = foldCase(withoutMarkdownExtension(link.target));
        if (!first.has(key)) first.set(key, { note, link });
      }
    }
    return [...first.values()];
  },
);

export function withoutBrokenLinks(vault: Vault): string | undefined {
  return missingTargets(vault).length === 0 ? "no broken links" : undefined;
}

export interface DeletedNotes {
  readonly finder: FileFinder;
  readonly commits: ReadonlyMap<string, string>;
}

/** What the history of a repository at the vault's own root shows as deleted; undefined without one. */
export const deletedNotes: (vault: Vault) => DeletedNotes | undefined = memoize(({ folder }) => {
  const commits = Git.at(folder.root)?.deletions();
  return commits && { commits, finder: new FileFinder([...commits.keys()].filter(isMarkdown)) };
});

export function withoutHistory(vault: Vault): string | undefined {
  return withoutBrokenLinks(vault) ?? (deletedNotes(vault) ? undefined : "no git history");
}
