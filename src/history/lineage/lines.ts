import { decode } from "../../base/fs/decode.ts";
import { load, once } from "../../base/lazy.ts";
import { isMarkdown } from "../../base/paths.ts";
import type { Revision } from "./revision.ts";

/** Past this many edits, a diff takes seconds, and says no more than that the text was rewritten. */
const MAX_EDITS = 2_000;

export const diff: () => typeof import("diff") = once(() => load<typeof import("diff")>("diff"));

export function splitLines(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

/** Undefined for a symlink, a binary file, and content that is not here. */
export function textOf(revision: Pick<Revision, "isDeletion" | "kind" | "path" | "bytes">): string | undefined {
  if (revision.isDeletion) return "";
  const bytes = revision.kind === "link" ? undefined : revision.bytes();
  const text = bytes && decode(bytes);
  return text?.includes("\0") && !isMarkdown(revision.path ?? "") ? undefined : text;
}

/** A blank line, a rule or a fence says nothing by itself. */
export function isFiller(text: string): boolean {
  return /^[ \t\-=*_#>|`~:]*$/.test(text);
}

/** The share of their words that two lines have in common. */
export function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((text) => new Set(text.toLowerCase().match(/\p{Lo}|[\p{L}\p{N}]+/gu))) as [
    Set<string>,
    Set<string>,
  ];
  return (2 * [...first].filter((word) => second.has(word)).length) / (first.size + second.size || 1);
}

/** For each item of `after`, its index in `before`, or -1 if it is new there. */
export function align<T>(before: readonly T[], after: readonly T[]): number[] {
  const found = after.map(() => -1);
  // The diff is quadratic in the edits, and most are of lines that only one side has.
  const shared = (items: readonly T[], others: ReadonlySet<T>): number[] =>
    items.flatMap((item, i) => (others.has(item) ? i : []));
  const [old, now] = [shared(before, new Set(after)), shared(after, new Set(before))];
  const comparator = (i: number, j: number): boolean => before[i] === after[j];
  let [i, j] = [0, 0];
  for (const { added, removed, count } of diff().diffArrays(old, now, { comparator, maxEditLength: MAX_EDITS }) ?? []) {
    for (let k = 0; k < count && !added && !removed; k++) found[now[j + k] as number] = old[i + k] as number;
    if (!added) i += count;
    if (!removed) j += count;
  }
  return found;
}
