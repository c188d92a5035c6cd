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

/** Inverted index: word → opening → the cues that it opens, and the later steps that it can be. */
const index = once(() => {
  const { openings, choices, steps } = cueSteps();
  const [byKey, byPair] = [new Uint16Array(KEYS), new Map<number, number>()];
  openings.forEach(({ 0: first, 1: second }, opening) => {
    if (first === undefined) return;
    (byKey[first] as number) |= second === undefined ? opening : STARTS_A_PAIR;
    if (second !== undefined) byPair.set((first << 16) | second, opening);
  });
  const [cuesOf, choicesOf] = [openings.map((): number[] => []), openings.map((): number[] => [])];
  for (let cue = steps.length - 1; cue >= 0; cue--)
    for (const opening of choices[steps[cue]?.[0]?.[0] as number] ?? []) cuesOf[opening]?.push(cue);
  const laterSteps = steps.map((all) => all.slice(1));
  for (const choice of new Set(laterSteps.flat().map(({ 0: choice }) => choice)))
    for (const opening of choices[choice] ?? []) choicesOf[opening]?.push(choice);
  return { byKey, byPair, cuesOf, choicesOf, laterSteps, nextStart: new Int32Array(choices.length) };
});

/** For each word that some cue has a use for: its offset, then its opening. */
function openingsIn(text: string): number[] {
  const { byKey, byPair } = index();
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

/** `nextStart` has, for each choice, the offset of the first of its words after `start`. */
function areInReach(steps: readonly Step[], nextStart: Int32Array, start: number): boolean {
  for (const { 0: choice, 1: reach } of steps) if ((nextStart[choice] as number) - start > reach) return false;
  return true;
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
 * The cues of at least the weight `least`, in order. A phrase is compiled and tried only at a word that can open it,
 * and where each of its other words follows within reach. So the words are read from the last one back.
 */
export function scan(text: string, least = 0): Hit[] {
  const { cuesOf, choicesOf, laterSteps, nextStart } = index();
  const openings = openingsIn(text);
  const hits: Hit[] = [];
  nextStart.fill(NOWHERE);
  for (let i = openings.length - 2; i >= 0; i -= 2) {
    const start = openings[i] as number;
    const opening = openings[i + 1] as number;
    for (const cue of cuesOf[opening] as number[]) {
      if ((CUES[cue] as Cue).weight < least || !areInReach(laterSteps[cue] as Step[], nextStart, start)) continue;
      const hit = hitAt(text, start, cue);
      if (hit) hits.push(hit);
    }
    for (const choice of choicesOf[opening] as number[]) nextStart[choice] = start;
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
