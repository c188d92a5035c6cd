import { codeAt } from "../../base/code-at.ts";
import { scramble } from "../../base/hash.ts";

const START = 0x811c9dc5 | 0;
const PRIME = 0x01000193;
const LOWER_CASE = 32;
const [C, E, H, I, O, S, X, Y] = Buffer.from("cehiosxy");

export function isAsciiLetter(code: number): boolean {
  return ((code | LOWER_CASE) - 97) >>> 0 < 26;
}

/** For each UTF-16 unit, 1 if it is an ASCII letter or digit. */
export const IN_ASCII_WORD: Uint8Array = new Uint8Array(0x10000).fill(1, 48, 58).fill(1, 65, 91).fill(1, 97, 123);

/** 32 bits for a word in lower case. */
export function hashWord(word: string): number {
  let hash = START;
  for (let i = 0, { length } = word; i < length; i++) hash = Math.imul(hash ^ codeAt(word, i), PRIME);
  return scramble(hash) | 0;
}

function lowerAt(units: Uint16Array, at: number): number {
  return (units[at] as number) | LOWER_CASE;
}

/** The `hashWord` of the `stem` of a word of four letters or more, whose last is an "s". */
function pluralStem(units: Uint16Array, start: number, end: number): number {
  const [second, third, fourth] = [lowerAt(units, end - 2), lowerAt(units, end - 3), lowerAt(units, end - 4)];
  const isIes = second === E && third === I;
  const hisses =
    third === X || third === O || (third === S && fourth === S) || (third === H && (fourth === S || fourth === C));
  const stop = end - (second === S ? 0 : isIes ? 3 : second === E && hisses ? 2 : 1);
  let hash = START;
  for (let at = start; at < stop; at++) hash = Math.imul(hash ^ lowerAt(units, at), PRIME);
  return scramble(isIes ? Math.imul(hash ^ (Y as number), PRIME) : hash) | 0;
}

/** Reads one run of ASCII letters and digits after another, from `unitsOf` a text. Its fields tell of the last. */
export class AsciiWord {
  end = 0;
  /** The `hashWord` of the run, and of its stem. */
  hash = 0;
  stem = 0;
  hasDigit = false;

  read(units: Uint16Array, start: number): void {
    const isInWord = IN_ASCII_WORD;
    let hash = START;
    let inAll = -1;
    let end = start;
    for (let unit = units[end] as number; isInWord[unit] === 1; unit = units[++end] as number) {
      hash = Math.imul(hash ^ (unit | LOWER_CASE), PRIME);
      inAll &= unit;
    }
    this.end = end;
    this.hash = scramble(hash) | 0;
    // Every letter has the bit of 64.
    this.hasDigit = (inAll & 64) === 0;
    this.stem = lowerAt(units, end - 1) === S && end - start > 3 ? pluralStem(units, start, end) : this.hash;
  }
}
