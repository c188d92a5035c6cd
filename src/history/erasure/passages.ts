// Splits a note into words and passages, so that a copy is recognised whatever its case, markup, wrapping or line ends.
import { createHmac } from "node:crypto";
import { foldWords } from "../../base/compare.ts";
import { type Span, spanAt, spanOfMatch } from "../../base/span.ts";
import { fencesAt } from "../../notes/frontmatter/fences.ts";
import { terms } from "../../notes/words/terms.ts";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
// Skips list numbers and JSON escapes. In a script without spaces, each character is a word.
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
    if (word) words.push({ text: foldWords(word), start: index, end: index + word.length });
  return words;
}

export function joined(words: readonly Word[]): string {
  return words.map(({ text }) => text).join(" ");
}

/** The form in which two names or passages are compared. */
export function plain(text: string): string {
  return joined(wordsOf(text));
}

export const MIN_WORDS = 5;
const MAX_WORDS = 12;
const MIN_BYTES = 26;
const MIN_TERMS = 3;

const DESCRIPTION = /^[ \t]*(?:description|summary):(.+(?:\n[ \t]+[^\s:]+ .*)*)/gm;
const HEADING = /^ {0,3}#{1,6}(?:[ \t].*)?$/gm;
export const CODE_BLOCK = /^[ \t]*(```|~~~)[\s\S]*?^[ \t]*\1.*/gm;
const TABLE_HEAD = /^.*\|.*\n[ \t]*\|?[ :]*-{3}[ |:-]*$/gm;
/** What tools write into every note that they make. */
const BOILERPLATE =
  /^.*(?:this file provides guidance to|(?:auto-?|automatically )generated|do not edit (?:this file|by hand|manually)|all rights reserved|lorem ipsum).*/gim;
// A line break before a lower-case letter is only wrapping.
const SENTENCE_END = /(?<=[.!?]) +(?=\P{Ll})|(?<=[。！？])|\n(?![ \t]*\p{Ll})|(?<=[.!?])\n/u;

/** What a note says: its body, with no headings. */
export function bodyOf(text: string): string {
  return text.slice(fencesAt(text, 0).bodyStart).replace(HEADING, "");
}

/** Those of a text's `words` that lie in its body. */
export function bodyWords(text: string, words: readonly Word[] = wordsOf(text)): Word[] {
  const { bodyStart } = fencesAt(text, 0);
  const headings = [...text.matchAll(HEADING)].map((match) => spanOfMatch(match));
  return words.filter(({ start }) => start >= bodyStart && !spanAt(headings, start));
}

export function descriptionsOf(text: string): string[] {
  return [...text.slice(0, fencesAt(text, 0).bodyStart).matchAll(DESCRIPTION)].map(([, value]) => value as string);
}

export function sentencesOf(text: string): Word[][] {
  return text.split(SENTENCE_END).map(wordsOf);
}

/** Whether two writers are unlikely to use these same words by chance. */
export function isDistinctive(words: readonly Word[]): boolean {
  if (words.length < MIN_WORDS) return false;
  const text = joined(words);
  // By bytes, since a character of Chinese says more than a letter.
  return (
    Buffer.byteLength(text) >= MIN_BYTES &&
    (/[^\0-\u052f]/.test(text) ? words.length >= 8 : new Set(terms(text)).size >= MIN_TERMS)
  );
}

/** The pieces do not overlap: overlapping hashes would let the text be guessed one word at a time. */
function* pieces(words: readonly Word[]): Generator<readonly Word[]> {
  const count = Math.ceil(words.length / MAX_WORDS);
  const cut = (i: number): number => Math.round((i * words.length) / count);
  if (count > 1 && words.length < 1.5 * MAX_WORDS) yield words;
  else for (let i = 0; i < count; i++) yield words.slice(cut(i), cut(i + 1));
}

/** The distinctive sentences of a note. Long ones are split, and consecutive short ones are joined. */
export function* passagesOf(text: string): Generator<readonly Word[]> {
  const prose = bodyOf(text.replace(CODE_BLOCK, "")).replace(TABLE_HEAD, "").replace(BOILERPLATE, "");
  for (const paragraph of [...descriptionsOf(text), ...prose.split(/\n[ \t]*\n/)]) {
    let run: Word[] = [];
    for (const sentence of sentencesOf(paragraph)) {
      const standsAlone = isDistinctive(sentence);
      run = standsAlone ? sentence : [...run.slice(-MAX_WORDS), ...sentence];
      if (!standsAlone && !(run.length >= 8 && isDistinctive(run))) continue;
      for (const piece of pieces(run)) if (isDistinctive(piece)) yield piece;
      run = [];
    }
  }
}

/** How a tombstone stores words. `key` is in hex. */
export function keyedHash(key: string, text: string): string {
  return createHmac("sha256", Buffer.from(key, "hex")).update(text).digest("base64url").slice(0, 22);
}
