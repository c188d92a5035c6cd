// write-file-atomic will not do here: it follows a symlink, and has no step between writing and renaming.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { causeOf, errorCode, ioError } from "../errors.ts";
import { pathBytes } from "./file-names.ts";
import type { Folder } from "./folder.ts";
import { readBytes } from "./read.ts";
import { realPath } from "./real-path.ts";

const CHANGED = "it changed since it was read";

/** Why a file cannot be replaced as things stand, if it cannot. `file` is where it really lies, as `locate` gives it. */
export function obstacleToReplacing({ root }: Folder, file: string): string | undefined {
  const real = path.join(root, file);
  try {
    const stats = fs.lstatSync(pathBytes(real));
    if (!stats.isFile() || realPath(real) !== real) return CHANGED;
    if ((stats.mode & 0o222) === 0) return "it is read-only";
    // A rename would part it from its other names, and a write in place would reach them, wherever they are.
    if (stats.nlink > 1) return "it has other hard links";
    for (const entry of [real, path.dirname(real)]) fs.accessSync(pathBytes(entry), fs.constants.W_OK);
    return undefined;
  } catch (error) {
    return errorCode(error) === "ENOENT" ? CHANGED : causeOf(error);
  }
}

function writeLike({ uid, gid, mode }: fs.Stats, file: string | Buffer, bytes: Buffer): void {
  const descriptor = fs.openSync(file, "wx", 0o600);
  try {
    fs.writeFileSync(descriptor, bytes);
    const made = fs.fstatSync(descriptor);
    if (made.uid !== uid || made.gid !== gid) fs.fchownSync(descriptor, uid, gid);
    fs.fchmodSync(descriptor, mode);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Replaces a file atomically, with its mode and owner. Throws, and leaves it alone, unless it still holds `expected`. */
export function replaceFile(folder: Folder, file: string, expected: Buffer, bytes: Buffer): void {
  const obstacle = obstacleToReplacing(folder, file);
  if (obstacle) throw ioError("write", folder.display(file), obstacle);
  const real = path.join(folder.root, file);
  const temporary = pathBytes(path.join(path.dirname(real), `.rotbench-${randomUUID()}.tmp`));
  try {
    writeLike(fs.lstatSync(pathBytes(real)), temporary, bytes);
    // Last of all, to leave another writer the least time.
    const now = readBytes(real, expected.length);
    if (now.kind !== "bytes" || !now.bytes.equals(expected)) throw new Error(CHANGED);
    fs.renameSync(temporary, pathBytes(real));
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw ioError("write", folder.display(file), error);
  }
}
