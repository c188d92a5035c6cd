// Undoes the escapes that can hide a name or an address from a search: Markdown's, HTML's, a URL's and JSON's.
import { decodeString } from "micromark-util-decode-string";
import { countUpTo, type Span } from "../../base/span.ts";
import { decoded } from "../../notes/links.ts";

const ESCAPE = /\\[!-/:-@[-`{-~]|&#?\w{1,31};|(?:%[\da-f]{2}){1,256}|\\u[\da-f]{4}/gi;

export interface Unescaped {
  readonly text: string;
  /** Where a span of `text` lies in the escaped text. */
  original(span: Span): Span;
}

function decodeEscape(written: string): string {
  const value = /^\\u/i.test(written)
    ? String.fromCharCode(Number.parseInt(written.slice(2), 16))
    : decodeString(decoded(written));
  // An escaped line break does not end a line of the file.
  return value.replace(/\s/g, " ");
}

export function unescaped(escaped: string): Unescaped {
  // After each escape: the offset in the new text, and how much shorter that text is so far.
  const shifts: { readonly offset: number; readonly shorter: number }[] = [];
  let shorter = 0;
  const text = escaped.replace(ESCAPE, (written, index: number) => {
    const value = decodeEscape(written);
    shorter += written.length - value.length;
    shifts.push({ offset: index + written.length - shorter, shorter });
    return value;
  });
  const map = (offset: number): number =>
    offset + (shifts[countUpTo(shifts, offset, (shift) => shift.offset) - 1]?.shorter ?? 0);
  return { text, original: ({ start, end }) => ({ start: map(start), end: map(end) }) };
}
