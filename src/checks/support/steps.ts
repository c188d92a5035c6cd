// One change to a project's files, whether it is committed, staged or only on the disk.

import { RotbenchError } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { memoize, once } from "../../base/lazy.ts";
import { Memo } from "../../base/memo.ts";
import { versionAt } from "../../integrity/log/files.ts";
import type { Renames } from "../../repo/git.ts";
import { renamesOf } from "../../repo/removals.ts";
import type { Repository } from "../../repo/repository.ts";
import { blobIds } from "../../repo/staged.ts";
import type { Version } from "./same-file.ts";

/** From path to blob id. */
type Tree = ReadonlyMap<string, string>;

export interface Step {
  readonly before: Tree;
  readonly added: readonly string[];
  /** The files that git pairs. It knows of none that are only on the disk. */
  readonly renames: Renames | undefined;
  /** Whether the file is there afterwards. */
  has(file: string): boolean;
  /** Whether an added file has the content of this blob. */
  holds(file: string, id: string): boolean;
  /** Both leave out what is too large to read. */
  oldVersions(files: readonly string[]): Version[];
  newVersions(files: readonly string[]): Version[];
}

function idsOf(repository: Repository, file: string, like: string): string[] {
  try {
    const bytes = versionAt(repository.folder(), file)?.bytes;
    return bytes ? blobIds(bytes, like) : [];
  } catch (error) {
    if (error instanceof RotbenchError) return [];
    throw error;
  }
}

class Steps {
  readonly head: () => Tree = once(() => this.#treeAt("HEAD"));
  readonly index: () => Tree = once(
    () =>
      new Map(
        this.#repository
          .git()
          ?.stagedFiles()
          .map(({ path, id }) => [path, id]),
      ),
  );
  readonly staged: () => Step = once(() =>
    this.#between(this.head(), this.index(), this.#repository.git()?.stagedRenames()),
  );
  readonly sinceIndex: () => Step = once(() => this.#toDisk(this.index()));
  readonly sinceHead: () => Step = once(() => this.#toDisk(this.head()));
  readonly #repository: Repository;
  readonly #untracked: () => ReadonlySet<string> = once(() => new Set(this.#repository.git()?.untracked()));
  readonly #commits: Memo<Step> = new Memo();
  readonly #ids: Memo<readonly string[]> = new Memo();
  readonly #texts: Map<string, string | undefined> = new Map();

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  of(commit: string): Step {
    return this.#commits.get(commit, () =>
      this.#between(this.#treeAt(`${commit}^`), this.#treeAt(commit), renamesOf(this.#repository, commit)),
    );
  }

  #treeAt(commit: string): Tree {
    return this.#repository.git()?.filesAt(commit) ?? new Map();
  }

  #versions(tree: Tree, files: readonly string[]): Version[] {
    const unread = files.flatMap((file) => tree.get(file) ?? []).filter((id) => !this.#texts.has(id));
    const blobs = this.#repository.git()?.blobs([...new Set(unread)]);
    for (const id of unread) {
      const bytes = blobs?.get(id);
      this.#texts.set(id, bytes && decode(bytes));
    }
    return files.flatMap((path) => {
      const text = this.#texts.get(tree.get(path) ?? "");
      return text === undefined ? [] : [{ path, text }];
    });
  }

  #between(before: Tree, after: Tree, renames: Renames = new Map()): Step {
    return {
      before,
      added: [...after.keys()].filter((file) => !before.has(file)),
      renames,
      has: (file) => after.has(file),
      holds: (file, id) => after.get(file) === id,
      oldVersions: (files) => this.#versions(before, files),
      newVersions: (files) => this.#versions(after, files),
    };
  }

  #toDisk(before: Tree): Step {
    const repository = this.#repository;
    // No other clone will have a file that git ignores, by whichever of its lists.
    const isShared = (file: string): boolean => this.index().has(file) || this.#untracked().has(file);
    return {
      before,
      added: repository.folder().listing.files.filter((file) => !before.has(file) && isShared(file)),
      renames: undefined,
      has: (file) => repository.has(file),
      holds: (file, id) => this.#ids.get(file, () => idsOf(repository, file, id)).includes(id),
      oldVersions: (files) => this.#versions(before, files),
      newVersions: (files) =>
        files.flatMap((path) => {
          const text = repository.text(path);
          return text === undefined ? [] : [{ path, text }];
        }),
    };
  }
}

export const stepsOf: (repository: Repository) => Steps = memoize((repository: Repository) => new Steps(repository));
