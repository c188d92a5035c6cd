import { once } from "../../../base/lazy.ts";
import { type Span, spanOfMatch } from "../../../base/span.ts";
import { cueTables } from "./cue-tables.ts";
import { compile } from "./phrase.ts";
import { CUES, type Cue } from "./signals/all.ts";
import { wordsOf } from "./words.ts";

/** A cue, and where in the folded text it was seen. */
export interface Hit extends Span {
  readonly cue: Cue;
}

const NOWHERE = 2 ** 30 - 1;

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
  const tables = cueTables();
  const useful = tables.usefulWords(wordsOf(text));
  const { cuesOf, choicesOf } = tables;
  const next = tables.nextWords.fill(NOWHERE);
  const hits: Hit[] = [];
  for (let i = useful.length - 2; i >= 0; i -= 2) {
    const start = useful[i] as number;
    const opening = useful[i + 1] as number;
    for (let at = cuesOf.bounds[opening + 1] as number; at > (cuesOf.bounds[opening] as number); ) {
      const cue = cuesOf.items[--at] as number;
      const hit = tables.laterWordsFollow(cue, start) && (CUES[cue] as Cue).weight >= least && hitAt(text, start, cue);
      if (hit) hits.push(hit);
    }
    for (let at = choicesOf.bounds[opening] as number; at < (choicesOf.bounds[opening + 1] as number); at++)
      next[choicesOf.items[at] as number] = start;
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
