import fs from "node:fs";
import { errorCode } from "../errors.ts";
import { pathBytes } from "./file-names.ts";

// A file that became a FIFO or a symlink since the walk must neither block us nor lead us out.
const FLAGS = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW;
const GONE = new Set(["ENOENT", "ENOTDIR", "ELOOP", "ENXIO", "EISDIR", "EAGAIN", "ESPIPE"]);

// One buffer serves every read, since making one costs more than filling it.
const buffer = Buffer.allocUnsafeSlow(1 << 20);

/**
 * Hands over the file at a real path in pieces, each valid only during the call, until `consume` returns false.
 * Returns false if no regular file is there.
 */
export function readPieces(file: string, consume: (piece: Buffer, isLast: boolean) => boolean, from = 0): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(pathBytes(file), FLAGS);
    // Reading at a position fails on a FIFO, which saves asking what kind of file this is.
    for (let position = from; ; position += buffer.length) {
      let filled = 0;
      for (let got = 1; got > 0 && filled < buffer.length; filled += got) {
        got = fs.readSync(descriptor, buffer, filled, buffer.length - filled, position + filled);
      }
      const isLast = filled < buffer.length;
      if (!consume(buffer.subarray(0, filled), isLast) || isLast) return true;
    }
  } catch (error) {
    if (GONE.has(errorCode(error) ?? "")) return false;
    throw error;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** `bytes` are valid only until the next read. */
export type FileBytes = { readonly kind: "bytes"; readonly bytes: Buffer } | { readonly kind: "too-large" | "absent" };

export function readBytes(file: string, maxBytes: number, read: typeof readPieces = readPieces): FileBytes {
  const pieces: Buffer[] = [];
  let size = 0;
  const found = read(file, (piece, isLast) => {
    pieces.push(isLast ? piece : Buffer.from(piece));
    size += piece.length;
    return size <= maxBytes;
  });
  if (!found || size > maxBytes) return { kind: found ? "too-large" : "absent" };
  return { kind: "bytes", bytes: pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces) };
}
