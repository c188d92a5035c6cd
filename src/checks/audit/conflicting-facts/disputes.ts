import { addTo } from "../../../base/group.ts";
import { hashPair, hashText } from "../../../base/hash.ts";
import { folderOf } from "../../../base/paths.ts";
import { countUpTo, type Span } from "../../../base/span.ts";
import type { Note } from "../../../notes/note.ts";
import { closingNotes } from "../../../notes/note.ts";
import type { Vault } from "../../../vault/vault.ts";
import { widerRealmOf } from "../../support/kinship.ts";
import type { StatementMarks } from "./statement-marks.ts";
import { GENERIC_BIT, MARK_BYTES, statementMarks, USUAL_VALUE, VALUE_BITS, VALUE_MASK } from "./statement-marks.ts";
import { type Statement, statements } from "./statements.ts";

export interface Placed {
  readonly note: Note;
  readonly at: Span;
  readonly value: number;
  readonly kind: Statement[2];
  readonly subject: Statement[3];
  readonly section: number;
}

/** However many notes join a dispute, this many are read again. */
const MAX_PER_VALUE = 6;
const MAX_PER_KEY = 24;

/**
 * All that is kept of a note's statements. `wide` is a hash of the note's realm. A generic subject is the note's own,
 * and its `narrow` realm is shared only with a note of the same title in the same folder.
 */
type Marks = readonly [marks: string, wide: number, narrow: number];

function marksOf(note: Note, vault: Vault): Marks {
  const [title, marks] = statementMarks(note) as StatementMarks;
  const wide = hashText(widerRealmOf(note, vault));
  return [marks, wide, hashPair(hashText(title ? folderOf(note.path) : note.path, wide), title)];
}

type Marked = readonly { readonly note: Note; readonly value: Marks }[];

const countOf = ({ 0: marks }: Marks): number => (marks.length * 3) / 4 / MARK_BYTES;

/** The statements of all the notes, one note after another. */
interface Unpacked {
  /** Each one's key within its realm, as 32 bits and 2 more in `tails`, above the bits of its value. */
  readonly keys: Int32Array;
  readonly tails: Uint16Array;
  /** The number of each note's first. */
  readonly starts: readonly number[];
}

function unpack(marked: Marked): Unpacked {
  const bytes = Buffer.allocUnsafe(marked.reduce((sum, { value }) => sum + countOf(value), 0) * MARK_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [keys, tails] = [new Int32Array(bytes.length / MARK_BYTES), new Uint16Array(bytes.length / MARK_BYTES)];
  let filled = 0;
  const starts = marked.map(({ value: { 0: marks, 1: wide, 2: narrow } }) => {
    const start = filled;
    filled += bytes.write(marks, start * MARK_BYTES, "base64") / MARK_BYTES;
    for (let i = start, end = filled; i < end; i++) {
      const tail = view.getUint16(i * MARK_BYTES + 4, true);
      keys[i] = view.getInt32(i * MARK_BYTES, true) ^ (tail & GENERIC_BIT ? narrow : wide);
      tails[i] = tail;
    }
    return start;
  });
  return { keys, tails, starts };
}

/** Each statement whose key has several values, with a number for that key. */
function disputed({ keys, tails }: Unpacked): [statement: number, dispute: number][] {
  const isUsual = (i: number): boolean => ((tails[i] as number) & VALUE_MASK) === USUAL_VALUE;
  let unusual = 0;
  for (let i = 0; i < keys.length; i++) if (!isUsual(i)) unusual++;
  // Of two values one is unusual. A table of those alone is small enough to stay in the processor's cache.
  const mask = 2 ** Math.ceil(Math.log2(unusual * 4 + 1)) - 1;
  const table = new Int32Array(mask + 1);
  const isDisputed = new Uint8Array(mask + 1);
  const slots = new Int32Array(keys.length);

  function enter(i: number): void {
    let slot = (keys[i] as number) & mask;
    for (; table[slot] !== 0; slot = (slot + 1) & mask) {
      const first = (table[slot] as number) - 1;
      const differing = (tails[first] as number) ^ (tails[i] as number);
      if (keys[first] !== keys[i] || differing >>> VALUE_BITS !== 0) continue;
      if (differing !== 0) isDisputed[slot] = 1;
      break;
    }
    if (!isUsual(i)) table[slot] ||= i + 1;
    slots[i] = slot;
  }

  for (let i = 0; i < keys.length; i++) if (!isUsual(i)) enter(i);
  for (let i = 0; i < keys.length; i++) if (isUsual(i)) enter(i);
  const found: [number, number][] = [];
  for (let i = 0; i < keys.length; i++) if (isDisputed[slots[i] as number]) found.push([i, slots[i] as number]);
  return found;
}

/** Groups of statements that have one frame, and may have more than one value. */
export function disputes(notes: readonly Note[], vault: Vault): Iterable<Placed[]> {
  const marked = notes.map((note) => ({ note, value: marksOf(note, vault) }));
  let read: { note: Note; statements: readonly Statement[] } | undefined;
  const all = unpack(marked);
  const taken = new Map<number, number[]>();
  const groups = new Map<number, Placed[]>();
  for (const [number, dispute] of disputed(all)) {
    const tail = all.tails[number] as number;
    const earlier = taken.get(dispute) ?? [];
    if (earlier.length >= MAX_PER_KEY || earlier.filter((other) => other === tail).length >= MAX_PER_VALUE) continue;
    addTo(taken, dispute, tail);
    const owner = countUpTo(all.starts, number, (start) => start) - 1;
    const {
      note,
      value: [, wide, narrow],
    } = marked[owner] as Marked[number];
    const i = number - (all.starts[owner] as number);
    if (read?.note !== note) read = { note, statements: closingNotes(() => statements(note)) };
    const statement = read.statements[i];
    if (!statement) continue;
    const [frame, value, kind, subject, section, start, end] = statement;
    const key = hashPair(frame, subject === "generic" ? narrow : wide);
    addTo(groups, key, { note, at: { start, end }, value, kind, subject, section });
  }
  return groups.values();
}
