// A search with a pattern stops at every word of a text. Many patterns can share one list of where the words start.
import { once } from "../../base/lazy.ts";
import { type Fact, memo } from "../note.ts";
import { unitsOf } from "./units.ts";

/** A word's key has this many bits for each of its first three characters. */
const BITS = 5;
const KEYS = 1 << (3 * BITS);
/** A letter's place in the alphabet, 27 for the rest of `\w`, and otherwise 0. */
const CODES = new Uint8Array(0x10000).fill(27, 48, 58).fill(27, 95, 96);
for (let letter = 1; letter <= 26; letter++) CODES[64 + letter] = CODES[96 + letter] = letter;

/** Where each run of `\w` in a text starts, and its key. */
export interface WordStarts {
  readonly text: string;
  readonly offsets: Int32Array;
  readonly keys: Int32Array;
}

const scratch = new Int32Array(1 << 14);

export function wordStarts(text: string): WordStarts {
  const [codes, units, { length }] = [CODES, unitsOf(text), text];
  const found = length < scratch.length ? scratch : new Int32Array(length + 1);
  let count = 0;
  // No branch depends on the text, since the processor cannot guess where a word ends.
  for (let at = 0, wasInWord = 0; at < length; at++) {
    const isInWord = ((codes[units[at] as number] as number) + 31) >> BITS;
    found[count] = at;
    count += isInWord & ~wasInWord;
    wasInWord = isInWord;
  }
  for (let i = 0; i < count; i++) {
    const at = found[i] as number;
    let key = 0;
    for (let n = 0; n < 3; n++) key = (key << BITS) | (codes[units[Math.min(at + n, length)] as number] as number);
    found[count + i] = key;
  }
  const both = found.slice(0, 2 * count);
  return { text, offsets: both.subarray(0, count), keys: both.subarray(count) };
}

export const noteWords: Fact<WordStarts> = memo(({ text }) => wordStarts(text));

/** A plain word, or a group of alternatives, that no quantifier follows. */
const OPENING = /^\(\?:([^()]+)\)(?![?*{])|^\w/;

/** The letters that a match of `source` may start with. */
function openingsOf(source: string): string[] {
  const opening = OPENING.exec(source);
  const words = (opening?.[1]?.split("|") ?? [source]).map((branch) => /^\w{1,3}(?![?*{])/.exec(branch)?.[0]);
  if (!opening || words.includes(undefined)) throw new Error(`/${source}/ does not open with a word`);
  return words as string[];
}

export class WordPattern {
  /** The same, as one ordinary pattern. */
  readonly source: string;
  readonly #compiled: () => { readonly pattern: RegExp; readonly opens: Int32Array };

  /**
   * Matches any of the `branches` at the start of a word, between `before` and `after`. Each opens with plain letters,
   * or with a group whose alternatives do, and has no `|` outside a group. `before` may only look around.
   */
  constructor(branches: readonly string[], { before = "", after = "" } = {}) {
    this.source = String.raw`\b${before}(?:${branches.join("|")})${after}`;
    this.#compiled = once(() => {
      // One bit for each key, so that the table stays in the processor's nearest cache.
      const opens = new Int32Array(KEYS >> 5);
      for (const letters of branches.flatMap(openingsOf)) {
        const first = wordStarts(letters).keys[0] as number;
        const end = first + (KEYS >> (letters.length * BITS));
        for (let key = first; key < end; key++) (opens[key >> 5] as number) |= 1 << key;
      }
      return { pattern: new RegExp(this.source, "y"), opens };
    });
  }

  test(words: WordStarts): boolean {
    return this.matches(words, 1).length > 0;
  }

  /** The first `most` matches. */
  matches({ text, offsets, keys }: WordStarts, most = Number.POSITIVE_INFINITY): RegExpExecArray[] {
    const { pattern, opens } = this.#compiled();
    const matches: RegExpExecArray[] = [];
    for (let i = 0, end = 0, { length } = keys; i < length; i++) {
      const key = keys[i] as number;
      if (((opens[key >> 5] as number) & (1 << key)) === 0 || (offsets[i] as number) < end) continue;
      pattern.lastIndex = offsets[i] as number;
      const match = pattern.exec(text);
      if (!match) continue;
      if (matches.push(match) === most) break;
      end = pattern.lastIndex;
    }
    return matches;
  }
}
