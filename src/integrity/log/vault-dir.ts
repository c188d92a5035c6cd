import fs from "node:fs";
import { unlessRefused } from "../../base/errors.ts";
import { realFolder, realPath } from "../../base/fs/real-path.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { pinFile } from "./pin.ts";

const ENDING = ".rotbench";

/** Whether the user named a store that is one file, and not a folder of notes. */
export function isStoreFile(name: string): boolean {
  return unlessRefused(() => fs.statSync(name).isFile()) ?? false;
}

/** The history of a store lies in a folder beside its file. `real` is the file's real path. */
export function storeDirOf(name: string, real: string): VaultDir {
  return { name: name + ENDING, root: real + ENDING, holdsOnlyHistory: true };
}

/** Whether a store's file has a history, or the state folder has a pin for one. */
export function hasHistoryBeside(name: string): boolean {
  const { root } = vaultDirOf(name);
  return fs.existsSync(root) || fs.existsSync(pinFile(root));
}

/** Where the history of a vault or of a store lies. */
export function vaultDirOf(name: string): VaultDir {
  return isStoreFile(name) ? storeDirOf(name, realPath(name)) : { name, root: realFolder(name) };
}
