// Takes a note's entries out of an index in such a way that they can be put back.

import { linesWithEnds } from "../../base/diff.ts";
import { digest } from "../../base/digest.ts";
import { deletion, editText, insertion, type TextEdit } from "../../base/edits.ts";
import { commitment } from "../../integrity/log/entry.ts";
import type { FileEdit } from "../files/file-edit.ts";
import type { Cut } from "../files/index-cuts.ts";

const MAX_ABOVE = 24;

interface RemovedLines {
  readonly line: number;
  readonly before: string;
  /** "" if the lines were removed whole. */
  readonly after: string;
  readonly removed: string;
  /** Hashes of the preceding lines, nearest first. Their text is not stored, since those notes may be erased later. */
  readonly above: readonly string[];
}

/** schema/quarantine-record.schema.json describes each key. */
export interface RemovedEntries {
  readonly path: string;
  readonly hash: string;
  readonly splices: readonly { readonly at: number; readonly bytes: string }[];
  readonly entries: readonly RemovedLines[];
}

const hashOf = (line: string): string => digest(line.trimEnd()).slice(0, 8);

/** The line index at which to reinsert an entry. */
function positionOf(hashes: readonly string[], { above, line }: RemovedLines): number {
  const present = new Set(hashes);
  const anchors = above.filter((hash) => present.has(hash));
  if (anchors.length === 0) return above.length === line ? 0 : hashes.length;
  const fit = (position: number): number => {
    const matched = anchors.findIndex((hash, i) => hashes[position - 1 - i] !== hash);
    return (matched < 0 ? anchors.length : matched) - Math.abs(position - line) / (hashes.length + line + 1);
  };
  const positions = hashes.flatMap((hash, i) => (hash === anchors[0] ? [i + 1] : []));
  return positions.reduce((best, position) => (fit(position) > fit(best) ? position : best));
}

function reinsertion(text: string, entry: RemovedLines): TextEdit {
  const lines = linesWithEnds(text);
  const hashes = lines.map(hashOf);
  const offsetOf = (position: number): number => lines.slice(0, position).join("").length;
  const shortened = entry.after === "" ? -1 : hashes.indexOf(hashOf(entry.after));
  if (shortened >= 0) {
    const start = offsetOf(shortened);
    return { start, end: start + entry.after.trimEnd().length, text: entry.before.trimEnd() };
  }
  // The rest of a shared line has changed, so the link gets a line of its own.
  const own = (entry.after === "" ? entry.before : `- ${entry.removed}`).replace(/\n$/, "");
  const offset = offsetOf(positionOf(hashes, entry));
  if (offset > 0 && text[offset - 1] !== "\n") return insertion(offset, `\n${own}`);
  return insertion(offset, offset === text.length && !entry.before.endsWith("\n") ? own : `${own}\n`);
}

function spliceBetween(longer: Buffer, shorter: Buffer): RemovedEntries["splices"][number] {
  let at = 0;
  while (at < shorter.length && longer[at] === shorter[at]) at++;
  return { at, bytes: longer.toString("base64", at, at + longer.length - shorter.length) };
}

/** `earlier` holds the entries that other quarantined notes had in this index, newest first. */
export function removeEntries(
  index: FileEdit,
  note: string,
  earlier: readonly RemovedEntries[],
): RemovedEntries | undefined {
  const { text } = index;
  const cuts = index.cuts(new Set([note]));
  if (cuts.length === 0) return undefined;
  // Record the position with those entries reinserted, so that notes can be released in any order.
  const full = earlier
    .flatMap(({ entries }) => entries)
    .reduce((all, one) => editText(all, [reinsertion(all, one)]), text);
  const inFull = index.cuts(new Set([note]), full);
  const [context, placed] = inFull.length === cuts.length ? [full, inFull] : [text, cuts];
  const entries = cuts.map(({ lines, spans }, i): RemovedLines => {
    const preceding = linesWithEnds(context.slice(0, (placed[i] as Cut).lines.start));
    const pieces = spans.map(({ start, end }) => text.slice(start, end));
    return {
      line: preceding.length,
      before: text.slice(lines.start, lines.end),
      after: editText(text.slice(0, lines.end), spans.map(deletion)).slice(lines.start),
      removed: pieces.join(" ").replace(/^(?:[\s,;·•/|]|and )+|(?:[\s,;·•/|]| and)+$/g, ""),
      above: preceding.slice(-MAX_ABOVE).reverse().map(hashOf),
    };
  });
  const splices = cuts
    .flatMap(({ spans }) => spans)
    .reverse()
    .map((span) => {
      const before = index.bytes;
      index.edit([deletion(span)]);
      return spliceBetween(before, index.bytes);
    });
  return { path: index.path, hash: commitment(index.bytes), splices: splices.reverse(), entries };
}

export function reinsertEntries(index: FileEdit, note: string, { hash, splices, entries }: RemovedEntries): void {
  if (commitment(index.bytes) === hash) {
    for (const { at, bytes } of splices)
      index.bytes = Buffer.concat([
        index.bytes.subarray(0, at),
        Buffer.from(bytes, "base64"),
        index.bytes.subarray(at),
      ]);
  } else if (index.cuts(new Set([note])).length === 0) {
    for (const entry of entries) index.edit([reinsertion(index.text, entry)]);
  }
}
