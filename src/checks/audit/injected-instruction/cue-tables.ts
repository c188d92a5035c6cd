// The steps of the cues, turned round so that they can be looked up by word. All goes by number.
import { once } from "../../../base/lazy.ts";
import { cueSteps, type Step } from "./cue-steps.ts";
import { KEYS, type Words } from "./words.ts";

const STARTS_A_PAIR = 0x8000;

/** Many short lists in one array. The list `n` runs from `bounds[n]` to `bounds[n + 1]`. */
interface Lists {
  readonly bounds: Int32Array;
  readonly items: Uint16Array;
}

/** For each of `size` numbers, the places of the lists that hold it, in order. */
function inverted(lists: readonly (readonly number[])[], size: number): Lists {
  const bounds = new Int32Array(size + 1);
  for (const list of lists) for (const number of list) (bounds[number] as number)++;
  for (let number = 1; number <= size; number++) (bounds[number] as number) += bounds[number - 1] as number;
  const items = new Uint16Array(bounds[size] as number);
  for (let place = lists.length - 1; place >= 0; place--)
    for (const number of lists[place] as number[]) items[--(bounds[number] as number)] = place;
  return { bounds, items };
}

function joined(lists: readonly (readonly number[])[]): Lists {
  let end = 0;
  const bounds = Int32Array.from([[], ...lists], ({ length }) => {
    end += length;
    return end;
  });
  return { bounds, items: Uint16Array.from(lists.flat()) };
}

class CueTables {
  /** For each opening, the cues that it opens. */
  readonly cuesOf: Lists;
  /** For each opening, the choices that it is in, of those that a cue takes after its first word. */
  readonly choicesOf: Lists;
  /** For each choice, where the next of its words starts in the text that is being scanned. */
  readonly nextWords: Int32Array;
  /** For each cue, the choice and the reach of each step after the first. */
  readonly #stepsOf: Lists;
  readonly #byKey: Uint16Array = new Uint16Array(KEYS);
  readonly #byPair: Map<number, number> = new Map();

  constructor() {
    const { openings, choices, steps } = cueSteps();
    openings.forEach(({ 0: first, 1: second }, opening) => {
      if (first === undefined) return;
      this.#byKey[first] = (this.#byKey[first] as number) | (second === undefined ? opening : STARTS_A_PAIR);
      if (second !== undefined) this.#byPair.set((first << 16) | second, opening);
    });
    const later = steps.map((all) => all.slice(1));
    const taken = new Set(later.flat().map(({ 0: choice }) => choice));
    this.cuesOf = inverted(
      steps.map(({ 0: first }) => choices[(first as Step)[0]] as number[]),
      openings.length,
    );
    this.choicesOf = inverted(
      choices.map((members, choice) => (taken.has(choice) ? members : [])),
      openings.length,
    );
    this.#stepsOf = joined(later.map((all) => all.flat()));
    this.nextWords = new Int32Array(choices.length);
  }

  /** For each word that some cue has a use for: its offset, then its opening. */
  usefulWords({ count, starts, keys }: Words): number[] {
    const found: number[] = [];
    for (let word = 0; word < count; word++) {
      const key = keys[word] as number;
      let opening = this.#byKey[key] as number;
      if (opening >= STARTS_A_PAIR) {
        const pair = word + 1 < count ? this.#byPair.get((key << 16) | (keys[word + 1] as number)) : undefined;
        opening = pair ?? opening - STARTS_A_PAIR;
      }
      if (opening !== 0) found.push(starts[word] as number, opening);
    }
    return found;
  }

  /** Whether a word for each later step of the cue stands within reach of `start`. */
  laterWordsFollow(cue: number, start: number): boolean {
    const { bounds, items } = this.#stepsOf;
    for (let step = bounds[cue] as number; step < (bounds[cue + 1] as number); step += 2) {
      const choice = items[step] as number;
      const reach = items[step + 1] as number;
      if ((this.nextWords[choice] as number) - start > reach) return false;
    }
    return true;
  }
}

export const cueTables: () => CueTables = once(() => new CueTables());
