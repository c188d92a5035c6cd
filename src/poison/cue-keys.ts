// The numbers by which the words of the cues are looked up.
import { firstWords, UNSPACED } from "./phrase.ts";
import { CUES } from "./signals/all.ts";

/** Set by the build to what `cueKeys` gives, as JSON. Working that out takes longer than checking a note. */
declare const CUE_KEYS: string | undefined;

/** A word is looked up by its first letters, so that one with an ending is found too. */
export const KEY_LETTERS = 5;
export const SLOTS = 0xffff;

export function extend(key: number, code: number): number {
  return (key * 131 + code) & SLOTS;
}

function keyOf(word: string): number {
  const letters = word.charCodeAt(0) >= UNSPACED ? word.charAt(0) : word.slice(0, KEY_LETTERS);
  if (letters.includes("*")) throw new Error(`the stem ${word} is too short to look up`);
  return [...letters].reduce((key, letter) => extend(key, letter.charCodeAt(0)), 0);
}

/** Of the later elements that a phrase must have, the one with the longest words, which is likely the rarest. */
function landmarkOf(later: readonly (readonly string[])[]): readonly string[] | undefined {
  const shortest = (words: readonly string[]): number => Math.min(...words.map((word) => word.length));
  const usable = later.filter((words) =>
    words.every((word) => /^[^*]{5}|^[^*]+$/.test(word) && !/^[^\u0590-\uffff]+[\u0590-\uffff]/.test(word)),
  );
  return usable.toSorted((a, b) => shortest(b) - shortest(a))[0];
}

/** For each cue: the keys of the words that open it, and those of its landmark, if it has one. */
export function cueKeys(): (readonly [opening: number[], landmark: number[] | null])[] {
  if (typeof CUE_KEYS === "string") return JSON.parse(CUE_KEYS);
  const keysOf = (words: readonly string[]): number[] => [...new Set(words.map(keyOf))];
  return CUES.map(({ phrase }) => {
    const [opening = [], ...later] = firstWords(phrase);
    const landmark = landmarkOf(later);
    return [keysOf(opening), landmark ? keysOf(landmark) : null];
  });
}
