// A line of the pack is a hash, a space, and what that is the hash of: the details as JSON, a tab, and the content.
// In a delta's line, two hashes stand for the content: its own and the delta's. The delta follows after another tab, so
// that an erasure of its base can replace it.

import { isUtf8 } from "node:buffer";
import { commonEnds } from "../../base/common-ends.ts";
import { tryParseJson } from "../../base/json.ts";
import { commitment } from "./entry.ts";

const ID_LENGTH = 43;
const TAB = 9;
const HASHES = /^sha256 ([\w-]{43}) ([\w-]{43})\t/;
const DELTA = /^(?:([\w-]{43}) (\d{1,9}) (\d{1,9}) )?/;
const HASHES_LENGTH = "sha256  \t".length + 2 * ID_LENGTH;

/** The first `start` and the last `end` bytes of the base, with `middle` between them. A whole copy has no base. */
export interface Delta {
  readonly base: string | undefined;
  readonly start: number;
  readonly end: number;
  readonly middle: Buffer;
}

export interface PackLine {
  readonly details: string;
  /** Where the content or the delta starts. */
  readonly bodyAt: number;
  readonly contentHash?: string | undefined;
  readonly base?: string | undefined;
  /** The delta is not the one that was first written, so only the content's hash can vouch for it. */
  readonly isRebased?: boolean;
}

export function encoded(bytes: Buffer | undefined): string {
  if (bytes === undefined) return "";
  return isUtf8(bytes) ? JSON.stringify(bytes.toString()) : `base64 ${bytes.toString("base64")}`;
}

function decoded(text: string): Buffer | undefined {
  if (text.startsWith("base64 ")) return Buffer.from(text.slice("base64 ".length), "base64");
  const value = text === "" ? undefined : tryParseJson(text);
  return typeof value === "string" ? Buffer.from(value) : undefined;
}

export function idOfLine(line: Buffer): string {
  return line.toString("latin1", 0, ID_LENGTH);
}

/** `hash` is what the line's payload really hashes to. `parsed` is left out if the line states another. */
export function parseLine(line: Buffer): { hash: string; parsed?: PackLine } {
  const at = line.indexOf(TAB) + 1;
  const [, contentHash, deltaHash] = HASHES.exec(line.toString("latin1", at, at + HASHES_LENGTH)) ?? [];
  const bodyAt = contentHash ? at + HASHES_LENGTH : at;
  const hash = commitment(line.subarray(ID_LENGTH + 1, contentHash ? bodyAt - 1 : undefined));
  if (line.toString("latin1", 0, ID_LENGTH + 1) !== `${hash} `) return { hash };
  const details = line.toString("utf8", ID_LENGTH + 1, at - 1);
  if (!contentHash) return { hash, parsed: { details, bodyAt } };
  const base = DELTA.exec(line.toString("latin1", bodyAt, bodyAt + HASHES_LENGTH))?.[1];
  const isRebased = commitment(line.subarray(bodyAt)) !== deltaHash;
  return { hash, parsed: { details, bodyAt, contentHash, base, isRebased } };
}

export function parseDelta(body: string): Delta | undefined {
  const [head = "", base, start = 0, end = 0] = DELTA.exec(body) ?? [];
  const middle = decoded(body.slice(head.length));
  return middle && { base, start: Number(start), end: Number(end), middle };
}

export function deltaText(base: string, before: Buffer, after: Buffer): string {
  let [start, end] = commonEnds(before, after);
  // Text is cut between characters, so that it is stored as text.
  const isInCharacter = (at: number): boolean => (after[at] ?? 0) >> 6 === 0b10;
  while (start > 0 && isInCharacter(start)) start--;
  while (end > 0 && isInCharacter(after.length - end)) end--;
  return `${base} ${start} ${end} ${encoded(after.subarray(start, after.length - end))}`;
}

/** Applies a whole copy and the deltas after it. In a gap buffer, edits near each other cost only their own bytes. */
export function applied(chain: readonly Delta[]): Buffer | undefined {
  if (chain.length === 1) return Buffer.from((chain[0] as Delta).middle);
  const size = chain.reduce((sum, { middle }) => sum + middle.length, 0);
  const buffer = Buffer.allocUnsafe(size);
  let [left, right] = [0, 0];
  for (const { start, end, middle } of chain) {
    if (start + end > left + right) return undefined;
    if (start > left) buffer.copyWithin(left, size - right, size - right + start - left);
    if (end > right) buffer.copyWithin(size - end, left - (end - right), left);
    buffer.set(middle, start);
    [left, right] = [start + middle.length, end];
  }
  return buffer.copyWithin(left, size - right).subarray(0, left + right);
}
