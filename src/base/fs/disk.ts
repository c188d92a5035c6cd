import fs from "node:fs";
import path from "node:path";
import { unlessRefused } from "../errors.ts";
import { nameFromBytes, pathBytes } from "./file-names.ts";
import { readPieces } from "./read.ts";
import { realPath } from "./real-path.ts";

export type Entry = Pick<fs.Dirent, "name" | "isFile" | "isDirectory" | "isSymbolicLink">;

/** Where files are read from. Paths are absolute, and a method throws what the system would. */
export interface Disk {
  entries(folder: string): readonly Entry[];
  realPath(file: string): string;
  linkTarget(file: string): Buffer;
  /** What a path leads to, through any symlink. */
  kind(file: string): "file" | "folder" | undefined;
  /** Undefined for a file that is not stored as one. */
  stats(file: string): fs.Stats | undefined;
  /** Its size, if that is known, and a text that changes with its content. */
  version(file: string): { size: number; stamp: string } | undefined;
  readonly readPieces: typeof readPieces;
  /** For a file that the user named, which may be a pipe. */
  readNamed(file: string): Buffer;
}

const stats = (file: string): fs.Stats | undefined => fs.statSync(pathBytes(file), { throwIfNoEntry: false });

export const REAL_DISK: Disk = {
  entries(folder) {
    const onDisk = pathBytes(folder);
    const entries = fs.readdirSync(onDisk, { withFileTypes: true });
    if (!entries.some(({ name }) => name.includes("\ufffd"))) return entries;
    const raw = fs.readdirSync(onDisk, { withFileTypes: true, encoding: "buffer" });
    return raw.map((entry) => Object.assign(entry as unknown as fs.Dirent, { name: nameFromBytes(entry.name) }));
  },
  realPath,
  linkTarget: (file) => fs.readlinkSync(pathBytes(file), "buffer"),
  kind(file) {
    const found = stats(file);
    return found?.isFile() ? "file" : found?.isDirectory() ? "folder" : undefined;
  },
  stats,
  version(file) {
    const found = stats(file);
    return found && { size: found.size, stamp: `${found.size} ${found.mtimeMs} ${found.ctimeMs}` };
  },
  readPieces,
  readNamed: (file) => fs.readFileSync(file),
};

export function existsOn(disk: Disk, file: string): boolean {
  return unlessRefused(() => disk.kind(path.resolve(file))) !== undefined;
}
