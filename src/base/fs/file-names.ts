// A file name need not be UTF-8. As in Python, a stray byte is kept as a lone surrogate, U+DC80 to U+DCFF.
import { isUtf8 } from "node:buffer";

const STRAY_BYTE = /([\udc80-\udcff])/u;
const SEQUENCE_OR_BYTE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

export function nameFromBytes(bytes: Buffer): string {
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
