// Text is UTF-8, or UTF-16 with a byte order mark. No other encoding is guessed.
import { isAscii, isUtf8, transcode } from "node:buffer";
import { TextDecoder } from "node:util";

/** What to say of a file that is not `isDecodable`: "FILE is `cause`; `cure`". */
export const UNDECODABLE = {
  cause: "neither UTF-8 nor UTF-16 with a byte order mark",
  cure: "save it as UTF-8, in an editor or with `iconv -f ITS-ENCODING -t UTF-8`",
} as const;

/** The cause and the cure, to follow a file's name and a colon. */
export const UNDECODABLE_REASON: string = `it is ${UNDECODABLE.cause}; ${UNDECODABLE.cure}`;

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });
const MARKS = /^\ufeff+/;

function encodingOf(bytes: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

/** Every character of a file, its byte order mark too. What cannot be decoded becomes U+FFFD, as it does for an agent. */
function decodeWithMark(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  if (encoding !== "utf-8") return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  // `transcode` takes half the time of a decoder over text that is not ASCII, but only if that is valid.
  return isAscii(bytes) || !isUtf8(bytes)
    ? UTF8.decode(bytes)
    : transcode(bytes, "utf8", "utf16le").toString("utf16le");
}

/** A file's text with no byte order mark, and with its own line ends. */
export function decodeCharacters(bytes: Buffer): string {
  return decodeWithMark(bytes).replace(MARKS, "");
}

/** A file's text as its author saw it: no byte order mark, and LF line ends. */
export function decode(bytes: Buffer): string {
  const text = decodeCharacters(bytes);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** Git may check a file out with either line ending, which changes nothing that it says. */
export function withLineFeeds(bytes: Buffer): Buffer {
  return bytes.includes(0x0d) ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes;
}

function encode(text: string, like: Buffer): Buffer {
  const encoding = encodingOf(like);
  if (encoding === "utf-8") return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** The reverse of `decodeCharacters`: text in the encoding of the file `like`, after that file's byte order mark. */
export function encodeLike(text: string, like: Buffer): Buffer {
  return encode((MARKS.exec(decodeWithMark(like))?.[0] ?? "") + text, like);
}

/** Whether `decode` gives a file's text with nothing lost. A file that fails this must never be rewritten. */
export function isDecodable(bytes: Buffer): boolean {
  // UTF-32, and UTF-16 with no mark, can be valid by chance, with NULs between the characters.
  if (bytes.includes(0) && /^\ufeff?\0{0,3}(?:[^\0]\0{1,3}){2}/.test(decodeWithMark(bytes.subarray(0, 32))))
    return false;
  return encodingOf(bytes) === "utf-8" ? isUtf8(bytes) : encode(decodeWithMark(bytes), bytes).equals(bytes);
}
