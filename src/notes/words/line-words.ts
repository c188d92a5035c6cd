import { blockLines } from "../markdown/prose-lines.ts";
import { type Fact, memo } from "../note.ts";
import { withoutMoments } from "./moments.ts";
import { type Word, wordsOf } from "./terms.ts";

/** The words of each of a note's `blockLines`, without dates and times. */
export const lineWords: Fact<readonly (readonly (readonly Word[])[])[]> = memo((note) =>
  blockLines(note).map((lines) => lines.map(({ text }) => wordsOf(withoutMoments(text)))),
);
