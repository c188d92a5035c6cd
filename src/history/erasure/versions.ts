// The versions of a long note are mostly the same text. These read only where each differs from its neighbour.

import { commonEnds } from "../../base/common-ends.ts";
import { lineEnd, type Span } from "../../base/span.ts";
import { fencesAt } from "../../notes/frontmatter/fences.ts";
import { CODE_BLOCK } from "./passages.ts";

const MIN_LONG = 4096;
/** More than a phrase, a link or an escaped address takes. */
const REACH = 512;

const lineStart = (text: string, at: number): number => (at <= 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);

/** The lines around a span, and any code block that they cut. */
function widened(text: string, { start, end }: Span): Span {
  const span = { start: lineStart(text, start - REACH), end: lineEnd(text, Math.min(text.length, end + REACH)) };
  for (const { 0: block, index } of text.includes("```") || text.includes("~~~") ? text.matchAll(CODE_BLOCK) : []) {
    if (index >= span.end || index + block.length <= span.start) continue;
    [span.start, span.end] = [Math.min(span.start, index), Math.max(span.end, index + block.length)];
  }
  return span;
}

/** What a version has that the `newer` one lacks, after its frontmatter and title. A short version is given whole. */
export function ownPart(text: string, newer: string): string {
  if (text.length < MIN_LONG) return text;
  const [start, shared] = commonEnds(text, newer);
  const end = text.length - shared;
  const { bodyStart } = fencesAt(text, 0);
  const head = text.slice(0, lineEnd(text, bodyStart + Math.max(0, text.slice(bodyStart).search(/\S/))));
  const endsLine = (at: number): boolean => at === 0 || newer[at - 1] === "\n" || newer[at] === "\n";
  if (start === end && endsLine(start) && endsLine(newer.length - shared)) return head;
  const own = widened(text, { start, end });
  return own.start <= head.length ? text.slice(0, own.end) : `${head}\n\n${text.slice(own.start, own.end)}`;
}

/** Makes a search that remembers the last version of each path, and keeps its hits where the next is the same. */
export function acrossVersions<T extends Span>(
  search: (text: string, path: string) => readonly T[],
): (text: string, path: string) => readonly T[] {
  const last = new Map<string, { text: string; hits: readonly T[] }>();
  const moved = (hit: T, by: number): T => ({ ...hit, start: hit.start + by, end: hit.end + by });
  const searchChange = (text: string, path: string): readonly T[] => {
    const before = last.get(path);
    if (!before) return search(text, path);
    const [start, shared] = commonEnds(before.text, text);
    const [from, to, growth] = [start - REACH, text.length - shared + REACH, text.length - before.text.length];
    const window = widened(text, { start: from, end: to });
    const isWhole = window.end - window.start === text.length;
    if (isWhole) return search(text, path);
    const found = search(text.slice(window.start, window.end), path).map((hit) => moved(hit, window.start));
    return before.hits
      .filter((hit) => hit.start < from && hit.end < start)
      .concat(found.filter((hit) => hit.start < to && (hit.start >= from || hit.end >= start)))
      .concat(before.hits.filter((hit) => hit.start + growth >= to).map((hit) => moved(hit, growth)));
  };
  return (text, path) => {
    if (text.length < MIN_LONG) return search(text, path);
    const hits = searchChange(text, path);
    last.set(path, { text, hits });
    return hits;
  };
}
