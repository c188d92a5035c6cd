// Changes the files of a vault for a restore. Nothing here follows a symlink.

import fs from "node:fs";
import { causeOf, ioError, withIoError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { nameFromBytes, pathBytes } from "../../base/fs/file-names.ts";
import { ownerOf, type VaultDir } from "../../base/fs/write-whole.ts";
import { folderOf, isAbsolutePath, joinPath } from "../../base/paths.ts";
import type { Version } from "../../integrity/log/content.ts";
import { syncFolder } from "../../integrity/log/disk.ts";
import { versionAt } from "../../integrity/log/files.ts";

/**
 * Any enrolled writer can put a path in the history, so a path must not leave the vault or reach git's files or ours.
 */
const FORBIDDEN = /^\.\.(?:\/|$)|(?:^|\/)(?:\.git|\.rotbench\/(?:history|payloads))(?:\/|$)|^\.rotbench$/i;

const statsOf = (real: string): fs.Stats | undefined => fs.lstatSync(pathBytes(real), { throwIfNoEntry: false });

/** A folder's own subfolders, deepest first and itself last; undefined if it holds a file that is not `going`. */
function emptied(root: string, folder: string, going: ReadonlySet<string>): string[] | undefined {
  const folders = [folder];
  for (const next of folders) {
    for (const name of fs.readdirSync(pathBytes(`${root}/${next}`), "buffer")) {
      const path = `${next}/${nameFromBytes(name)}`;
      if (statsOf(`${root}/${path}`)?.isDirectory()) folders.push(path);
      else if (!going.has(path)) return undefined;
    }
  }
  return folders.reverse();
}

/** Why a path cannot be written or deleted once the files that are `going` are gone, if it cannot. */
export function obstacleAt({ root }: VaultDir, path: string, going: ReadonlySet<string>): string | undefined {
  const isTidy = path !== "" && joinPath("", path) === path && !isAbsolutePath(path);
  if (!isTidy || FORBIDDEN.test(path) || (process.platform === "win32" && path.includes("\\")))
    return "it is no path for a note";
  try {
    let folder = "";
    for (const name of path.split("/")) {
      const step = joinPath(folder, name);
      const stats = statsOf(`${root}/${step}`);
      if (!stats || going.has(step)) break;
      if (step === path) {
        if (stats.isDirectory() ? emptied(root, path, going) : stats.isFile() || stats.isSymbolicLink()) break;
        return "a folder or a special file is in its place";
      }
      if (!stats.isDirectory()) return `${step} is a symlink or a file, so nothing is written through it`;
      folder = step;
    }
    fs.accessSync(pathBytes(`${root}/${folder}`), fs.constants.W_OK);
    return undefined;
  } catch (error) {
    return `its folder cannot be written: ${causeOf(error)}`;
  }
}

/**
 * Atomically writes `version` to a path, or deletes the file. Throws, and changes nothing, unless its digest is
 * `expected`.
 */
export function writeVersion(
  vaultDir: VaultDir,
  path: string,
  version: Version | undefined,
  expected: string | undefined,
): void {
  const real = `${vaultDir.root}/${path}`;
  const obstacle = obstacleAt(vaultDir, path, new Set());
  if (obstacle) throw ioError("restore", path, obstacle);
  const confirm = (): void => {
    if (versionAt(vaultDir, path)?.digest !== expected) throw new Error("it changed during the restore");
  };
  withIoError("restore", path, () => {
    const old = statsOf(real);
    for (const folder of (old?.isDirectory() && emptied(vaultDir.root, path, new Set())) || [])
      fs.rmdirSync(pathBytes(`${vaultDir.root}/${folder}`));
    if (version) {
      const { kind, bytes } = version;
      if (!bytes) throw new Error("its content is not here");
      fs.mkdirSync(pathBytes(folderOf(real)), { recursive: true });
      // The history stores no mode, and its copy was private, so a new file is private too.
      const isScript = bytes.toString("latin1", 0, 2) === "#!";
      const like = old?.isFile() ? old : { mode: isScript ? 0o700 : 0o600, ...ownerOf(vaultDir.root) };
      writeAtomic(real, kind === "link" ? { link: bytes } : bytes, { like, confirm });
    } else {
      confirm();
      fs.unlinkSync(pathBytes(real));
    }
    if (real.isWellFormed()) syncFolder(folderOf(real));
  });
}
