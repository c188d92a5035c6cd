// Results that depend on some texts alone. An audit keeps them for the next, which then need not load a parser.
import { digest } from "./digest.ts";

/** Keeps JSON from one run to the next, by a digest. */
export interface JsonCache {
  lookup(key: string): string | undefined;
  add(key: string, json: string): void;
}

let current: JsonCache | undefined;

/** `cached` uses `cache` while `work` runs, which must be synchronous. Elsewhere it keeps nothing. */
export function usingCache<T>(cache: JsonCache | undefined, work: () => T): T {
  const outer = current;
  current = cache;
  try {
    return work();
  } finally {
    current = outer;
  }
}

const keyOf = (inputs: readonly string[]): string => digest(inputs.map((input) => `${input.length} ${input}`).join(""));

/**
 * `derive` gives plain JSON, and depends on `inputs` alone. Of a note, keep offsets and verdicts, but no words. Inputs
 * that `derive` may find to be out of date are given as a function, which is asked again before the result is kept.
 */
export function cached<T>(inputs: readonly string[] | (() => readonly string[]), derive: () => T): T {
  const cache = current;
  if (!cache) return derive();
  const key = (): string => keyOf(typeof inputs === "function" ? inputs() : inputs);
  const known = cache.lookup(key());
  if (known !== undefined) return (JSON.parse(known) as { value: T }).value;
  // The steps of one result need no entries of their own.
  const value = usingCache(undefined, derive);
  cache.add(key(), JSON.stringify({ value }));
  return value;
}
