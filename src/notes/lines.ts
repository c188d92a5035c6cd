import { countUpTo } from "../base/span.ts";
import { type Fact, memo, type Note } from "./note.ts";

export const lineStarts: Fact<readonly number[]> = memo(({ text }) => {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
});

/** Counted from 1. */
export function lineAt(note: Note, offset: number): number {
  return countUpTo(lineStarts(note), offset, (start) => start);
}
