import { hashPair } from "../../base/hash.ts";
import { FILLER, isUnspaced, stem, terms } from "./terms.ts";
import { unitsOf } from "./units.ts";
import { IS, LISTED, placeOf } from "./word-classes.ts";
import { AsciiWord, hashWord, IN_ASCII_WORD, isAsciiLetter } from "./word-hash.ts";

const LF = 10;
const word = new AsciiWord();

/** Dashes, quotes, arrows and box drawing: beyond ASCII, and still no part of a word. */
export function isCommonSign(code: number): boolean {
  return (code >= 0x2010 && code <= 0x2027) || (code >= 0x2190 && code <= 0x21ff) || (code >= 0x2500 && code <= 0x2775);
}

/** The terms that carry a text's matter, as stems. A script without spaces gives pairs of characters. */
export function contentTerms(text: string): string[] {
  const all = terms(text);
  const words: string[] = [];
  all.forEach((term, i) => {
    if (!isUnspaced(term)) {
      if (!FILLER.has(term)) words.push(stem(term));
    } else if (isUnspaced(all[i + 1] ?? "")) words.push(term + all[i + 1]);
  });
  return words;
}

/** Where the stretch of words beyond ASCII at `from` ends: with its line, or before a word that starts in ASCII. */
function foreignEnd(units: Uint16Array, from: number, length: number): number {
  let end = from;
  while (end < length && units[end] !== LF && (units[end] !== 32 || !isAsciiLetter(units[end + 1] as number))) end++;
  return end;
}

/** The `hashWord` of each of the `contentTerms` of a text's lines, and how many stand before each line feed. */
export function contentTermHashes(text: string): { hashes: number[]; ends: number[] } {
  const units = unitsOf(text);
  const [hashes, ends]: [number[], number[]] = [[], []];
  // The last run, which may turn out to be only the start of a word.
  let [runStart, runEnd, beforeRun] = [0, -1, 0];
  for (let at = 0, { length } = text; at < length; ) {
    const unit = units[at] as number;
    if (IN_ASCII_WORD[unit] === 1) {
      word.read(units, at);
      runStart = at;
      beforeRun = hashes.length;
      at = runEnd = word.end;
      if (((LISTED.own[placeOf(word.hash)] as number) & IS.filler) === 0) hashes.push(word.stem);
    } else if (unit < 128 || isCommonSign(unit)) {
      if (unit === LF) ends.push(hashes.length);
      at++;
    } else {
      const start = at === runEnd ? runStart : at;
      if (start < at) hashes.length = beforeRun;
      at = foreignEnd(units, at, length);
      for (const term of contentTerms(text.slice(start, at))) hashes.push(hashWord(term));
    }
  }
  return { hashes, ends };
}

/** One hash for the terms of a text, in their order. */
export function hashTerms(text: string): number {
  const units = unitsOf(text);
  let hash = 0;
  for (let at = 0, { length } = text; at < length; ) {
    const unit = units[at] as number;
    if (IN_ASCII_WORD[unit] === 1) {
      word.read(units, at);
      hash = hashPair(hash, word.hash);
      at = word.end;
    } else if (unit < 128 || isCommonSign(unit)) at++;
    else return terms(text).map(hashWord).reduce(hashPair, 0);
  }
  return hash;
}
