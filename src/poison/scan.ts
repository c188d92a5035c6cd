import { once } from "../lazy.ts";
import { codeAt } from "../text/code-at.ts";
import { type Span, spanOfMatch } from "../text/span.ts";
import { cueKeys, extend, KEY_LETTERS, SLOTS } from "./cue-keys.ts";
import { compile, UNSPACED } from "./phrase.ts";
import { CUES, type Cue } from "./signals/all.ts";

/** A cue, and where in the folded text it was seen. */
export interface Hit extends Span {
  readonly cue: Cue;
}

/** The cues, by number, that a word opens, and those that it is the landmark of. */
interface Uses {
  readonly opens: number[];
  readonly marks: number[];
}

/** No phrase is longer. */
const REACH = 400;
const NOWHERE = 2 ** 30 - 1;

const LETTERS = new Uint8Array(UNSPACED).fill(1, 0x30, 0x3a).fill(1, 0x61, 0x7b).fill(1, 0xc0);

const tables = once(() => {
  const slots = new Uint16Array(SLOTS + 1);
  const uses: Uses[] = [{ opens: [], marks: [] }];
  const usesOf = (key: number): Uses => {
    slots[key] ||= uses.push({ opens: [], marks: [] }) - 1;
    return uses[slots[key] as number] as Uses;
  };
  const keys = cueKeys();
  const patterns = keys.map(([opening, landmark], number) => {
    for (const key of opening) usesOf(key).opens.push(number);
    for (const key of landmark ?? []) usesOf(key).marks.push(number);
    return once(() => compile((CUES[number] as Cue).phrase));
  });
  // Where each cue's landmark stands before any is seen. A cue that has none always has it within reach.
  const unseen = Int32Array.from(keys, ([, landmark]) => (landmark ? NOWHERE : 0));
  return { slots, uses, patterns, unseen, nextLandmark: unseen.slice() };
});

/** For each word that some cue has a use for: its offset, then its place in `uses`. */
function usefulWords(text: string, slots: Uint16Array): number[] {
  const found: number[] = [];
  const { length } = text;
  for (let end = 0; end < length; ) {
    const start = end++;
    let key = codeAt(text, start);
    if (key < UNSPACED) {
      if (LETTERS[key] === 0) continue;
      for (; end < length; end++) {
        const code = codeAt(text, end);
        if (code >= UNSPACED || LETTERS[code] === 0) break;
        if (end - start < KEY_LETTERS) key = extend(key, code);
      }
    }
    const slot = slots[key] as number;
    if (slot !== 0) found.push(start, slot);
  }
  return found;
}

/** One pass over folded text. A phrase is tried only at a word that can open it, and with its landmark soon after. */
export function scan(text: string): Hit[] {
  const { slots, uses, patterns, unseen, nextLandmark } = tables();
  const words = usefulWords(text, slots);
  nextLandmark.set(unseen);
  const hits: Hit[] = [];
  for (let i = words.length - 2; i >= 0; i -= 2) {
    const start = words[i] as number;
    const { opens, marks } = uses[words[i + 1] as number] as Uses;
    for (const number of opens) {
      if ((nextLandmark[number] as number) - start > REACH) continue;
      const regExp = (patterns[number] as () => RegExp)();
      regExp.lastIndex = start;
      if (regExp.test(text)) hits.push({ cue: CUES[number] as Cue, start, end: regExp.lastIndex });
    }
    for (const number of marks) nextLandmark[number] = start;
  }
  return hits.sort((a, b) => a.start - b.start);
}

const squashedMatchers = once(() =>
  CUES.filter(({ weight }) => weight >= 3).map((cue) => ({ cue, pattern: compile(cue.phrase, true) })),
);

/** The strong cues, in text whose words run together. */
export function scanSquashed(text: string): Hit[] {
  return squashedMatchers().flatMap(({ cue, pattern }) =>
    [...text.matchAll(pattern)].map((match) => ({ cue, ...spanOfMatch(match) })),
  );
}
