// Undoes a turn, in memory: the disk as it would be had the agent itself changed nothing.
import { digest } from "../../../base/digest.ts";
import { decodeCharacters } from "../../../base/fs/decode.ts";
import { type Disk, REAL_DISK } from "../../../base/fs/disk.ts";
import { type Patch, patchedDisk } from "../../../base/fs/patched-disk.ts";
import { pathWithin } from "../../../base/fs/real-path.ts";
import { once } from "../../../base/lazy.ts";
import { isMarkdown } from "../../../base/paths.ts";
import { broughtInSince, isMerging } from "../../../repo/reflog.ts";
import { unmasked } from "./copy.ts";
import { type FileState, listFiles, stampOf, statsOf, type TreeState, textBytes, type Watched } from "./state.ts";

/** For each file that the agent changed, what it was. One with no value is new. */
export type Patches = ReadonlyMap<string, Patch | undefined>;
type Earlier = Pick<FileState, "blob" | "copy" | "isLink"> | undefined;

function changedFiles(watched: Watched, { files, time }: TreeState): Map<string, Earlier> {
  const known = new Map(files.map((file) => [file.path, file]));
  const stamps = once(() => new Set(files.map(({ stamp }) => stamp)));
  const changed = new Map<string, Earlier>();
  for (const file of new Set([...known.keys(), ...(listFiles(watched) ?? [])])) {
    const stats = statsOf(watched.root, file);
    // An old file that comes into view was ignored until now, unless it was moved here with its folder.
    if (stats && !known.has(file) && stats.ctimeMs < time && !stamps().has(stampOf(stats))) continue;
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
    const isLink = statsOf(root, path)?.isSymbolicLink() ?? earlier?.isLink;
    if (wasClean) changed.set(path, after === undefined ? undefined : { blob: after, ...(isLink && { isLink }) });
    else changed.delete(path);
  }
  const blobs = once(() => git?.blobs([...changed.values()].flatMap((earlier) => earlier?.blob ?? [])));
  const patches = new Map<string, Patch | undefined>();
  for (const [file, earlier] of changed) {
    const stats = statsOf(root, file);
    const { blob, copy, isLink } = earlier ?? {};
    const now = once(() => decodeCharacters((stats && textBytes(root, file, stats)) ?? Buffer.of()));
    const bytes = copy === undefined ? blobs()?.get(blob ?? "") : Buffer.from(unmasked(copy, now()));
    // A file whose earlier content is not known counts as changed only if it is gone.
    const isSame = earlier ? stats && (!bytes || now() === decodeCharacters(bytes)) : !stats;
    if (isSame) continue;
    const old = bytes ?? Buffer.of();
    patches.set(file, earlier && { kind: isLink ? "link" : "file", id: blob ?? digest(old), bytes: () => old });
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
    linkTarget: (file) => at(file).linkTarget(file),
    kind: (file) => at(file).kind(file),
    // A note that git does not track is dated by its time, which must be the same on both sides.
    stats: (file) => (isMarkdown(file) ? REAL_DISK : at(file)).stats(file),
    version: (file) => at(file).version(file),
    readPieces: (file, consume, from) => at(file).readPieces(file, consume, from),
    readNamed: (file) => at(file).readNamed(file),
  };
}
