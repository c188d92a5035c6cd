// Builds a merged note from the bytes that it has, so that its encoding, its line ends and every kept line stay exact.
import { decode, decodeCharacters, encodeLike, isDecodable } from "../../base/fs/decode.ts";
import type { Blame, Line } from "./blame.ts";
import { splitLines, textOf } from "./lines.ts";
import type { Revision } from "./revision.ts";

/** Whether a merge may use this revision's lines, which it takes as text. */
export function isMergeable(revision: Revision): boolean {
  const bytes = revision.bytes();
  return !bytes || isDecodable(bytes);
}

/** The bytes of `revision` with these lines in place of its own. Undefined if a character would be lost. */
export function spliced(blame: Blame, revision: Revision, lines: readonly Line[]): Buffer | undefined {
  const bytes = revision.bytes();
  if (!bytes || !isDecodable(bytes) || lines.some(({ number }) => number === 0)) return undefined;
  const units = decodeCharacters(bytes);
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
  if (![...texts.keys()].every(isMergeable)) return undefined;
  const written = parts.map(({ text, kept = text }, i) =>
    /[\r\n]$/.test(kept) || (i === parts.length - 1 && !/[\r\n]$/.test(units)) ? kept : kept + lineEnd,
  );
  const merged = encodeLike(written.join(""), bytes);
  return splitLines(decode(merged)).join("\n") === parts.map(({ text }) => text).join("\n") ? merged : undefined;
}
