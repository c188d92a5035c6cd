// The steps of the cues, turned round so that they can be looked up by word. All goes by number.
import { once } from "../lazy.ts";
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

class CueTables {
  readonly steps: readonly (readonly Step[])[];
  /** For each opening, the cues that it opens. */
  readonly cuesOf: Lists;
  /** For each cue, the choices of its second step and of its last. */
  readonly seconds: Uint16Array;
  readonly lasts: Uint16Array;
  readonly #choices: readonly (readonly number[])[];
  readonly #choicesOf: Lists;
  readonly #byKey: Uint16Array = new Uint16Array(KEYS);
  readonly #byPair: Map<number, number> = new Map();
  readonly #members: (Uint8Array | undefined)[];
  readonly #seenOpenings: Uint8Array;
  readonly #seenChoices: Uint8Array;

  constructor() {
    const { openings, choices, steps } = cueSteps();
    openings.forEach(({ 0: first, 1: second }, opening) => {
      if (first === undefined) return;
      this.#byKey[first] = (this.#byKey[first] as number) | (second === undefined ? opening : STARTS_A_PAIR);
      if (second !== undefined) this.#byPair.set((first << 16) | second, opening);
    });
    const choicesAt = (step: number): number[] => steps.map((all) => (all.at(step) ?? (all[0] as Step))[0]);
    this.steps = steps;
    this.cuesOf = inverted(
      choicesAt(0).map((choice) => choices[choice] as number[]),
      openings.length,
    );
    this.seconds = Uint16Array.from(choicesAt(1));
    this.lasts = Uint16Array.from(choicesAt(-1));
    this.#choices = choices;
    this.#choicesOf = inverted(choices, openings.length);
    this.#members = choices.map(() => undefined);
    this.#seenOpenings = new Uint8Array(openings.length);
    this.#seenChoices = new Uint8Array(choices.length);
  }

  /** For each opening, 1 if it is in the choice. */
  membersOf(choice: number): Uint8Array {
    let members = this.#members[choice];
    if (!members) {
      members = new Uint8Array(this.#seenOpenings.length);
      for (const opening of this.#choices[choice] as number[]) members[opening] = 1;
      this.#members[choice] = members;
    }
    return members;
  }

  /** For each choice, 1 if one of the useful words is in it. Valid until the next call. */
  choicesIn(useful: readonly number[]): Uint8Array {
    const { bounds, items } = this.#choicesOf;
    const openings = this.#seenOpenings.fill(0);
    const choices = this.#seenChoices.fill(0);
    for (let i = 1; i < useful.length; i += 2) {
      const opening = useful[i] as number;
      if (openings[opening] === 1) continue;
      openings[opening] = 1;
      for (let at = bounds[opening] as number; at < (bounds[opening + 1] as number); at++)
        choices[items[at] as number] = 1;
    }
    return choices;
  }

  /** For each word that some cue has a use for: its offset, then its opening. */
  usefulWords({ count, starts, keys }: Words): number[] {
    const found: number[] = [];
    for (let word = 0; word < count; word++) {
      const key = keys[word] as number;
      let opening = this.#byKey[key] as number;
      if (opening >= STARTS_A_PAIR)
        opening = this.#byPair.get((key << 16) | (keys[word + 1] ?? 0)) ?? opening - STARTS_A_PAIR;
      if (opening !== 0) found.push(starts[word] as number, opening);
    }
    return found;
  }
}

export const cueTables: () => CueTables = once(() => new CueTables());
