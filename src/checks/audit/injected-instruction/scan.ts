import { once } from "../../../base/lazy.ts";
import { type Span, spanOfMatch } from "../../../base/span.ts";
import { cueSteps, type Step } from "./cue-steps.ts";
import { compile } from "./phrase.ts";
import { CUES, type Cue } from "./signals/all.ts";
import { forEachKey, KEYS } from "./words.ts";

/** A cue, and where in the folded text it was seen. */
export interface Hit extends Span {
  readonly cue: Cue;
}

const NOWHERE = 2 ** 30 - 1;
const STARTS_A_PAIR = 0x8000;

/** Inverted index of the cues: word → opening → the cues and later steps that it starts. */
const cueIndex = once(() => {
  const { openings, choices, steps } = cueSteps();
  const [cuesOf, choicesOf] = [openings.map((): number[] => []), openings.map((): number[] => [])];
  const laterChoices = new Set<number>();
  for (let cue = steps.length - 1; cue >= 0; cue--) {
    const [first, ...later] = steps[cue] as [Step, ...Step[]];
    for (const opening of choices[first[0]] ?? []) cuesOf[opening]?.push(cue);
    for (const { 0: choice } of later) laterChoices.add(choice);
  }
  for (const choice of laterChoices) for (const opening of choices[choice] ?? []) choicesOf[opening]?.push(choice);
  const [byKey, byPair] = [new Uint16Array(KEYS), new Map<number, number>()];
  openings.forEach(({ 0: first, 1: second }, opening) => {
    if (first === undefined) return;
    (byKey[first] as number) |= second === undefined ? opening : STARTS_A_PAIR;
    if (second !== undefined) byPair.set((first << 16) | second, opening);
  });
  // The choice and reach of every later step, one cue after another. Nested arrays are slower to read.
  const [laterSteps, firstStep] = [[] as number[], [0]];
  for (const all of steps) firstStep.push(laterSteps.push(...all.slice(1).flat()));
  // For each choice, the offset of the first of its words after the one that is being read.
  const nextStart = new Int32Array(choices.length);
  return { byKey, byPair, cuesOf, choicesOf, laterSteps, firstStep, nextStart };
});

/** For each word that some cue has a use for: its offset, then its opening. */
function openingsIn(text: string): number[] {
  const { byKey, byPair } = cueIndex();
  const found: number[] = [];
  let firstOfPair = -1;
  forEachKey(text, (key, start) => {
    const pair = firstOfPair < 0 ? undefined : byPair.get((firstOfPair << 16) | key);
    if (pair !== undefined) found[found.length - 1] = pair;
    const entry = byKey[key] as number;
    firstOfPair = entry & STARTS_A_PAIR ? key : -1;
    if (entry !== 0) found.push(start, entry & ~STARTS_A_PAIR);
  });
  return found;
}

const patterns: (RegExp | undefined)[] = CUES.map(() => undefined);

function hitAt(text: string, start: number, number: number): Hit | undefined {
  const cue = CUES[number] as Cue;
  patterns[number] ??= compile(cue.phrase);
  const pattern = patterns[number];
  pattern.lastIndex = start;
  return pattern.test(text) ? { cue, start, end: pattern.lastIndex } : undefined;
}

/**
 * The cues in a text, in order. A phrase is compiled and tried only at a word that can open it,
 * and where each of its other words follows within reach. So the words are read from the last one back.
 */
export function scan(text: string): Hit[] {
  const { cuesOf, choicesOf, laterSteps, firstStep, nextStart } = cueIndex();
  const openings = openingsIn(text);
  const hits: Hit[] = [];
  nextStart.fill(NOWHERE);
  for (let i = openings.length - 2; i >= 0; i -= 2) {
    const start = openings[i] as number;
    const opening = openings[i + 1] as number;
    const cues = cuesOf[opening] as number[];
    for (let n = 0; n < cues.length; n++) {
      const cue = cues[n] as number;
      let step = firstStep[cue] as number;
      const last = firstStep[cue + 1] as number;
      while (
        step < last &&
        (nextStart[laterSteps[step] as number] as number) - start <= (laterSteps[step + 1] as number)
      )
        step += 2;
      const hit = step === last && hitAt(text, start, cue);
      if (hit) hits.push(hit);
    }
    const choices = choicesOf[opening] as number[];
    for (let n = 0; n < choices.length; n++) nextStart[choices[n] as number] = start;
  }
  return hits.reverse();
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
