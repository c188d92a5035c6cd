import { addTo } from "../base/group.ts";
import { memoize } from "../base/lazy.ts";
import { folderOf, nameOf } from "../base/paths.ts";
import type { Renames } from "./git.ts";
import type { Repository } from "./repository.ts";

/** What history says of a path that is gone. */
export interface Removal {
  readonly commit: string;
  readonly renamedTo: string | undefined;
}

interface Removed {
  readonly path: string;
  /** The path itself or, for a folder, the last file to leave it. */
  readonly file: string;
  readonly commit: string;
}

/** Each query runs git for one commit. After this many, one run reads all the rest, which is slow in a long history. */
const MAX_SINGLE_QUERIES = 50;
const MAX_RENAMES_FOLLOWED = 8;

const removedByName = memoize((repository: Repository) => {
  const byName = new Map<string, Removed[]>();
  const seen = new Set<string>();
  for (const [file, commit] of repository.deletions()) {
    for (let path = file; path !== "" && !seen.has(path); path = folderOf(path)) {
      seen.add(path);
      addTo(byName, nameOf(path), { path, file, commit });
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

/** Where a file lies now, after the renames in history and any that are `staged`. */
export function presentName(repository: Repository, file: string, staged?: Renames): string | undefined {
  let path: string | undefined = file;
  for (let hops = 0; path !== undefined && hops <= MAX_RENAMES_FOLLOWED; hops++) {
    if (repository.folder().locate(path).kind === "file") return path;
    if (staged?.has(path)) {
      path = staged.get(path);
      continue;
    }
    const commit = repository.deletions().get(path);
    if (commit === undefined) return undefined;
    path = renamesOf(repository, commit)?.get(path);
  }
  return undefined;
}

/** Whether history shows the removal of anything by this name. */
export function wasEverRemoved(repository: Repository, name: string): boolean {
  return removedByName(repository).has(name);
}

/** The removal of one of the `exact` paths or, failing that, of a path that ends in `suffix`. */
export function removalOf(repository: Repository, exact: readonly string[], suffix?: string): Removal | undefined {
  const named = removedByName(repository).get(nameOf(exact[0] ?? "")) ?? [];
  const removed =
    named.find(({ path }) => exact.includes(path)) ??
    (suffix === undefined ? undefined : named.find(({ path }) => path.endsWith(`/${suffix}`)));
  if (!removed) return undefined;
  const now = presentName(repository, removed.file);
  const within = removed.file.slice(removed.path.length);
  return {
    commit: removed.commit,
    renamedTo: now?.endsWith(within) ? now.slice(0, now.length - within.length) || undefined : undefined,
  };
}
