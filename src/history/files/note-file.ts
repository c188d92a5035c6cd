// Reads, removes and creates a note's file without following symlinks. A note that is a symlink is handled as the link.

import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { withIoError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { isDecodable } from "../../base/fs/decode.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { readBytes } from "../../base/fs/read.ts";
import { plannedRealPath } from "../../base/fs/real-path.ts";
import { ownerOf, type VaultDir } from "../../base/fs/write-whole.ts";
import { joinPath } from "../../base/paths.ts";
import { syncFolder } from "../../integrity/log/disk.ts";
import { versionAt } from "../../integrity/log/files.ts";
import { MAX_PRIVATE_BYTES } from "./private-folder.ts";

export interface NoteFile {
  readonly kind: "file" | "link";
  readonly mode: number;
  readonly bytes: Buffer;
}

/** Whether a path is normalised, stays in the vault, and is outside `.git` and `.rotbench`. */
export function isNotePath(file: string): boolean {
  return file !== "" && joinPath("", file) === file && !/(?:^|\/)(?:\.\.|\.git|\.rotbench)(?:\/|$)|\0/i.test(file);
}

/** Whether bytes can be searched and edited. UTF-16 without its mark passes for UTF-8, but for its NULs. */
export function isText(bytes: Buffer): boolean {
  return isDecodable(bytes) && !(isUtf8(bytes) && bytes.includes(0));
}

function attempt<T>(action: string, vaultDir: VaultDir, file: string, use: (real: string) => T): T {
  return withIoError(action, path.join(vaultDir.name, file), () => use(path.join(vaultDir.root, file)));
}

export function readNoteFile(vaultDir: VaultDir, file: string): (NoteFile & { readonly names: number }) | undefined {
  const version = versionAt(vaultDir, file);
  if (!version) return undefined;
  return attempt("read", vaultDir, file, (real) => {
    const { mode, nlink } = fs.lstatSync(pathBytes(real));
    const read = version.bytes ? undefined : readBytes(real, MAX_PRIVATE_BYTES);
    const bytes = read?.kind === "bytes" ? Buffer.from(read.bytes) : version.bytes;
    if (!bytes) throw new Error("it is larger than 256 MB");
    return { kind: version.kind, mode: mode & 0o777, bytes, names: nlink };
  });
}

export function requireRemovable(vaultDir: VaultDir, file: string): void {
  attempt("remove", vaultDir, file, (real) => fs.accessSync(pathBytes(path.dirname(real)), fs.constants.W_OK));
}

/** Throws, and leaves the file alone, unless it still holds `expected`. */
export function removeNoteFile(vaultDir: VaultDir, file: string, expected: Buffer): void {
  const now = readNoteFile(vaultDir, file);
  attempt("remove", vaultDir, file, (real) => {
    if (now && !now.bytes.equals(expected)) throw new Error("it changed since it was read");
    if (now) fs.unlinkSync(pathBytes(real));
    if (real.isWellFormed()) syncFolder(path.dirname(real));
  });
}

export function requireVacant(vaultDir: VaultDir, file: string): void {
  attempt("release", vaultDir, file, (real) => {
    if (plannedRealPath(path.dirname(real)) !== path.dirname(real)) throw new Error("a symlink lies on the way");
    if (fs.lstatSync(pathBytes(real), { throwIfNoEntry: false }))
      throw new Error("a file of that name already exists, and is never overwritten");
  });
}

export function createNoteFile(vaultDir: VaultDir, file: string, { kind, mode, bytes }: NoteFile): void {
  requireVacant(vaultDir, file);
  attempt("write", vaultDir, file, (real) => {
    fs.mkdirSync(pathBytes(path.dirname(real)), { recursive: true });
    if (kind === "link") fs.symlinkSync(bytes, pathBytes(real));
    else writeAtomic(real, bytes, { exclusive: true, like: { mode, ...ownerOf(path.dirname(real)) } });
  });
}
