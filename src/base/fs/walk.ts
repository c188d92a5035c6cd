import fs from "node:fs";
import path from "node:path";
import glob from "fast-glob";
import { errorCode } from "../errors.ts";
import { nameFromBytes, pathBytes } from "./file-names.ts";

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

// A glob's wildcards match neither a line break nor, reliably, a backslash, so a folder could hide behind one.
const UNMATCHABLE = /[\n\r\\\u2028\u2029]/g;
const hide = (name: string): string => name.replace(UNMATCHABLE, (c) => `\0${c.charCodeAt(0)}\0`);
const reveal = (name: string): string =>
  name.includes("\0") ? name.replace(/\0(\d+)\0/g, (_, code) => String.fromCharCode(Number(code))) : name;

export function entriesOf(folder: string): fs.Dirent[] {
  const onDisk = pathBytes(folder);
  const entries = fs.readdirSync(onDisk, { withFileTypes: true });
  if (!entries.some(({ name }) => name.includes("\ufffd"))) return entries;
  const raw = fs.readdirSync(onDisk, { withFileTypes: true, encoding: "buffer" });
  return raw.map((entry) => Object.assign(entry as unknown as fs.Dirent, { name: nameFromBytes(entry.name) }));
}

/** Lists everything under the real folder `root`. It enters no symlink, and only the folders that `enters` allows. */
export function walk(root: string, enters: (folder: string) => boolean): Listing {
  const listing: Listing = { files: [], folders: [], symlinks: [], special: [], unentered: [], unreadable: new Map() };
  // The glob sees a stand-in root, because it would also take a backslash in the real one for a separator.
  const standIn = path.resolve("/vault");

  // The glob is shown only the folders. Matching each file against `**` would cost more than listing it.
  function readdirSync(shown: string): fs.Dirent[] {
    const folder = reveal(shown.slice(standIn.length + 1).replaceAll(path.sep, "/"));
    if (folder !== "" && !enters(folder)) {
      listing.unentered.push(folder);
      return [];
    }
    try {
      const prefix = folder === "" ? "" : `${folder}/`;
      return entriesOf(path.join(root, folder)).filter((entry) => {
        if (entry.isFile()) listing.files.push(prefix + entry.name);
        else if (entry.isDirectory()) entry.name = hide(entry.name);
        else (entry.isSymbolicLink() ? listing.symlinks : listing.special).push(prefix + entry.name);
        return entry.isDirectory();
      });
    } catch (error) {
      if (errorCode(error) !== "ENOENT") listing.unreadable.set(folder, error);
      return [];
    }
  }

  const folders = glob.sync("**", {
    cwd: standIn,
    dot: true,
    followSymbolicLinks: false,
    onlyFiles: false,
    unique: false,
    fs: { readdirSync: readdirSync as unknown as glob.FileSystemAdapter["readdirSync"] },
  });
  for (const folder of folders) listing.folders.push(reveal(folder));
  return listing;
}
