import { codeAt } from "./code-at.ts";
import { scramble } from "./hash.ts";
import { stem } from "./terms.ts";

const START = 0x811c9dc5 | 0;
const PRIME = 0x01000193;
const LOWER_CASE = 32;
const S = 0x73;

export function isAsciiLetter(code: number): boolean {
  return ((code | LOWER_CASE) - 97) >>> 0 < 26;
}

export function isAsciiDigit(code: number): boolean {
  return (code - 48) >>> 0 < 10;
}

/** 32 bits for a word in lower case. */
export function hashWord(word: string): number {
  let hash = START;
  for (let i = 0, { length } = word; i < length; i++) hash = Math.imul(hash ^ codeAt(word, i), PRIME);
  return scramble(hash) | 0;
}

/** Reads one run of ASCII letters and digits after another. Its fields tell of the last. */
export class AsciiWord {
  end = 0;
  /** The `hashWord` of the run, and of its stem. */
  hash = 0;
  stem = 0;
  hasCapital = false;
  hasDigit = false;

  read(text: string, start: number): void {
    let hash = START;
    let inAll = -1;
    let end = start;
    for (const { length } = text; end < length; end++) {
      const code = codeAt(text, end);
      if (!isAsciiLetter(code) && !isAsciiDigit(code)) break;
      hash = Math.imul(hash ^ (code | LOWER_CASE), PRIME);
      inAll &= code;
    }
    this.end = end;
    this.hash = scramble(hash) | 0;
    // Every letter has the bit of 64, and all but a capital that of 32.
    this.hasCapital = (inAll & LOWER_CASE) === 0;
    this.hasDigit = (inAll & 64) === 0;
    const mayBePlural = end - start > 3 && (codeAt(text, end - 1) | LOWER_CASE) === S;
    this.stem = mayBePlural ? hashWord(stem(text.slice(start, end).toLowerCase())) : this.hash;
  }
}
