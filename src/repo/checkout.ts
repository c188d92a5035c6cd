import fs from "node:fs";
import path from "node:path";
import { unlessRefused } from "../base/errors.ts";
import { type Disk, REAL_DISK } from "../base/fs/disk.ts";
import { Folder } from "../base/fs/folder.ts";
import { readBytes } from "../base/fs/read.ts";
import { foldersUpFrom, realFolder } from "../base/fs/real-path.ts";
import { LIMITS } from "../base/limits.ts";
import { Git } from "./git.ts";
import { maybeSparse } from "./git-folder.ts";
import type { Mainline } from "./mainline.ts";
import { isAsStaged, isBlob } from "./staged.ts";
import { isWorthEntering } from "./tree.ts";
import { diskWith, treeOf } from "./working-copy.ts";

/** The nearest folder at or above the real path `start` that has a `.git`. */
export function repositoryRootAround(start: string): string | undefined {
  return foldersUpFrom(start).find((folder) => fs.existsSync(path.join(folder, ".git")));
}

/** In a sparse checkout, the files that git left off the disk are not gone. */
export function diskAround(root: string): Disk {
  const top = repositoryRootAround(root);
  const git = top !== undefined && maybeSparse(top) ? Git.at(top) : undefined;
  const omitted = git?.index().filter(({ isOmitted }) => isOmitted) ?? [];
  return top !== undefined && git ? diskWith(top, git, omitted) : REAL_DISK;
}

/** A folder to audit. */
export function openCheckout(name: string, disk: Disk = diskAround(realFolder(name))): Folder {
  return new Folder(name, isWorthEntering, { disk });
}

function holdsBlob(folder: Folder, file: string, id: string): boolean {
  const read = unlessRefused(() => readBytes(`${folder.root}/${file}`, LIMITS.noteBytes, folder.disk.readPieces));
  return read?.kind === "bytes" && isBlob(read.bytes, id);
}

/**
 * The files that are gone since HEAD, staged anew or edited. If more than `maxReads` have only new times, the checkout
 * was copied, and those count as unchanged.
 */
export function* editedSinceHead(
  folder: Folder,
  mainline: Mainline,
  matters: (file: string) => boolean = () => true,
  maxReads: number = Number.POSITIVE_INFINITY,
): Generator<string> {
  const [head, indexTime] = [mainline.at(0), mainline.git.indexTime()];
  const staged = treeOf(mainline.git.stagedFiles().filter((entry) => mainline.paths().has(entry.path)));
  const links = new Set(folder.listing.symlinks);
  const isAsAtHead = (file: string): boolean | undefined => {
    const [entry, id] = [staged.get(file), head.blob(file)];
    if (entry && entry.id !== id) return false;
    if (links.has(file)) return !entry;
    const { kind } = folder.locate(file);
    // A submodule is a folder.
    if (kind !== "file") return !entry && kind === "folder";
    const stats = folder.stats(file);
    // A file that is not on disk, as in a sparse checkout, is stamped with its blob's id.
    return stats ? entry && isAsStaged(entry, stats, indexTime) : folder.version(file)?.stamp === id;
  };
  const unsure: string[] = [];
  for (const file of [...new Set([...head.files(), ...staged.keys()])].filter(matters)) {
    const verdict = isAsAtHead(file);
    if (verdict === undefined) unsure.push(file);
    else if (!verdict) yield file;
  }
  if (unsure.length > maxReads) return;
  for (const file of unsure) if (!holdsBlob(folder, file, head.blob(file) ?? "")) yield file;
}
