// Builds a merged note from the bytes that it has, so that its encoding, its line ends and every kept line stay exact.
import { isUtf8 } from "node:buffer";
import { once } from "../lazy.ts";
import { decode } from "../vault/decode.ts";
import type { Blame, Line } from "./blame.ts";
import { splitLines, textOf } from "./lines.ts";
import type { Revision } from "./revision.ts";

/** Bytes as a string of code units and back, with nothing lost, and the ways in which text might be spelled in them. */
interface Codec {
  read(bytes: Buffer): string;
  write(units: string): Buffer;
  readonly spellings: readonly ((text: string) => string)[];
}

const windows1252 = once(
  () => new Map(Array.from({ length: 128 }, (_, i) => [decode(Buffer.of(128 + i)), String.fromCharCode(128 + i)])),
);

const BYTES: Codec = {
  read: (bytes) => bytes.toString("latin1"),
  write: (units) => Buffer.from(units, "latin1"),
  spellings: [
    (text) => Buffer.from(text).toString("latin1"),
    (text) => text.replace(/\P{ASCII}/gu, (character) => windows1252().get(character) ?? "?"),
  ],
};

function codecOf(bytes: Buffer): Codec {
  const mark = bytes.toString("hex", 0, 2);
  if ((mark !== "fffe" && mark !== "feff") || bytes.length % 2 === 1)
    return isUtf8(bytes) ? BYTES : { ...BYTES, spellings: BYTES.spellings.toReversed() };
  const ordered = (copy: Buffer): Buffer => (mark === "feff" ? copy.swap16() : copy);
  return {
    read: (saved) => ordered(Buffer.from(saved)).toString("utf16le"),
    write: (units) => ordered(Buffer.from(units, "utf16le")),
    spellings: [(text) => text],
  };
}

/** The bytes of `revision` with these lines in place of its own. Undefined if its encoding cannot hold them. */
export function spliced(blame: Blame, revision: Revision, lines: readonly Line[]): Buffer | undefined {
  const bytes = revision.bytes();
  if (!bytes || lines.some(({ number }) => number === 0)) return undefined;
  const codec = codecOf(bytes);
  const [, mark = "", units = ""] = /^(\ufeff|(?:\xef\xbb\xbf)*)(.*)$/s.exec(codec.read(bytes)) ?? [];
  const saved = units.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  const lineEnd = /\r\n?|\n/.exec(units)?.[0] ?? "\n";
  const places = new Map(blame.lines(revision).map((line, i) => [line, i]));
  const texts = new Map<Revision, string[]>();
  const textAt = (holder: Revision, index: number): string => {
    if (!texts.has(holder)) texts.set(holder, splitLines(textOf(holder) ?? ""));
    return texts.get(holder)?.[index] ?? "";
  };
  const parts = lines.map((line) => {
    const place = places.get(line);
    return place === undefined
      ? { text: textAt(line.origin, line.number - 1) }
      : { text: textAt(revision, place), kept: saved[place] };
  });
  for (const spell of codec.spellings) {
    const written = parts.map(({ text, kept = spell(text) }, i) =>
      /[\r\n]$/.test(kept) || (i === parts.length - 1 && !/[\r\n]$/.test(units)) ? kept : kept + lineEnd,
    );
    const merged = codec.write(mark + written.join(""));
    if (splitLines(decode(merged)).join("\n") === parts.map(({ text }) => text).join("\n")) return merged;
  }
  return undefined;
}
