import { addTo } from "../base/group.ts";
import { memoize } from "../base/lazy.ts";
import { Memo } from "../base/memo.ts";
import { folderOf, nameOf } from "../base/paths.ts";
import type { Renames } from "./git.ts";
import type { Break } from "./proof.ts";
import type { Repository } from "./repository.ts";

interface Removed {
  readonly path: string;
  /** The path itself or, for a folder, the last file to leave it. */
  readonly file: string;
}

/** Each query runs git for one commit. After this many, one run reads all the rest, which is slow in a long history. */
const MAX_SINGLE_QUERIES = 50;
const MAX_RENAMES_FOLLOWED = 8;
/** Obsidian and other editors delete a file by moving it here. */
const TRASH = /(?:^|\/)\.trash\//i;

const removedByName = memoize((repository: Repository) => {
  const byName = new Map<string, Removed[]>();
  const seen = new Set<string>();
  for (const file of repository.deletions().keys()) {
    for (let path = file; path !== "" && !seen.has(path); path = folderOf(path)) {
      seen.add(path);
      addTo(byName, nameOf(path), { path, file });
    }
  }
  return byName;
});

const renamesByCommit = memoize(() => new Map<string, Renames | undefined>());

/** Undefined if git cannot tell, as where a partial clone lacks the files of the commit. */
export function renamesOf(repository: Repository, commit: string): Renames | undefined {
  const asked = renamesByCommit(repository);
  if (asked.size === MAX_SINGLE_QUERIES && !asked.has(commit)) {
    const others = [...new Set(repository.deletions().values())].filter((other) => !asked.has(other));
    // One commit that git cannot read fails them all. Then each is asked about alone.
    for (const [other, renames] of repository.git()?.renames(others) ?? []) asked.set(other, renames);
  }
  if (!asked.has(commit)) asked.set(commit, repository.git()?.renames([commit])?.get(commit));
  return asked.get(commit);
}

/** Follows a file through the renames in history to the first of its names that `exists`. */
function follow(repository: Repository, file: string, exists: (path: string) => boolean): string | undefined {
  let path: string | undefined = file;
  for (let hops = 0; path !== undefined && hops <= MAX_RENAMES_FOLLOWED; hops++) {
    if (exists(path)) return path;
    const commit = repository.deletions().get(path);
    if (commit === undefined) return undefined;
    path = renamesOf(repository, commit)?.get(path);
  }
  return undefined;
}

const pathsByName = memoize(() => new Memo<readonly string[]>());

/** The files and folders of this name that history shows as removed, the latest first. A folder may still have other files. */
export function removedPaths(repository: Repository, name: string): readonly string[] {
  const find = (): string[] => (removedByName(repository).get(name) ?? []).map(({ path }) => path);
  return pathsByName(repository).get(name, () => repository.history.remember(`removed\n${name}`, find));
}

const stagedRenames = memoize((repository: Repository) => [...(repository.git()?.stagedRenames() ?? [])]);

/** A file that left `path`, which is the file itself or a folder, and its name at HEAD. */
export function committedMove(repository: Repository, path: string): [from: string, to: string] | undefined {
  const file = removedByName(repository)
    .get(nameOf(path))
    ?.find((removed) => removed.path === path)?.file;
  if (file === undefined) return undefined;
  const head = repository.history.mainline()?.at(0);
  const now = follow(repository, file, (name) => head?.blob(name) !== undefined);
  return now === undefined || TRASH.test(now) ? undefined : [file, now];
}

/**
 * The new name of a file or folder that a change removed. A folder is followed by the last file to leave it. For a
 * commit it is the name at HEAD, whatever the work tree has, since proofs are cached.
 */
export function successorOf(repository: Repository, path: string, { commit }: Break): string | undefined {
  const move = commit
    ? committedMove(repository, path)
    : stagedRenames(repository).find(([from]) => `${from}/`.startsWith(`${path}/`));
  if (!move || TRASH.test(move[1])) return undefined;
  const [within, now] = [move[0].slice(path.length), move[1]];
  return now.endsWith(within) ? now.slice(0, now.length - within.length) || undefined : undefined;
}

/** The files that history shows as removed from a folder, the latest first. */
export function filesRemovedFrom(repository: Repository, folder: string): { file: string; commit: string }[] {
  return [...repository.deletions()].flatMap(([file, commit]) =>
    file.startsWith(`${folder}/`) ? [{ file, commit }] : [],
  );
}

/** A rename by which the commit that removed a file or folder took it, or at least half of its files, elsewhere. */
export function movedOutOf(repository: Repository, path: string): { from: string; to: string } | undefined {
  return repository.history.remember(`moved\n${path}`, () => {
    const removals = filesRemovedFrom(repository, path);
    const commit = repository.deletions().get(path) ?? removals[0]?.commit;
    const renames = commit === undefined ? undefined : renamesOf(repository, commit);
    const moves = [...(renames ?? [])].filter(([from, to]) => `${from}/`.startsWith(`${path}/`) && !TRASH.test(to));
    const left = removals.filter((removed) => removed.commit === commit);
    // Git pairs a deleted boilerplate file with any new one like it, so a few matches show no move.
    const [move] = moves.length * 2 >= left.length ? moves : [];
    return move && { from: move[0], to: move[1] };
  });
}

/** The names of the files and folders that the change under audit removed. */
export const lostNames: (repository: Repository) => ReadonlySet<string> = memoize((repository: Repository) => {
  const names = new Set<string>();
  for (const file of repository.changed)
    for (let path = file; path !== "" && !repository.has(path); path = folderOf(path)) names.add(nameOf(path));
  return names;
});
