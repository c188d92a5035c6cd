import fs from "node:fs";
import path from "node:path";
import { errorCode, ioError, RotbenchError, unlessRefused } from "../errors.ts";
import { UNTIDY } from "../paths.ts";
import { nameFromBytes, pathBytes } from "./file-names.ts";

export function realPath(file: string): string {
  return nameFromBytes(fs.realpathSync.native(pathBytes(file), "buffer"));
}

/** Whether a name leads to a folder, through any symlink. */
export function isFolder(name: string): boolean {
  return fs.existsSync(name) && fs.statSync(name).isDirectory();
}

/** The real path of the folder that a user named, or an error that says why there is none. */
export function realFolder(dir: string): string {
  if (typeof dir !== "string" || dir === "") throw new RotbenchError("the folder's name is empty; use . for this one");
  try {
    const real = realPath(dir);
    if (fs.statSync(pathBytes(real)).isDirectory()) return real;
  } catch (error) {
    throw errorCode(error) === "ENOENT" ? new RotbenchError(`${dir}: no such folder`) : ioError("open", dir, error);
  }
  throw new RotbenchError(`${dir} is a file, not a folder`);
}

/** Where `file` is, or would be once made, with the symlinks on the way resolved. */
export function plannedRealPath(file: string): string {
  const absolute = path.resolve(file);
  try {
    return realPath(absolute);
  } catch {
    const parent = path.dirname(absolute);
    return parent === absolute ? absolute : path.join(plannedRealPath(parent), path.basename(absolute));
  }
}

/** `file` as a vault path from `root`, or undefined if it lies outside. Both are real paths. */
export function pathWithin(root: string, file: string): string | undefined {
  // `path.relative` is slow, and a patched disk asks this of every path.
  const rest = file.slice(root.length + 1);
  if (path.sep === "/" && file.startsWith(`${root}/`) && root !== "" && !UNTIDY.test(rest)) return rest;
  const relative = path.relative(root, file).split(path.sep).join("/");
  return relative === ".." || relative.startsWith("../") || path.isAbsolute(relative) ? undefined : relative;
}

/** A folder and each one above it, the nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

function isClosedToOthers(real: string): boolean {
  const stats = unlessRefused(() => fs.statSync(pathBytes(real)));
  return stats !== undefined && (stats.mode & (stats.isDirectory() ? 0o001 : 0o004)) === 0;
}

/** Whether a source, or a folder above it that is not also above `copy`, is closed to other users. */
export function wouldExpose(sources: Iterable<string>, copy: string): boolean {
  if (process.platform === "win32") return false;
  const shared = new Set(foldersUpFrom(plannedRealPath(path.dirname(copy))));
  const steps = new Set([...sources].flatMap((source) => foldersUpFrom(plannedRealPath(source))));
  return [...steps].some((step) => !shared.has(step) && isClosedToOthers(step));
}
