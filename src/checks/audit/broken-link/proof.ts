import { isMarkdown, joinPath, nameOf } from "../../../base/paths.ts";
import type { Note } from "../../../notes/note.ts";
import { isInChange, type Proof } from "../../../repo/proof.ts";
import { successorOf } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { BrokenLink } from "../../../vault/links/broken-links.ts";
import { projectRoots } from "../../../vault/links/resolve.ts";
import { surroundings } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { type Claim, proveClaims } from "../../support/claims.ts";
import { linksAreClaims, mayBreakInChange, weighed } from "../../support/link-claims.ts";

/** The paths in the repository that would have satisfied the link. */
function readings({ link, wanted }: BrokenLink, note: Note, vault: Vault): string[] {
  const inVault = link.fromProject ? projectRoots(note, vault).map((root) => joinPath(root, link.target)) : [wanted];
  const fromTop = link.syntax === "markdown" && !link.target.startsWith("../") ? [joinPath("", link.target)] : [];
  const paths = [...inVault.map((path) => joinPath(surroundings(vault).inner, path)), ...fromTop];
  return paths.flatMap((path) => (isMarkdown(path) ? [path] : [path.replace(/:\d+(?:[-:]\d+)?$/, ""), `${path}.md`]));
}

/** The notes that a wikilink could have meant before the change under audit. An empty one was only a placeholder. */
function namedBefore(target: string, { base }: Repository): string[] {
  const file = isMarkdown(target) ? target : `${target}.md`;
  const named = base?.entriesNamed(nameOf(file)) ?? [];
  return named.filter(
    (path) => `/${path}`.toLowerCase().endsWith(`/${file.toLowerCase()}`) && base?.text(path)?.trim(),
  );
}

/** Most broken links never led anywhere, and this spares reading their notes' versions. */
function wasEverThere(path: string, repository: Repository): boolean {
  if (repository.base?.has(path)) return true;
  return repository.history.remember(`linked\n${path}`, () => {
    const deletions = repository.deletions();
    if (deletions.has(path) || repository.history.mainline()?.at(0).has(path)) return true;
    return !/\.\w+$/.test(path) && [...deletions.keys()].some((file) => file.startsWith(`${path}/`));
  });
}

/** What history says of a note's broken links, where they are claims about the repository. */
export function linkProofs(all: readonly BrokenLink[], note: Note, vault: Vault): Map<BrokenLink, Proof> {
  const { repository } = vault;
  if (!repository || all.length === 0) return new Map();
  const areClaims = linksAreClaims(note, vault);
  if (!areClaims && !mayBreakInChange(note, vault)) return new Map();
  const claims = all.flatMap((broken): (Claim & { broken: BrokenLink })[] => {
    const { syntax, at, target } = broken.link;
    const paths = syntax === "wiki" ? namedBefore(target, repository) : readings(broken, note, vault);
    if (!paths.some((path) => wasEverThere(path, repository))) return [];
    return [
      {
        ...at,
        broken,
        key: target,
        holds: (tree) => paths.some((path) => tree.has(path)),
        replacement: (change) =>
          paths.filter((path) => change.before.has(path)).map((path) => successorOf(repository, path, change))[0],
      },
    ];
  });
  // A link that only its note's move has broken still finds its file from the top, and proves no removal.
  const gone = claims.filter((claim) => !claim.holds(repository));
  const proofs = proveClaims("broken_link", [[note, gone]], vault);
  const counted = gone.filter(
    (claim) => isInChange(proofs.get(claim)) || (areClaims && claim.broken.link.syntax !== "wiki"),
  );
  return new Map(counted.map((claim) => [claim.broken, weighed(proofs.get(claim), note, claim)]));
}
