// The words that a text must have close together before a cue's pattern is worth compiling and trying.
import { requiredElements } from "./phrase.ts";
import { CUES } from "./signals/all.ts";
import { KEY_LETTERS, keyOf, LETTERS } from "./words.ts";

/** Set by the build to what `cueSteps` gives, as JSON. Working that out takes longer than checking a note. */
declare const CUE_STEPS: string | undefined;

/** One of the words of `choice` must start at most `reach` characters after the cue does. */
export type Step = readonly [choice: number, reach: number];

/** An opening or a choice is referred to by its index. */
export interface CueSteps {
  /** The key of a word, or the keys of two words in a row. Opening 0 is empty, and stands for any other word. */
  readonly openings: readonly (readonly number[])[];
  /** The openings of the alternatives in `a|b|c`. */
  readonly choices: readonly (readonly number[])[];
  /** For each cue, from its first word on. */
  readonly steps: readonly (readonly Step[])[];
}

const SHORT_STEM = new RegExp(`^[${LETTERS}]{1,${KEY_LETTERS - 1}}\\*`);
const SHORT_WORD = new RegExp(`^[${LETTERS}]{1,${KEY_LETTERS - 1}}$`);

/** The parts of `a_b_c` may also be written as one word. A short stem has no key, since its ending would be in it. */
function firstKeys(parts: readonly string[]): (number | undefined)[] {
  const words = parts.map((_, last) => parts.slice(0, last + 1).join(""));
  return words.map((word) => (SHORT_STEM.test(word) ? undefined : keyOf(word)));
}

/** A short first word, as in `at_once`, is too common to look up alone. */
function openingsOf(words: string): (number | undefined)[][] {
  const parts = words.split("_");
  const [alone, ...joined] = firstKeys(parts);
  const seconds = SHORT_WORD.test(parts[0] as string) ? firstKeys(parts.slice(1)) : [];
  const isPair = seconds.length > 0 && !seconds.includes(undefined);
  return [...(isPair ? seconds.map((second) => [alone, second]) : [[alone]]), ...joined.map((key) => [key])];
}

function numbered<T>(): { all: T[]; numberOf(item: T): number } {
  const [all, numbers] = [[] as T[], new Map<string, number>()];
  function numberOf(item: T): number {
    if (!numbers.has(String(item))) numbers.set(String(item), all.push(item) - 1);
    return numbers.get(String(item)) as number;
  }
  return { all, numberOf };
}

export function cueSteps(): CueSteps {
  if (typeof CUE_STEPS === "string") return JSON.parse(CUE_STEPS);
  const [openings, choices] = [numbered<number[]>(), numbered<number[]>()];
  openings.numberOf([]);
  const steps = CUES.map(({ phrase }) => {
    const found: Step[] = [];
    let reach = 0;
    for (const { words, after } of requiredElements(phrase)) {
      const keys = words.flatMap(openingsOf);
      reach += after;
      if (!keys.flat().includes(undefined)) {
        found.push([choices.numberOf([...new Set((keys as number[][]).map(openings.numberOf))]), reach]);
      } else if (found.length === 0) throw new Error(`"${phrase}" opens with a stem that is too short to look up`);
    }
    return found;
  });
  // A word is given the number of its pair, if it starts one, and must still count wherever it does alone.
  for (const choice of choices.all) {
    const alone = new Set(choice.map((number) => String(openings.all[number])));
    for (const [number, [first, second]] of openings.all.entries())
      if (second !== undefined && alone.has(String(first)) && !choice.includes(number)) choice.push(number);
  }
  return { openings: openings.all, choices: choices.all, steps };
}
