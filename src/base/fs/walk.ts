import path from "node:path";
import { errorCode } from "../errors.ts";
import { type Disk, REAL_DISK } from "./disk.ts";

export interface Listing {
  readonly files: string[];
  readonly folders: string[];
  readonly symlinks: string[];
  /** FIFOs, sockets and devices. */
  readonly special: string[];
  readonly unentered: string[];
  /** Folders that could not be listed, each with its error. */
  readonly unreadable: Map<string, unknown>;
}

/** Lists everything under the real folder `root`. It enters no symlink, and only the folders that `enters` allows. */
export function walk(root: string, enters: (folder: string) => boolean, disk: Disk = REAL_DISK): Listing {
  const listing: Listing = { files: [], folders: [], symlinks: [], special: [], unentered: [], unreadable: new Map() };
  const waiting = [""];
  for (const folder of waiting) {
    if (folder !== "" && !enters(folder)) {
      listing.unentered.push(folder);
      continue;
    }
    try {
      const prefix = folder === "" ? "" : `${folder}/`;
      for (const entry of disk.entries(path.join(root, folder))) {
        if (entry.isFile()) listing.files.push(prefix + entry.name);
        else if (entry.isDirectory()) waiting.push(prefix + entry.name);
        else (entry.isSymbolicLink() ? listing.symlinks : listing.special).push(prefix + entry.name);
      }
    } catch (error) {
      if (errorCode(error) !== "ENOENT") listing.unreadable.set(folder, error);
    }
  }
  return { ...listing, folders: waiting.slice(1) };
}
