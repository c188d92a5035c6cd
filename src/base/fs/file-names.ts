// A file name need not be UTF-8. As in Python, a stray byte is kept as a lone surrogate, U+DC80 to U+DCFF.

import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { isAscii } from "../compare.ts";
import { unlessRefused } from "../errors.ts";

const STRAY_BYTE = /([\udc80-\udcff])/u;
const SEQUENCE_OR_BYTE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

export function nameFromBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString("latin1").replace(SEQUENCE_OR_BYTE, (run) => {
    const sequence = Buffer.from(run, "latin1");
    return isUtf8(sequence) ? sequence.toString() : String.fromCharCode(...[...sequence].map((byte) => 0xdc00 + byte));
  });
}

/** The path in a form that `node:fs` and a hash both take as its original bytes. */
export function pathBytes(path: string): string | Buffer {
  if (path.isWellFormed()) return path;
  const parts = path.split(STRAY_BYTE);
  return Buffer.concat(parts.map((part, i) => (i % 2 ? Buffer.of(part.charCodeAt(0) - 0xdc00) : Buffer.from(part))));
}

/**
 * The one of `names` that is `typed`, or else one that differs only in its Unicode normal form. A keyboard types "é"
 * as one character, and macOS often stores it as two.
 */
export function sameName(typed: string, names: readonly string[]): string | undefined {
  return names.includes(typed) ? typed : names.find((name) => name.normalize() === typed.normalize());
}

/** Sorted. A folder that cannot be listed has none. */
export function namesIn(folder: string): string[] {
  return unlessRefused(() => fs.readdirSync(folder).sort()) ?? [];
}

/** A path below `root`, with each part that exists spelt as it is on disk. */
export function spellingOnDisk(root: string, path: string): string {
  if (isAscii(path)) return path;
  const parts: string[] = [];
  for (const part of path.split("/")) parts.push(sameName(part, namesIn([root, ...parts].join("/"))) ?? part);
  return parts.join("/");
}
