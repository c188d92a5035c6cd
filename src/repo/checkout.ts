import fs from "node:fs";
import path from "node:path";
import { type Disk, REAL_DISK } from "../base/fs/disk.ts";
import { Folder } from "../base/fs/folder.ts";
import { foldersUpFrom, realFolder } from "../base/fs/real-path.ts";
import { Git } from "./git.ts";
import { maybeSparse } from "./git-folder.ts";
import type { Mainline } from "./mainline.ts";
import { isWorthEntering } from "./tree.ts";
import { diskWith } from "./working-copy.ts";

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

/** Whether a file of HEAD is gone, staged anew or written since. Like git, it trusts a file's size and time. */
export function differsFromHead(folder: Folder, mainline: Mainline): boolean {
  const [head, indexTime] = [mainline.at(0), mainline.git.indexTime()];
  const staged = new Map(mainline.git.stagedFiles().map((entry) => [entry.path, entry]));
  const links = new Set(folder.listing.symlinks);
  if ([...staged.values()].some(({ path: file, id }) => head.blob(file) !== id && mainline.paths().has(file)))
    return true;
  return head.files().some((file) => {
    const [entry, { kind }] = [staged.get(file), folder.locate(file)];
    if (!entry) return kind === "missing" && !links.has(file);
    const stats = folder.stats(file);
    // A file that is not on disk, as in a sparse checkout, is stamped with its blob's id.
    if (!stats) return kind !== "file" || folder.version(file)?.stamp !== head.blob(file);
    return stats.size !== entry.size || Math.floor(stats.mtimeMs / 1000) !== entry.seconds || stats.mtimeMs > indexTime;
  });
}
