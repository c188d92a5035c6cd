import { GENERIC_BIT, MARK_BYTES, statementMarks, VALUE_BITS } from "../facts/statement-marks.ts";
import { type Statement, statements } from "../facts/statements.ts";
import { addTo } from "../text/group.ts";
import { hashPair, hashText, scramble } from "../text/hash.ts";
import { folderOf } from "../text/paths.ts";
import type { Span } from "../text/span.ts";
import type { Note } from "../vault/note.ts";
import { widerRealmOf } from "./kinship.ts";
import type { Memory } from "./memory.ts";

export interface Placed {
  readonly note: Note;
  readonly at: Span;
  readonly value: number;
  readonly kind: Statement[2];
  readonly subject: Statement[3];
  readonly section: number;
}

/** However many notes join a dispute, this many are read again. */
const MOST_A_VALUE = 6;
const MOST_A_KEY = 24;

/** All that is kept of a note's statements. */
export interface Marks {
  readonly marks: string;
  /** A hash of the note's realm. */
  readonly wide: number;
  /** A generic subject is the note's own, and is shared only with a note of the same title in the same folder. */
  readonly narrow: number;
}

export function marksOf(note: Note, memory: Memory): Marks | undefined {
  const [title, marks] = statementMarks(note);
  if (marks === "") return undefined;
  const wide = hashText(widerRealmOf(note, memory));
  return { marks, wide, narrow: hashPair(hashText(title ? folderOf(note.path) : note.path, wide), title) };
}

type Marked = readonly { readonly note: Note; readonly value: Marks }[];

const countOf = ({ marks }: Marks): number => (marks.length * 3) / 4 / MARK_BYTES;

/** Every statement's key within its realm, as 32 bits and 2 more in `tails`, above the bits of its value. */
function unpack(marked: Marked): { keys: Int32Array; tails: Uint16Array } {
  const total = marked.reduce((sum, { value }) => sum + countOf(value), 0);
  const [keys, tails] = [new Int32Array(total), new Uint16Array(total)];
  let filled = 0;
  for (const { value } of marked) {
    const bytes = Buffer.from(value.marks, "base64");
    for (let at = 0; at < bytes.length; at += MARK_BYTES, filled++) {
      const tail = bytes.readUInt16LE(at + 4);
      keys[filled] = bytes.readInt32LE(at) ^ (tail & GENERIC_BIT ? value.narrow : value.wide);
      tails[filled] = tail;
    }
  }
  return { keys, tails };
}

/** For each statement whose key has several values, the number of the first with that key, counted from 1; else 0. */
function disputeNumbers(keys: Int32Array, tails: Uint16Array): Int32Array {
  const mask = 2 ** Math.ceil(Math.log2(keys.length * 1.5 + 1)) - 1;
  const table = new Int32Array(mask + 1);
  const firsts = new Int32Array(keys.length);
  const disputed = new Uint8Array(keys.length + 1);
  for (let i = 0; i < keys.length; i++) {
    for (let slot = scramble(keys[i] as number) & mask; firsts[i] === 0; slot = (slot + 1) & mask) {
      table[slot] ||= i + 1;
      const first = (table[slot] as number) - 1;
      const differing = (tails[first] as number) ^ (tails[i] as number);
      if (keys[first] !== keys[i] || differing >>> VALUE_BITS !== 0) continue;
      firsts[i] = first + 1;
      if (differing !== 0) disputed[first + 1] = 1;
    }
  }
  for (let i = 0; i < firsts.length; i++) if (!disputed[firsts[i] as number]) firsts[i] = 0;
  return firsts;
}

/** Groups of statements that have one frame, and may have more than one value. */
export function disputes(marked: Marked, memory: Memory): Iterable<Placed[]> {
  const { keys, tails } = unpack(marked);
  const numbers = disputeNumbers(keys, tails);
  const taken = new Map<number, number[]>();
  const groups = new Map<number, Placed[]>();
  let next = 0;
  for (const { note, value: marks } of marked) {
    for (let i = 0, count = countOf(marks); i < count; i++, next++) {
      const dispute = numbers[next] as number;
      if (dispute === 0) continue;
      const tail = tails[next] as number;
      const earlier = taken.get(dispute) ?? [];
      if (earlier.length >= MOST_A_KEY || earlier.filter((other) => other === tail).length >= MOST_A_VALUE) continue;
      addTo(taken, dispute, tail);
      const statement = memory.remember(note, `statement ${i}`, () => statements(note)[i]);
      if (!statement) continue;
      const [frame, value, kind, subject, section, start, end] = statement;
      const key = hashPair(frame, subject === "generic" ? marks.narrow : marks.wide);
      addTo(groups, key, { note, at: { start, end }, value, kind, subject, section });
    }
  }
  return groups.values();
}
