// Which lines an edit added, removed or changed. A line that only moved is none of these.

import { replacements } from "../../base/diff.ts";
import { addTo } from "../../base/group.ts";
import { tokensOf } from "../../notes/words/tokens.ts";
import { IS } from "../../notes/words/vocabulary.ts";

/** The index of the line in each version; a changed line has both. */
export interface LineEdit {
  readonly before: number | undefined;
  readonly after: number | undefined;
}

/** In a larger edit, a line is compared only with those near its own place. */
const MAX_COMPARISONS = 100_000;

function termsOf(line: string): Set<number | string> {
  const terms = new Set<number | string>();
  for (const { stem, classes } of tokensOf(line)) {
    if (classes & (IS.filler | IS.negation)) continue;
    terms.add(stem);
    // Two lines that hold different numbers are still alike in holding one.
    if (classes & IS.number) terms.add("number");
  }
  return terms;
}

/** From 0 to 1, where 0 is too unlike to be one line edited. */
function likeness(a: ReadonlySet<unknown>, b: ReadonlySet<unknown>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  if (shared === 1 && a.has("number") && b.has("number")) return 0;
  const isAlike = shared > 0 && 2 * shared >= Math.min(a.size, b.size) && 4 * shared >= Math.max(a.size, b.size);
  return isAlike ? (2 * shared) / (a.size + b.size) : 0;
}

/** For each added line that is a removed one edited, the place of that in `removed`. The most alike are paired first. */
function pairs(removed: readonly string[], added: readonly string[]): Map<number, number> {
  const paired = new Map<number, number>();
  if (removed.length === 0 || added.length === 0) return paired;
  const addedTerms = added.map(termsOf);
  const reach = Math.ceil(MAX_COMPARISONS / removed.length);
  const candidates: { score: number; i: number; j: number }[] = [];
  for (const [i, line] of removed.entries()) {
    const [terms, near] = [termsOf(line), Math.floor((i * added.length) / removed.length)];
    for (let j = Math.max(0, near - reach); j < Math.min(added.length, near + reach + 1); j++) {
      const score = likeness(terms, addedTerms[j] as Set<unknown>);
      if (score > 0) candidates.push({ score, i, j });
    }
  }
  const taken = new Set<number>();
  for (const { i, j } of candidates.sort((a, b) => b.score - a.score)) {
    if (taken.has(i) || paired.has(j)) continue;
    taken.add(i);
    paired.set(j, i);
  }
  return paired;
}

/** Removed lines come first, then the others in their order. Blank lines and indentation do not count. */
export function lineEdits(beforeLines: readonly string[], afterLines: readonly string[]): LineEdit[] {
  const [before, after] = [beforeLines.map((line) => line.trim()), afterLines.map((line) => line.trim())];
  const changes = replacements(before, after);
  const gone = new Map<string | undefined, number[]>();
  for (const { before: span } of changes)
    for (let i = span.start; i < span.end; i++) if (before[i]) addTo(gone, before[i], i);
  const added: number[] = [];
  for (const { after: span } of changes)
    for (let i = span.start; i < span.end; i++) if (after[i] && gone.get(after[i])?.pop() === undefined) added.push(i);
  const removed = [...gone.values()].flat().sort((a, b) => a - b);
  const paired = pairs(
    removed.map((i) => before[i] as string),
    added.map((i) => after[i] as string),
  );
  const edited = new Set(paired.values());
  return [
    ...removed.filter((_, i) => !edited.has(i)).map((line) => ({ before: line, after: undefined })),
    ...added.map((line, j) => ({ before: removed[paired.get(j) ?? -1], after: line })),
  ];
}
