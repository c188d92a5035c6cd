// Git merges two recorded edits of a note into a text that nobody recorded. A log's `edits` has each edit as hashes of
// lines, so that any clone can undo the one edit in such a text, and find that it is left with the other's version.
import { hash } from "node:crypto";
import { replacements } from "../../base/diff.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { withLineFeeds } from "../../base/fs/decode.ts";
import { tryParseJson } from "../../base/json.ts";
import { eachLine } from "./disk.ts";
import { commitment } from "./entry.ts";
import type { Log } from "./log.ts";
import { salt } from "./marks.ts";

const HASH_LENGTH = 16;

/** `above` and `below` reach to the nearest line that is not empty. `at` is where `added` starts. */
export interface Hunk extends Record<"above" | "removed" | "added" | "below", readonly string[]> {
  readonly at: number;
}

export interface Edit {
  /** The hash of all the version's line hashes. */
  readonly shape: string;
  /** Left out where the file is new, or its earlier text is not to be had. */
  readonly hunks?: readonly Hunk[];
}

/** An empty line stays empty, and two marks stand for the start and the end. */
export function lineHashes(vault: string, bytes: Buffer): string[] {
  const lines = withLineFeeds(bytes).toString("latin1").split("\n");
  const hashOf = (line: string): string => hash("sha256", `${vault} line ${line}`, "base64url").slice(0, HASH_LENGTH);
  return ["^", ...lines.map((line) => line && hashOf(line)), "$"];
}

export const shapeOf = (lines: readonly string[]): string => commitment(lines.join());

export function hunksBetween(before: readonly string[], after: readonly string[]): Hunk[] {
  return replacements(before, after).map(({ before: old, after: { start, end } }) => {
    let [from, to] = [start - 1, end];
    while (after[from] === "") from--;
    while (after[to] === "") to++;
    const [removed, added] = [before.slice(old.start, old.end), after.slice(start, end)];
    return { at: start, above: after.slice(from, start), removed, added, below: after.slice(end, to + 1) };
  });
}

export function editLine(edit: Edit): string {
  return JSON.stringify({ salt: salt(), ...edit });
}

const isHunk = (hunk: unknown): boolean =>
  isRecord(hunk) && [hunk.above, hunk.removed, hunk.added, hunk.below].every(Array.isArray);

/** A log's edits, by the hash that their entries commit to. */
export function readEdits({ dataDir, folder }: Log): Map<string | undefined, Edit> {
  const edits = new Map<string | undefined, Edit>();
  eachLine(dataDir.real(`${folder}/edits`), 0, (line) => {
    const edit = tryParseJson(line.toString());
    const { hunks = [] } = isRecord(edit) ? edit : { hunks: false };
    if (Array.isArray(hunks) && hunks.every(isHunk)) edits.set(commitment(line), edit as Edit);
    return true;
  });
  return edits;
}

/** The other side of a merge may have written on one side of a hunk, but git would not merge it had it written on both. */
function placeOf({ at, above, added, below }: Hunk, lines: readonly string[]): number | undefined {
  const has = (part: readonly string[], start: number): boolean => part.every((line, i) => lines[start + i] === line);
  let best: { start: number; sides: number } | undefined;
  for (let start = 1; start < lines.length; start++) {
    const sides = Number(has(above, start - above.length)) + Number(has(below, start + added.length));
    if (sides === 0 || sides < (best?.sides ?? 0) || !has(added, start)) continue;
    if (!best || sides > best.sides || Math.abs(start - at) < Math.abs(best.start - at)) best = { start, sides };
  }
  return best?.start;
}

/** Undefined if the lines do not have the edit. */
export function undo(hunks: readonly Hunk[], lines: readonly string[]): readonly string[] | undefined {
  let undone = lines;
  for (const hunk of hunks.toReversed()) {
    const start = placeOf(hunk, undone);
    if (start === undefined) return undefined;
    undone = [...undone.slice(0, start), ...hunk.removed, ...undone.slice(start + hunk.added.length)];
  }
  return undone;
}
