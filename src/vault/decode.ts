import { isAscii, isUtf8, transcode } from "node:buffer";

// Bytes 80 to 9F. Node 20's own TextDecoder reads Windows-1252 as Latin-1, which has controls there.
export const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const UTF8_SEQUENCE_OR_STRAY_BYTE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

function fromWindows1252(byte: string): string {
  return WINDOWS_1252[byte.charCodeAt(0) - 0x80] ?? byte;
}

/** Decodes what is valid UTF-8, and hands every other byte to `stray`. */
export function decodeUtf8Around(bytes: Buffer, stray: (byte: string) => string): string {
  return bytes.toString("latin1").replace(UTF8_SEQUENCE_OR_STRAY_BYTE, (run) => {
    if (run.length === 1) return stray(run);
    const sequence = Buffer.from(run, "latin1");
    return isUtf8(sequence) ? sequence.toString() : [...run].map(stray).join("");
  });
}

/** `mixed` is UTF-8 with a few bytes of Windows-1252 pasted in. */
export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252" | "mixed";

/** How a file was saved, and where its text starts, past any byte order mark. */
export function encodingOf(bytes: Buffer): { readonly encoding: Encoding; readonly start: number } {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { encoding: "utf-16le", start: 2 };
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return { encoding: "utf-16be", start: 2 };
  let start = 0;
  while (bytes[start] === 0xef && bytes[start + 1] === 0xbb && bytes[start + 2] === 0xbf) start += 3;
  if (isUtf8(bytes)) return { encoding: "utf-8", start };
  let lead = 0;
  for (const [run] of bytes.toString("latin1", start).matchAll(UTF8_SEQUENCE_OR_STRAY_BYTE))
    lead += run.length > 1 ? 1 : -1;
  return { encoding: lead >= 0 ? "mixed" : "windows-1252", start };
}

/** A file's text with no byte order mark, and with its own line ends. */
export function decodeCharacters(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString("latin1");
  const { encoding, start } = encodingOf(bytes);
  // Twice as fast as `toString`, in Node 20.
  if (encoding === "utf-8") return transcode(bytes.subarray(start), "utf8", "utf16le").toString("utf16le");
  if (encoding === "mixed") return decodeUtf8Around(bytes.subarray(start), fromWindows1252);
  if (encoding === "windows-1252") return bytes.toString("latin1", start).replace(/[\x80-\x9f]/g, fromWindows1252);
  return new TextDecoder(encoding).decode(bytes);
}

/** A file's text as its author saw it: no byte order mark, and LF line ends. */
export function decode(bytes: Buffer): string {
  const text = decodeCharacters(bytes);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
