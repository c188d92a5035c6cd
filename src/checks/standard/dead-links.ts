// The checks that hold broken links against git's history.

import { foldCase } from "../../base/compare.ts";
import { memoize } from "../../base/lazy.ts";
import { number } from "../../base/numbers.ts";
import type { WhyNotRun } from "../../base/obstacle.ts";
import { isMarkdown, withoutMarkdownExtension } from "../../base/paths.ts";
import { shorten } from "../../notes/masking/quote.ts";
import { closingNotes, type Note } from "../../notes/note.ts";
import type { Wikilink } from "../../notes/wikilinks.ts";
import { Git } from "../../repo/git.ts";
import { FileFinder } from "../../vault/links/file-finder.ts";
import type { Vault } from "../../vault/vault.ts";
import { sample, standardCheck } from "../define.ts";
import { brokenWikilinks } from "./broken-link.ts";

const VAULT_LABEL = "(vault)";
const MAX_TARGETS = 200;

/** The first link to each distinct target that is missing. */
const missingTargets = memoize((vault: Vault) => {
  const first = new Map<string, { note: Note; link: Wikilink }>();
  for (const note of vault.readableNotes()) {
    for (const link of closingNotes(() => brokenWikilinks(note, vault))) {
      const key = foldCase(withoutMarkdownExtension(link.target));
      if (!first.has(key)) first.set(key, { note, link });
    }
  }
  return [...first.values()];
});

function withoutBrokenLinks(vault: Vault): string | undefined {
  return missingTargets(vault).length === 0 ? "no broken links" : undefined;
}

/** What the history of a repository at the vault's own root shows as deleted; undefined without one. */
const deletedNotes = memoize(({ folder }: Vault) => {
  const commits = Git.at(folder.root)?.deletions();
  return commits && { commits, finder: new FileFinder([...commits.keys()].filter(isMarkdown)) };
});

function withoutHistory(vault: Vault): WhyNotRun | undefined {
  const obstacle = { reason: "no git history", cure: "verify the top folder of a git clone" };
  return withoutBrokenLinks(vault) ?? (deletedNotes(vault) ? undefined : obstacle);
}

export const deadLink = standardCheck({
  id: "dead_link",
  summary: "A wikilink names a note that git shows as deleted.",
  why: "A link to a note that was never written may be a plan. A link to one that was deleted is memory that has been lost.",
  help: "restore the note from git, or remove the links to it",
  example: {
    deleted: ["rollback.md"],
    rotten: { "deploy.md": sample("name: deploy", "If it fails, see [[rollback]].") },
    mended: { "rollback.md": sample("name: rollback") },
  },
  notApplicable: withoutHistory,
  *checkVault(vault) {
    const deleted = deletedNotes(vault);
    for (const { note, link } of missingTargets(vault).slice(0, MAX_TARGETS)) {
      const [path] = deleted?.finder.find(link.target, note.path) ?? [];
      if (path === undefined) continue;
      yield {
        note,
        at: link.at,
        detail: `[[${shorten(link.target)}]] names ${path}, which commit ${deleted?.commits.get(path)} removed`,
      };
    }
  },
});

export const deadLinkUnchecked = standardCheck({
  id: "dead_link_unchecked",
  summary: "There are broken links, and no git history to tell if their notes were deleted.",
  why: "Without history, a lost note looks the same as one that was never written.",
  help: "mend the links, or make the vault's root a git repository",
  example: {
    rotten: { "deploy.md": sample("name: deploy", "If it fails, see [[rollback]].") },
    mended: { "rollback.md": sample("name: rollback") },
  },
  notApplicable: withoutBrokenLinks,
  *checkVault(vault) {
    if (!deletedNotes(vault))
      yield {
        note: VAULT_LABEL,
        detail: "no git history could be read at the vault's root, to check the broken links against",
      };
  },
});

const links = Array.from({ length: MAX_TARGETS + 1 }, (_, i) => `- [[ticket-${i + 1}]]`);

export const deadLinkTruncated = standardCheck({
  id: "dead_link_truncated",
  summary: `More than ${MAX_TARGETS} link targets are missing, and only the first ${MAX_TARGETS} were looked up in git.`,
  why: "A deleted note among the rest goes unnoticed.",
  help: "mend or remove some of the broken links, and run again",
  example: {
    deleted: ["old.md"],
    rotten: { "tickets.md": sample("name: tickets", ...links) },
    mended: { "ticket-1.md": sample("name: ticket-1") },
  },
  notApplicable: withoutHistory,
  *checkVault(vault) {
    const { length } = missingTargets(vault);
    if (length > MAX_TARGETS)
      yield {
        note: VAULT_LABEL,
        detail: `${number(length)} targets are missing; the first ${MAX_TARGETS} were checked`,
      };
  },
});
