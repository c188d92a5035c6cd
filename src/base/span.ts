/** A stretch of a note's decoded text, in UTF-16 units. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** How many of the ascending `items` have a position at or before `offset`. */
export function countUpTo<T>(items: readonly T[], offset: number, position: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (position(items[middle] as T) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The one of the sorted, disjoint `spans` that holds `offset`. */
export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  const span = spans[countUpTo(spans, offset, ({ start }) => start) - 1];
  return span && offset < span.end ? span : undefined;
}

/** Sorts spans and joins those that overlap. */
export function mergeSpans<T extends Span>(spans: readonly T[]): T[] {
  const merged: T[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) merged[merged.length - 1] = { ...last, end: Math.max(last.end, span.end) };
    else merged.push(span);
  }
  return merged;
}

export function spanOfMatch(match: RegExpExecArray, base = 0): Span {
  return { start: base + match.index, end: base + match.index + match[0].length };
}

/** The text of `within`, with every part that lies in the sorted `holes` overwritten, so that offsets still hold. */
export function blankOut(text: string, within: Span, holes: readonly Span[], filler = " "): string {
  let result = "";
  let from = within.start;
  for (let i = countUpTo(holes, from, ({ end }) => end); i < holes.length; i++) {
    const hole = holes[i] as Span;
    if (hole.start >= within.end) break;
    const start = Math.max(hole.start, from);
    const end = Math.min(hole.end, within.end);
    result += text.slice(from, start) + filler.repeat(end - start);
    from = end;
  }
  return result + text.slice(from, within.end);
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

/** A copy that does not keep the whole note alive, as a slice would. */
export function detached(text: string): string {
  // V8 copies the parts of a joined string when it is cut.
  return ` ${text}`.slice(1);
}
