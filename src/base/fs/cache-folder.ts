import os from "node:os";
import path from "node:path";
import { digest } from "../digest.ts";

/** Every release uses this one folder, so that `forget` also finds what an earlier one cached. */
export function cacheFolder(): string {
  return path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "rotbench", "facts");
}

/** How the paths of the cache files start, for the vault at the real path `root`. */
export function cacheStem(root: string): string {
  return path.join(cacheFolder(), digest(root));
}

export function stemOfCache(file: string): string {
  return file.replace(/(?:\.\w+)+$/, "");
}
