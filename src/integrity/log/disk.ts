// Reads and writes that hold up when the process is killed or the disk is full.
import fs from "node:fs";
import { errorCode } from "../../base/errors.ts";
import { readBytes, readPieces } from "../../base/fs/read.ts";

const LF = 10;
/** A longer line is handed over cut short, and so reads as damaged. */
const MAX_LINE_LENGTH = 64 << 20;
const { O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_RDONLY, O_RDWR } = fs.constants;

/**
 * Calls `visit` with each complete line from an offset, until it returns false. A line's buffer is valid only during
 * the call. Returns what follows the last line feed.
 */
export function eachLine(file: string, from: number, visit: (line: Buffer, offset: number) => boolean): Buffer {
  let held: Buffer[] = [];
  let [lineStart, pieceStart] = [from, from];
  const consume = (piece: Buffer): boolean => {
    let start = 0;
    for (let end = piece.indexOf(LF); end >= 0; end = piece.indexOf(LF, start)) {
      const part = piece.subarray(start, end);
      const line = held.length === 0 ? part : Buffer.concat([...held, part]);
      held = [];
      if (!visit(line, lineStart)) return false;
      start = end + 1;
      lineStart = pieceStart + start;
    }
    if (start < piece.length && pieceStart - lineStart < MAX_LINE_LENGTH) held.push(Buffer.from(piece.subarray(start)));
    pieceStart += piece.length;
    return true;
  };
  readPieces(file, consume, from);
  return Buffer.concat(held);
}

/** A small file's text; "" if it is too large, and undefined if there is no such regular file. */
export function smallText(file: string, maxBytes: number): string | undefined {
  const read = readBytes(file, maxBytes);
  return read.kind === "absent" ? undefined : read.kind === "bytes" ? read.bytes.toString() : "";
}

export function withFile<T>(file: string, flags: number, mode: number, use: (descriptor: number) => T): T {
  const descriptor = fs.openSync(file, flags | O_NOFOLLOW | O_NONBLOCK, mode);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** As much of a range as the file has. */
export function readAt(file: string, offset: number, length: number): Buffer {
  try {
    return withFile(file, O_RDONLY, 0, (descriptor) => {
      const bytes = Buffer.allocUnsafe(Math.min(length, MAX_LINE_LENGTH));
      return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, offset));
    });
  } catch (error) {
    if (["ENOENT", "ELOOP", "EISDIR", "ESPIPE"].includes(errorCode(error) ?? "")) return Buffer.alloc(0);
    throw error;
  }
}

function writeAt(descriptor: number, data: Buffer, position: number): void {
  for (let done = 0; done < data.length; )
    done += fs.writeSync(descriptor, data, done, data.length - done, position + done);
}

/** Truncates a file to `length`, appends `data`, and syncs it. */
export function writeAfter(file: string, length: number, data: Buffer): void {
  withFile(file, O_RDWR | O_CREAT, 0o666, (descriptor) => {
    if (fs.fstatSync(descriptor).size > length) fs.ftruncateSync(descriptor, length);
    writeAt(descriptor, data, length);
    fs.fdatasyncSync(descriptor);
  });
}

/** Adds lines to a private file, and syncs it. A line that a crash cut short is ended first. */
export function appendPrivately(file: string, lines: Iterable<Buffer>): void {
  withFile(file, O_RDWR | O_CREAT, 0o600, (descriptor) => {
    let { size } = fs.fstatSync(descriptor);
    const last = Buffer.of(LF);
    if (size > 0) fs.readSync(descriptor, last, 0, 1, size - 1);
    if (last[0] !== LF) writeAt(descriptor, Buffer.of(LF), size++);
    for (const line of lines) {
      writeAt(descriptor, line, size);
      size += line.length;
    }
    fs.fdatasyncSync(descriptor);
  });
}

/** Makes a rename in the folder outlast a power cut. */
export function syncFolder(folder: string): void {
  try {
    withFile(folder, O_RDONLY, 0, fs.fsyncSync);
  } catch (error) {
    // Windows and some network disks cannot sync a folder.
    if (!["EISDIR", "EPERM", "EINVAL", "ENOTSUP"].includes(errorCode(error) ?? "")) throw error;
  }
}
