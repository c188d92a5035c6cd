// Text as a row of words, so that a copy is known again whatever its case, markup, wrapping or line ends.
import { foldCase } from "../../base/compare.ts";
import type { Span } from "../../base/span.ts";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
// A list's numbers and JSON's escapes are passed over. Where a script has no spaces, each character is a word.
const WORD = new RegExp(
  String.raw`^[ \t]*\d+[.)][ \t]|\\[nrt]|([${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}]){1,200})`,
  "gmu",
);

const ASCII_WORD = /^[ \t]*\d+[.)][ \t]|\\[nrt]|([a-zA-Z\d]{1,200})/gm;
const OTHER_LETTER = /(?![\0-\x7f])[\p{L}\p{M}\p{N}]/u;

export interface Word extends Span {
  readonly text: string;
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const { 1: word, index } of text.matchAll(OTHER_LETTER.test(text) ? WORD : ASCII_WORD))
    if (word) words.push({ text: foldCase(word), start: index, end: index + word.length });
  return words;
}

export function joined(words: readonly Word[]): string {
  return words.map(({ text }) => text).join(" ");
}

/** The form in which two names or passages are compared. */
export function plain(text: string): string {
  return joined(wordsOf(text));
}
