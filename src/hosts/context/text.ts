// A session's text keeps its byte order mark and carriage returns, and our parsers want neither.
import { countUpTo, mergeSpans, type Span } from "../../base/span.ts";

export interface PlainText {
  readonly text: string;
  /** Where a span of `text` lies in the original. */
  original(span: Span): Span;
}

export function plainOf(written: string): PlainText {
  const dropped: number[] = [];
  const text = written.replace(/^\ufeff|\r(?=\n)/g, (_, offset: number) => {
    // A mark lies before the first character, and a carriage return goes with its line feed.
    dropped.push(written[offset] === "\r" ? offset - dropped.length + 1 : 0);
    return "";
  });
  const back = (offset: number): number => offset + countUpTo(dropped, offset, (position) => position);
  return { text, original: ({ start, end }) => ({ start: back(start), end: back(end) }) };
}

export function without(text: string, holes: readonly Span[]): string {
  let rest = "";
  let from = 0;
  for (const { start, end } of mergeSpans(holes)) {
    rest += text.slice(from, start);
    from = end;
  }
  return rest + text.slice(from);
}
