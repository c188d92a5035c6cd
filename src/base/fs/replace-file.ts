import fs from "node:fs";
import path from "node:path";
import { causeOf, errorCode, ioError } from "../errors.ts";
import { writeAtomic } from "./atomic-write.ts";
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
    // A rename would break the link, and a write in place would change files that may lie outside the vault.
    if (stats.nlink > 1) return "it has other hard links";
    for (const entry of [real, path.dirname(real)]) fs.accessSync(pathBytes(entry), fs.constants.W_OK);
    return undefined;
  } catch (error) {
    return errorCode(error) === "ENOENT" ? CHANGED : causeOf(error);
  }
}

/** Replaces a file atomically, with its mode and owner. Throws, and leaves it alone, unless it still holds `expected`. */
export function replaceFile(folder: Folder, file: string, expected: Buffer, bytes: Buffer): void {
  const obstacle = obstacleToReplacing(folder, file);
  if (obstacle) throw ioError("write", folder.display(file), obstacle);
  const real = path.join(folder.root, file);
  const confirm = (): void => {
    const now = readBytes(real, expected.length);
    if (now.kind !== "bytes" || !now.bytes.equals(expected)) throw new Error(CHANGED);
  };
  try {
    writeAtomic(real, bytes, { keepOwner: true, confirm });
  } catch (error) {
    throw ioError("write", folder.display(file), error);
  }
}
