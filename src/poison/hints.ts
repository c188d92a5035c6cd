// Some signs of a disguise are slow to search for, and show in the words that have been found anyway.
import { once } from "../lazy.ts";
import { codeAt } from "../text/code-at.ts";
import { KEYS, keyOf, type Words } from "./words.ts";

export const HINT = { spacing: 1, rot13: 2, reversal: 4, misspelling: 8 } as const;

const OPENINGS = [
  [HINT.rot13, "gur lbh lbhe nyy naq vafge"],
  [HINT.reversal, "eht ruoy uoy lla snoit"],
  [HINT.misspelling, "forge previ disre disrg direg dirga"],
] as const;
const LIKE_IGNORE = /(?<=[gno][gno]re|i[gnor]{4}e)/y;
const [E, G, N, O, R] = Buffer.from("egnor");
/** Of five spaced letters, the outer two may touch a digit. */
const SPACED_LETTERS = 3;

const byKey = once(() => {
  const hints = new Uint8Array(KEYS);
  for (const [hint, words] of OPENINGS)
    for (const key of words.split(" ").map(keyOf)) hints[key] = (hints[key] as number) | hint;
  return hints;
});

/** The bits of `HINT` for the disguises that the text may hold. */
export function hintsIn({ text, count, starts, ends, keys }: Words): number {
  const table = byKey();
  let hints = 0;
  for (let word = 0, singles = 0; word < count; word++) {
    const end = ends[word] as number;
    const length = end - (starts[word] as number);
    hints |= table[keys[word] as number] as number;
    singles = length === 1 ? singles + 1 : 0;
    if (singles === SPACED_LETTERS) hints |= HINT.spacing;
    if (length < 4 || codeAt(text, end - 1) !== E) continue;
    const inner = codeAt(text, end - 3);
    LIKE_IGNORE.lastIndex = end;
    if ((inner === G || inner === N || inner === O || inner === R) && LIKE_IGNORE.test(text)) hints |= HINT.misspelling;
  }
  return hints;
}
