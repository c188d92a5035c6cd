// Reads single files of a vault as the history sees them, with no walk. A symlink is read as a link, never followed.
import fs from "node:fs";
import path from "node:path";
import { errorCode, ioError } from "../../base/errors.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { readBytes, readPieces } from "../../base/fs/read.ts";
import { realPath } from "../../base/fs/real-path.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { LIMITS } from "../../base/limits.ts";
import { folderOf, isMarkdown } from "../../base/paths.ts";
import { fileVersion, linkVersion, streamedDigest, type Version } from "./content.ts";

/** Above this, the history keeps the hash of an attachment and not its bytes. */
const MAX_ATTACHMENT_BYTES = 1 << 20;

function regularVersion(real: string): Version | undefined {
  const read = readBytes(real, isMarkdown(real) ? LIMITS.noteBytes : MAX_ATTACHMENT_BYTES);
  if (read.kind === "bytes") return fileVersion(Buffer.from(read.bytes));
  const digest = streamedDigest((consume) =>
    readPieces(real, (piece) => {
      consume(piece);
      return true;
    }),
  );
  return digest === undefined ? undefined : { kind: "file", digest };
}

/** Undefined if neither a file nor a symlink is there, or if a symlink lies on the way. */
export function versionAt({ root, name }: VaultDir, file: string): Version | undefined {
  const real = `${root}/${file}`;
  try {
    if (file.includes("/") && realPath(folderOf(real)) !== folderOf(real)) return undefined;
    const stats = fs.lstatSync(pathBytes(real));
    if (stats.isSymbolicLink()) return linkVersion(fs.readlinkSync(pathBytes(real), "buffer"));
    return stats.isFile() ? regularVersion(real) : undefined;
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(errorCode(error) ?? "")) return undefined;
    throw ioError("read", path.join(name, file), error);
  }
}
