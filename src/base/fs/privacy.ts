import fs from "node:fs";
import path from "node:path";
import { pathBytes } from "./file-names.ts";
import { foldersUpFrom, plannedRealPath } from "./real-path.ts";

function isClosedToOthers(real: string): boolean {
  try {
    const stats = fs.statSync(pathBytes(real));
    return (stats.mode & (stats.isDirectory() ? 0o001 : 0o004)) === 0;
  } catch {
    return false;
  }
}

/** Whether a file at `copy` would show others what the mode of a source, or of a folder above only that, keeps from them. */
export function wouldExpose(sources: Iterable<string>, copy: string): boolean {
  if (process.platform === "win32") return false;
  const shared = new Set(foldersUpFrom(plannedRealPath(path.dirname(copy))));
  const steps = new Set([...sources].flatMap((source) => foldersUpFrom(plannedRealPath(source))));
  return [...steps].some((step) => !shared.has(step) && isClosedToOthers(step));
}
