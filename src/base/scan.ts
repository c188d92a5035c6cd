import type { Span } from "./span.ts";

/**
 * The matches of a sticky `pattern` that start within the ascending `places`. A pattern that opens with a lookbehind is
 * slow to search for, so something cheaper says where to try it.
 */
export function matchesWithin(text: string, pattern: RegExp, places: Iterable<Span>): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  let at = 0;
  for (const { start, end } of places) {
    for (at = Math.max(at, start); at < end; ) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match) matches.push(match);
      at += match?.[0].length || 1;
    }
  }
  return matches;
}
