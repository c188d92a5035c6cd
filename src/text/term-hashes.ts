import { codeAt } from "./code-at.ts";
import { hashPair } from "./hash.ts";
import { FILLER, isUnspaced, stem, terms } from "./terms.ts";
import { AsciiWord, hashWord, isAsciiDigit, isAsciiLetter } from "./word-hash.ts";

const FILLER_HASHES: ReadonlySet<number> = new Set([...FILLER].map(hashWord));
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

/** Where the stretch of words beyond ASCII at `from` ends: at a space before a word that starts in ASCII. */
function foreignEnd(text: string, from: number): number {
  let end = text.indexOf(" ", from);
  while (end >= 0 && !isAsciiLetter(codeAt(text, end + 1))) end = text.indexOf(" ", end + 1);
  return end < 0 ? text.length : end;
}

/** Adds the `hashWord` of each of the `contentTerms` to `hashes`. */
export function addContentTermHashes(text: string, hashes: number[]): void {
  // The last run, which may turn out to be only the start of a word.
  let [runStart, runEnd, beforeRun] = [0, -1, 0];
  for (let at = 0, { length } = text; at < length; ) {
    const code = codeAt(text, at);
    if (isAsciiLetter(code) || isAsciiDigit(code)) {
      word.read(text, at);
      runStart = at;
      beforeRun = hashes.length;
      at = runEnd = word.end;
      if (!FILLER_HASHES.has(word.hash)) hashes.push(word.stem);
    } else if (code < 128 || isCommonSign(code)) at++;
    else {
      const start = at === runEnd ? runStart : at;
      if (start < at) hashes.length = beforeRun;
      at = foreignEnd(text, at);
      for (const term of contentTerms(text.slice(start, at))) hashes.push(hashWord(term));
    }
  }
}

/** One hash for the terms of a text, in their order. */
export function hashTerms(text: string): number {
  let hash = 0;
  for (let at = 0, { length } = text; at < length; ) {
    const code = codeAt(text, at);
    if (isAsciiLetter(code) || isAsciiDigit(code)) {
      word.read(text, at);
      hash = hashPair(hash, word.hash);
      at = word.end;
    } else if (code < 128 || isCommonSign(code)) at++;
    else return terms(text).map(hashWord).reduce(hashPair, 0);
  }
  return hash;
}
