// Splits folded text into words as the cues' patterns do, which is not quite as the word scanner does.
import { unitsOf } from "../../../notes/words/units.ts";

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

/** Calls `visit` with each word's offset and key, which is a hash of its first letters. */
export function forEachKey(text: string, visit: (key: number, start: number) => void): void {
  const kinds = KINDS;
  const units = unitsOf(text);
  for (let end = 0, { length } = text; end < length; ) {
    const start = end++;
    let key = units[start] as number;
    if (kinds[key] === NEITHER) continue;
    if (kinds[key] === LETTER) {
      for (let unit = units[end] as number; kinds[unit] === LETTER; unit = units[++end] as number)
        if (end - start < KEY_LETTERS) key = (key * 131 + unit) & (KEYS - 1);
    }
    visit(key, start);
  }
}

/** The key of the word that folded text starts with. */
export function keyOf(text: string): number {
  const keys: number[] = [];
  forEachKey(text, (key, start) => start === 0 && keys.push(key));
  if (keys[0] === undefined) throw new Error(`"${text}" starts with no word`);
  return keys[0];
}
