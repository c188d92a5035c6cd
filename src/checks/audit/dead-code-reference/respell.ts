// Writes a path's new name in the manner of its old one.

import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { relativePath } from "../../../vault/surroundings.ts";
import { isCommonName } from "./path-shapes.ts";
import { endsIn } from "./path-target.ts";

/** Both paths start at the top of the repository. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

const EXTENSION = /\.\w{1,10}$/;
const isIn = (folder: string, path: string): boolean => folder === "" || path.startsWith(`${folder}/`);

/** An import leaves a file's extension out, or has `.js` for `.ts`. */
function asWritten({ from, to }: Move, path: string): Move {
  if (nameOf(from).toLowerCase() === nameOf(path).toLowerCase()) return { from, to };
  const extension = nameOf(from).startsWith(`${nameOf(path)}.`) ? "" : (EXTENSION.exec(path)?.[0] ?? "");
  return { from: from.replace(EXTENSION, extension), to: to.replace(EXTENSION, extension) };
}

/** Whether the words left out a folder that the file is no longer in. What the note says of it may have stayed behind. */
export function leftItsFolder(path: string, move: Move): boolean {
  const { from, to } = asWritten(move, path);
  return endsIn(from, path) && !isIn(folderOf(from.slice(0, from.length - path.length + 1)), to);
}

function withSlashes(written: string, move: Move, starts: readonly string[], isRun: boolean): string | undefined {
  const path = joinPath("", written);
  const { from, to } = asWritten(move, path);
  const start = starts.find((folder) => joinPath(folder, path) === from);
  if (path.startsWith("../")) return start === undefined ? undefined : relativePath(start, to);
  if (!endsIn(from, path)) return undefined;
  const base = start ?? folderOf(from.slice(0, from.length - path.length + 1));
  const mark = /^\.?\//.exec(written)?.[0] ?? "";
  if (isIn(base, to)) return mark + relativePath(base, to);
  if (start !== undefined && (isRun || mark === "./")) return relativePath(start, to);
  const isNameEnough = !path.includes("/") && nameOf(from) !== nameOf(to) && !isCommonName(to);
  if (isNameEnough && mark === "") return nameOf(to);
  return mark + relativePath(starts.find((folder) => isIn(folder, to)) ?? "", to);
}

/**
 * `starts` are the folders at which the words may start, the nearest first. `isRun` says that a shell reads them, which
 * looks nowhere else.
 */
export function respelt(written: string, move: Move, starts: readonly string[], isRun: boolean): string | undefined {
  const unescaped = written.replaceAll("\\_", "_");
  const slashed = unescaped.replaceAll("\\", "/");
  const path = withSlashes(slashed, move, starts, isRun);
  if (!path || !/^[\p{L}\p{N}_.+$@()[\]/-]+$/u.test(path) || (isRun && /^-|[$()]/.test(path))) return undefined;
  const whole = slashed.endsWith("/") ? `${path}/` : path;
  const text = unescaped.includes("\\") ? whole.replaceAll("/", "\\") : whole;
  return unescaped === written ? text : text.replaceAll("_", "\\_");
}
