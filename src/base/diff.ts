// The one diff, and the one writer of unified patches.
import { load } from "./lazy.ts";
import type { Span } from "./span.ts";

/** The items at `before` were replaced by those at `after`. Either may be empty. */
export interface Replacement {
  readonly before: Span;
  readonly after: Span;
}

/** The search is quadratic in the edits. Past this many, all between the common start and end counts as replaced. */
const MAX_EDITS = 5000;
export const CONTEXT_LINES = 3;

export function splitLines(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

/** Each line with its line feed, so that a last line that lacks one differs from one that has it. */
export function linesWithEnds(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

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

/** For each line of `after`, its index in `before`, or -1 if it is new. */
export function align(before: readonly string[], after: readonly string[]): number[] {
  // Most edits are of lines that only one side has. Leaving those out keeps a large rewrite under the limit.
  const [inBefore, inAfter] = [new Set(before), new Set(after)];
  const [old, now] = [before.filter((line) => inAfter.has(line)), after.filter((line) => inBefore.has(line))];
  const oldIndexes = before.flatMap((line, i) => (inAfter.has(line) ? i : []));
  const isKept = { before: old.map(() => true), after: now.map(() => true) };
  for (const change of replacements(old, now))
    for (const side of ["before", "after"] as const) isKept[side].fill(false, change[side].start, change[side].end);
  const kept = oldIndexes.filter((_, i) => isKept.before[i]);
  let [seen, taken] = [0, 0];
  return after.map((line) => (inBefore.has(line) && isKept.after[seen++] ? (kept[taken++] as number) : -1));
}

export interface PatchSide {
  /** What is compared. */
  readonly text: string;
  /** What is printed for the line at an index, without its line feed. This is where secrets are masked. */
  show(index: number): string;
}

export interface PatchOptions {
  readonly context?: number;
  /** Write a range of one line as "3,1", and not as "3". */
  readonly alwaysCount?: boolean;
}

/** The lines of a unified patch, without the two file headers. Empty if the texts are equal. */
export function patchLines(before: PatchSide, after: PatchSide, options: PatchOptions = {}): string[] {
  const { context = CONTEXT_LINES, alwaysCount = false } = options;
  const [oldLines, newLines] = [linesWithEnds(before.text), linesWithEnds(after.text)];
  const hunks: Replacement[][] = [];
  for (const change of replacements(oldLines, newLines)) {
    // Changes whose context would touch share a hunk.
    const previous = hunks.at(-1)?.at(-1);
    if (previous && change.before.start - previous.before.end <= 2 * context) hunks.at(-1)?.push(change);
    else hunks.push([change]);
  }
  const range = (start: number, end: number): string =>
    end - start === 1 && !alwaysCount ? `${end}` : `${end === start ? start : start + 1},${end - start}`;
  const patch: string[] = [];
  const write = (sign: " " | "-" | "+", { start, end }: Span): void => {
    const [side, lines] = sign === "+" ? [after, newLines] : [before, oldLines];
    for (let i = start; i < end; i++) {
      patch.push(sign + side.show(i));
      if (!lines[i]?.endsWith("\n")) patch.push("\\ No newline at end of file");
    }
  };
  for (const hunk of hunks) {
    const [first, last] = [hunk[0], hunk.at(-1)] as [Replacement, Replacement];
    const [lead, trail] = [Math.min(context, first.before.start), Math.min(context, oldLines.length - last.before.end)];
    const rangeOf = (side: keyof Replacement): string => range(first[side].start - lead, last[side].end + trail);
    patch.push(`@@ -${rangeOf("before")} +${rangeOf("after")} @@`);
    let next = first.before.start - lead;
    for (const change of hunk) {
      write(" ", { start: next, end: change.before.start });
      write("-", change.before);
      write("+", change.after);
      next = change.before.end;
    }
    write(" ", { start: next, end: next + trail });
  }
  return patch;
}
