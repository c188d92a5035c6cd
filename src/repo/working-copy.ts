// The files of a commit or of the index, shown as a disk. Only those that differ from the work tree are read from git.
import fs from "node:fs";
import path from "node:path";
import { unlessRefused } from "../base/errors.ts";
import { type Disk, existsOn, REAL_DISK } from "../base/fs/disk.ts";
import { pathBytes } from "../base/fs/file-names.ts";
import { type Patch, patchedDisk } from "../base/fs/patched-disk.ts";
import { readBytes } from "../base/fs/read.ts";
import { groupBy } from "../base/group.ts";
import { once } from "../base/lazy.ts";
import { LIMITS } from "../base/limits.ts";
import { isMarkdown } from "../base/paths.ts";
import { Git } from "./git.ts";
import type { IndexEntry, TreeEntry } from "./git-entries.ts";
import { isAsStaged, isBlob } from "./staged.ts";

const BLOBS_AT_ONCE = 200;
/** Stands in for a blob that is too large to read, so that every reader finds it past its limit. */
const tooLarge = once(() => Buffer.alloc(LIMITS.noteBytes + 1));

export type Tree = ReadonlyMap<string, TreeEntry>;

/** Gives each blob on demand. One run of git reads all the notes, or a batch of other files. */
function blobReader(git: Git, entries: readonly TreeEntry[]): (entry: TreeEntry) => Buffer | undefined {
  let others = 0;
  const batchFor = ({ path: file, kind }: TreeEntry): number =>
    kind === "link" || isMarkdown(file) ? -1 : Math.floor(others++ / BLOBS_AT_ONCE);
  const batches = groupBy(
    entries.filter(({ kind }) => kind !== "folder"),
    batchFor,
  );
  const readers = new Map<TreeEntry, () => ReadonlyMap<string, Buffer>>();
  for (const batch of batches.values()) {
    const read = once(() =>
      git.blobs(
        batch.map(({ id }) => id),
        LIMITS.noteBytes,
      ),
    );
    for (const entry of batch) readers.set(entry, read);
  }
  return (entry) => {
    const blobs = readers.get(entry)?.();
    return blobs && (blobs.get(entry.id) ?? (git.hasObject(entry.id) ? tooLarge() : undefined));
  };
}

type PatchAt = readonly [path: string, patch: Patch | undefined];

function patchesFrom(git: Git, entries: readonly TreeEntry[]): PatchAt[] {
  const bytesOf = blobReader(git, entries);
  return entries.map((entry) => [entry.path, { ...entry, bytes: () => bytesOf(entry) }]);
}

/** The disk, with `entries` as git has them. */
export function diskWith(top: string, git: Git, entries: readonly TreeEntry[]): Disk {
  return patchedDisk(top, new Map(patchesFrom(git, entries)));
}

export const treeOf = <E extends TreeEntry>(entries: readonly E[]): ReadonlyMap<string, E> =>
  new Map(entries.map((entry) => [entry.path, entry]));

/** A work tree, with what git knows of it. Files that git ignores are in every one of its trees. */
export class WorkingCopy {
  readonly top: string;
  readonly git: Git;
  readonly index: ReadonlyMap<string, IndexEntry>;
  /** The files that git neither tracks nor ignores. */
  readonly #untracked: readonly string[];
  /** The tracked files that differ from the index, or are gone. */
  readonly #modified: ReadonlySet<string>;

  constructor(top: string, git: Git) {
    [this.top, this.git] = [top, git];
    const entries = git.index();
    this.index = treeOf(entries.filter(({ isIntended }) => !isIntended));
    this.#untracked = [
      ...git.untracked(),
      ...entries.flatMap(({ path: file, isIntended }) => (isIntended ? file : [])),
    ];
    const indexTime = git.indexTime();
    const modified = [...this.index.values()].filter(
      (entry) => !entry.isOmitted && !unlessRefused(() => this.#isAsStaged(entry, indexTime)),
    );
    this.#modified = new Set(modified.map(({ path: file }) => file));
  }

  /** The paths at which the work tree differs from a tree. */
  changedSince(tree: Tree): Set<string> {
    return new Set([...differences(tree, this.index), ...this.#modified, ...this.#untracked]);
  }

  /** The entries of a tree that must be read from git. */
  #notOnDisk(tree: Tree): TreeEntry[] {
    const changed = this.changedSince(tree);
    return [...tree.values()].filter(({ path: file }) => changed.has(file) || this.index.get(file)?.isOmitted);
  }

  diskOf(tree: Tree): Disk {
    return patchedDisk(this.top, new Map(this.#patchesFor(tree)));
  }

  #patchesFor(tree: Tree): PatchAt[] {
    const removed = [...this.index.keys(), ...this.#untracked].filter((file) => !tree.has(file));
    const entries = this.#notOnDisk(tree);
    return [
      ...removed.map((file): PatchAt => [file, undefined]),
      ...patchesFrom(this.git, entries),
      ...entries.filter(({ kind }) => kind === "folder").flatMap((entry) => this.#inSubmodule(entry)),
    ];
  }

  /** A submodule whose clone lacks the commit stays as the disk has it. */
  #inSubmodule({ path: folder, id }: TreeEntry): PatchAt[] {
    const root = path.join(this.top, folder);
    const git = existsOn(REAL_DISK, root) && REAL_DISK.realPath(root) === root ? Git.at(root) : undefined;
    const entries = git?.entriesAt(id);
    if (!git || !entries) return [];
    return new WorkingCopy(root, git).#patchesFor(treeOf(entries)).map(([file, patch]) => [`${folder}/${file}`, patch]);
  }

  #isAsStaged(entry: IndexEntry, indexTime: number): boolean {
    if (entry.kind === "folder") return true;
    const file = path.join(this.top, entry.path);
    const stats = fs.lstatSync(pathBytes(file));
    const verdict = isAsStaged(entry, stats, indexTime);
    if (verdict !== undefined) return verdict;
    if (stats.isSymbolicLink()) return isBlob(REAL_DISK.linkTarget(file), entry.id);
    const read = readBytes(file, LIMITS.noteBytes);
    return entry.kind === "file" && read.kind === "bytes" && isBlob(read.bytes, entry.id);
  }
}

/** The paths at which two trees differ. */
export function differences(a: Tree, b: Tree): string[] {
  const differs = (file: string): boolean =>
    a.get(file)?.id !== b.get(file)?.id || a.get(file)?.kind !== b.get(file)?.kind;
  return [...new Set([...a.keys(), ...b.keys()])].filter(differs);
}
