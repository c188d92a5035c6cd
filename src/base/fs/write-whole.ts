import fs from "node:fs";
import path from "node:path";
import { ioError, RotbenchError } from "../errors.ts";
import { writeAtomic } from "./atomic-write.ts";
import { pathBytes } from "./file-names.ts";
import { realPath } from "./real-path.ts";

/** Writes a file through any symlink, and makes its folder if need be. `shown` is how an error names it, and `mode` is for a new one. */
export function writeWhole(file: string, content: string | Buffer, shown = file, mode?: number): void {
  try {
    if (!fs.existsSync(path.dirname(file))) fs.mkdirSync(path.dirname(file), { recursive: true });
    const old = fs.statSync(file, { throwIfNoEntry: false });
    // A device or a pipe must be written to, and not replaced.
    if (old?.isFile() === false) fs.writeFileSync(file, content);
    else writeAtomic(old ? realPath(file) : file, content, { mode });
  } catch (error) {
    throw ioError("write", shown, error);
  }
}

/** A vault on disk: its real path, and its name as the user gave it. */
export interface VaultDir {
  readonly root: string;
  readonly name: string;
  /** True for the history folder beside a store's file. It has no notes, and no `.rotbench` within it. */
  readonly holdsOnlyHistory?: boolean;
}

/** The real path of one of our own files in a vault. A symlink on the way could lead a write anywhere, so it is refused. */
export function ownPath({ root, name }: VaultDir, file: string): string {
  const parts = file.split("/");
  for (let depth = 1; depth <= parts.length; depth++) {
    const step = parts.slice(0, depth).join("/");
    const stats = fs.lstatSync(path.join(root, step), { throwIfNoEntry: false });
    if (!stats) break;
    if (stats.isDirectory() || (stats.isFile() && depth === parts.length)) continue;
    const what = stats.isFile() ? "a file, not a folder" : "a symlink or a special file";
    throw new RotbenchError(`${path.join(name, step)} is ${what}, so nothing is written through it`);
  }
  return path.join(root, file);
}

/** The owner for a note that is put back. Only root can choose, and a private note of root's would lock the user out. */
export function ownerOf(folder: string): { readonly uid?: number; readonly gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const { uid, gid } = fs.statSync(pathBytes(folder));
  return { uid, gid };
}
