// Fast loops over the characters of a text.
import type { Span } from "./span.ts";

/**
 * `text.charCodeAt(at)` for hot loops, which should also read `length` only once. V8 has many kinds of string. After
 * five of them a property lookup goes megamorphic, and costs three times as much.
 */
export function codeAt(text: string, at: number): number {
  return String.prototype.charCodeAt.call(text, at);
}

export function pastSpaces(text: string, from: number): number {
  let at = from;
  while (codeAt(text, at) === 32) at++;
  return at;
}

/** `text.matchAll(pattern)` for hot paths, since that copies the pattern at each call. It must match no empty text. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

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

/** For each ASCII character, 1 if it matches `pattern`. */
export function asciiTable(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

/**
 * Where the first run of `least` characters of the table starts, at or after `from`; -1 if there is none. Each
 * candidate is tested from its end, so most characters are skipped.
 */
export function nextLongRun(text: string, from: number, table: Uint8Array, least: number): number {
  for (let start = from, { length } = text; start + least <= length; ) {
    let probe = start + least - 1;
    for (; probe >= start; probe--) {
      const code = codeAt(text, probe);
      if (code > 127 || table[code] === 0) break;
    }
    if (probe < start) return start;
    start = probe + 1;
  }
  return -1;
}
