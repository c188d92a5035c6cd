import type { Span } from "./span.ts";

/** Puts `text` in the place of a span, which is empty for an insertion. */
export interface TextEdit extends Span {
  readonly text: string;
}

export function insertion(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

export function deletion({ start, end }: Span): TextEdit {
  return { start, end, text: "" };
}

/** Insertions at one place keep their order. */
export function inOrder(edits: readonly TextEdit[]): TextEdit[] {
  return edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

/** The edits must not overlap. */
export function editText(text: string, edits: readonly TextEdit[]): string {
  let [result, from] = ["", 0];
  for (const edit of inOrder(edits)) {
    result += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return result + text.slice(from);
}
