import { once } from "../lazy.ts";
import { type Span, spanOfMatch } from "../text/span.ts";
import type { Step } from "./cue-steps.ts";
import { cueTables } from "./cue-tables.ts";
import { compile } from "./phrase.ts";
import { CUES, type Cue } from "./signals/all.ts";
import type { Words } from "./words.ts";

/** A cue, and where in the folded text it was seen. */
export interface Hit extends Span {
  readonly cue: Cue;
}

type Tables = ReturnType<typeof cueTables>;

const patterns: (RegExp | undefined)[] = CUES.map(() => undefined);

/** Whether the useful words after the one at `from` may take the later steps of a cue. */
function mayFollow(tables: Tables, cue: number, useful: readonly number[], from: number): boolean {
  const steps = tables.steps[cue] as Step[];
  // The earliest word that can take a step, and where the latest starts.
  let first = from;
  let last = useful[from] as number;
  for (let step = 1; step < steps.length; step++) {
    const { 0: choice, 1: reach } = steps[step] as Step;
    const members = tables.membersOf(choice);
    const limit = last + reach;
    let next = first + 2;
    for (first = -1; next < useful.length && (useful[next] as number) <= limit; next += 2) {
      if (members[useful[next + 1] as number] === 0) continue;
      if (first < 0) first = next;
      last = useful[next] as number;
    }
    if (first < 0) return false;
  }
  return true;
}

/**
 * The cues of at least the weight `least`, in order. A phrase is compiled and tried only at a word that can open it,
 * and where its other words follow.
 */
export function scan(words: Words, least = 0): Hit[] {
  const tables = cueTables();
  const useful = tables.usefulWords(words);
  const seen = tables.choicesIn(useful);
  const { cuesOf, seconds, lasts } = tables;
  const { bounds, items } = cuesOf;
  const hits: Hit[] = [];
  for (let i = 0; i < useful.length; i += 2) {
    const opening = useful[i + 1] as number;
    for (let at = bounds[opening] as number; at < (bounds[opening + 1] as number); at++) {
      const number = items[at] as number;
      if (seen[seconds[number] as number] === 0 || seen[lasts[number] as number] === 0) continue;
      const cue = CUES[number] as Cue;
      if (cue.weight < least || !mayFollow(tables, number, useful, i)) continue;
      const start = useful[i] as number;
      patterns[number] ??= compile(cue.phrase);
      const pattern = patterns[number];
      pattern.lastIndex = start;
      if (pattern.test(words.text)) hits.push({ cue, start, end: pattern.lastIndex });
    }
  }
  return hits;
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
