// Undoes a turn, in memory: the disk as it would be had the agent itself changed nothing.
import { digest } from "../../../base/digest.ts";
import { type Disk, REAL_DISK } from "../../../base/fs/disk.ts";
import { type Patch, patchedDisk } from "../../../base/fs/patched-disk.ts";
import { pathWithin } from "../../../base/fs/real-path.ts";
import { once } from "../../../base/lazy.ts";
import { isMarkdown } from "../../../base/paths.ts";
import { broughtInSince, isMerging } from "../../../repo/reflog.ts";
import { type FileState, listFiles, stampOf, statsOf, type TreeState, textBytes, type Watched } from "./state.ts";

/** For each file that the agent changed, what it was. One with no value is new. */
export type Patches = ReadonlyMap<string, Patch | undefined>;
type Earlier = Pick<FileState, "blob" | "copy"> | undefined;

function changedFiles(watched: Watched, { files }: TreeState): Map<string, Earlier> {
  const known = new Map(files.map((file) => [file.path, file]));
  const changed = new Map<string, Earlier>();
  for (const file of new Set([...known.keys(), ...(listFiles(watched) ?? [])])) {
    const stats = statsOf(watched.root, file);
    if (known.get(file)?.stamp !== (stats && stampOf(stats))) changed.set(file, known.get(file));
  }
  return changed;
}

export function ownChanges(watched: Watched, state: TreeState): Patches {
  const { root, git } = watched;
  const changed = changedFiles(watched, state);
  // Half-way through a merge, nothing tells the agent's changes from the other side's.
  if (changed.size === 0 || (git && isMerging(git))) return new Map();
  const others = git && state.head ? broughtInSince(git, state.head) : [];
  for (const { path, before, after } of others) {
    if (!changed.has(path)) continue;
    const earlier = changed.get(path);
    // Where both the user and a commit changed a file, what the two make together is not known.
    const wasClean = !earlier || (earlier.blob !== undefined && [before, after].includes(earlier.blob));
    if (wasClean) changed.set(path, after === undefined ? undefined : { blob: after });
    else changed.delete(path);
  }
  const blobs = once(() => git?.blobs([...changed.values()].flatMap((earlier) => earlier?.blob ?? [])));
  const patches = new Map<string, Patch | undefined>();
  for (const [file, earlier] of changed) {
    const isThere = statsOf(root, file) !== undefined;
    const { blob, copy } = earlier ?? {};
    const bytes =
      copy === undefined ? (blob === undefined ? undefined : blobs()?.get(blob)) : Buffer.from(copy, "base64");
    // A file whose earlier content is not known counts as changed only if it is gone.
    const isSame = earlier ? isThere && (!bytes || textBytes(root, file)?.equals(bytes)) : !isThere;
    if (isSame) continue;
    const old = bytes ?? Buffer.of();
    patches.set(file, earlier && { kind: "file", id: blob ?? digest(old), bytes: () => old });
  }
  return patches;
}

/** The first of the folders that holds a path decides what is there. */
export function diskBefore(folders: readonly { root: string; patches: Patches }[]): Disk {
  const disks = folders.map(({ root, patches }) => ({ root, disk: patchedDisk(root, patches) }));
  const at = (file: string): Disk => disks.find(({ root }) => pathWithin(root, file) !== undefined)?.disk ?? REAL_DISK;
  return {
    entries: (folder) => at(folder).entries(folder),
    realPath: (file) => at(file).realPath(file),
    kind: (file) => at(file).kind(file),
    // A note that git does not track is dated by its time, which must be the same on both sides.
    stats: (file) => (isMarkdown(file) ? REAL_DISK : at(file)).stats(file),
    version: (file) => at(file).version(file),
    readPieces: (file, consume, from) => at(file).readPieces(file, consume, from),
    readNamed: (file) => at(file).readNamed(file),
  };
}
