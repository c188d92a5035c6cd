import { load } from "./lazy.ts";
import type { Span } from "./span.ts";

/** The items at `before` were replaced by those at `after`. Either may be empty. */
export interface Replacement {
  readonly before: Span;
  readonly after: Span;
}

/** The search is quadratic in the edits. Past this many, all between the common start and end counts as replaced. */
const MAX_EDITS = 5000;

/** What turns one list of lines, or of words, into another. */
export function replacements(before: readonly string[], after: readonly string[]): Replacement[] {
  let [start, beforeEnd, afterEnd] = [0, before.length, after.length];
  while (start < beforeEnd && start < afterEnd && before[start] === after[start]) start++;
  while (beforeEnd > start && afterEnd > start && before[beforeEnd - 1] === after[afterEnd - 1]) {
    beforeEnd--;
    afterEnd--;
  }
  if (start === beforeEnd && start === afterEnd) return [];
  const whole = [{ before: { start, end: beforeEnd }, after: { start, end: afterEnd } }];
  if (Math.min(beforeEnd, afterEnd) === start || Math.max(beforeEnd, afterEnd) === start + 1) return whole;
  const { diffArrays } = load<typeof import("diff")>("diff");
  const runs = diffArrays(before.slice(start, beforeEnd), after.slice(start, afterEnd), { maxEditLength: MAX_EDITS });
  if (!runs) return whole;
  const found: Replacement[] = [];
  let [i, j] = [start, start];
  for (const { added, removed, count } of runs) {
    // A removal and the addition that follows it are one replacement.
    const begun = (added || removed) && found.at(-1)?.before.end === i ? found.pop() : undefined;
    const [beforeStart, afterStart] = [begun?.before.start ?? i, begun?.after.start ?? j];
    if (!added) i += count;
    if (!removed) j += count;
    if (added || removed) found.push({ before: { start: beforeStart, end: i }, after: { start: afterStart, end: j } });
  }
  return found;
}
