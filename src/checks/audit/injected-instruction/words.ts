// The one pass over folded text, which finds the words that the cues are looked up by.
import { SHORT_TEXT, unitsOf } from "../../../notes/words/units.ts";

/** A word is looked up by its first letters, so that one with an ending is found too. */
export const KEY_LETTERS = 5;
export const KEYS = 0x10000;

/** Sources for a class of characters. Some scripts do not set words apart, so each of their characters is a word. */
export const LETTERS = String.raw`a-z0-9\u00c0-\u058f`;
export const UNSPACED = String.raw`\u0590-\u1fff\u3040-\ud7ff`;

const [NEITHER, LETTER, WORD] = [0, 1, 2];
/** The same two classes, as a table. */
const KINDS = new Uint8Array(KEYS)
  .fill(LETTER, 0x30, 0x3a)
  .fill(LETTER, 0x61, 0x7b)
  .fill(LETTER, 0xc0, 0x590)
  .fill(WORD, 0x590, 0x2000)
  .fill(WORD, 0x3040, 0xd800);

export interface Words {
  readonly count: number;
  readonly starts: Int32Array;
  /** A hash of each word's first letters. */
  readonly keys: Uint16Array;
}

function roomFor(words: number): Omit<Words, "count"> {
  return { starts: new Int32Array(words), keys: new Uint16Array(words) };
}

const shared = roomFor(SHORT_TEXT);

function extended(key: number, unit: number): number {
  return (key * 131 + unit) & (KEYS - 1);
}

/** Valid until the next call. */
export function wordsOf(text: string): Words {
  const { starts, keys } = text.length < SHORT_TEXT ? shared : roomFor(text.length);
  const kinds = KINDS;
  const units = unitsOf(text);
  let count = 0;
  for (let end = 0, { length } = text; end < length; ) {
    const start = end++;
    let key = units[start] as number;
    if (kinds[key] === NEITHER) continue;
    if (kinds[key] === LETTER) {
      for (let unit = units[end] as number; kinds[unit] === LETTER; unit = units[++end] as number)
        if (end - start < KEY_LETTERS) key = extended(key, unit);
    }
    starts[count] = start;
    keys[count++] = key;
  }
  return { count, starts, keys };
}

/** The key of the word that folded text starts with. */
export function keyOf(text: string): number {
  let key = text.charCodeAt(0);
  if (KINDS[key] === NEITHER) throw new Error(`"${text}" starts with no word`);
  if (KINDS[key] === LETTER)
    for (let i = 1; i < KEY_LETTERS && KINDS[text.charCodeAt(i)] === LETTER; i++)
      key = extended(key, text.charCodeAt(i));
  return key;
}
