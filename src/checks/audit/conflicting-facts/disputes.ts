import { addTo, groupBy } from "../../../base/group.ts";
import { hashPair, hashText } from "../../../base/hash.ts";
import { memoize } from "../../../base/lazy.ts";
import { folderOf } from "../../../base/paths.ts";
import { countUpTo } from "../../../base/span.ts";
import { titleOf } from "../../../notes/markdown/prose-lines.ts";
import type { Note } from "../../../notes/note.ts";
import { closingNotes, type SummaryField, summaryField } from "../../../notes/note.ts";
import { isWorkLog } from "../../../notes/records.ts";
import { isRetired } from "../../../notes/retired.ts";
import type { Vault } from "../../../vault/vault.ts";
import { widerRealmOf } from "../../support/kinship.ts";
import { rememberOf } from "../../support/remember.ts";
import { type Statement, statements } from "./statements.ts";

export type Placed = Statement & { readonly note: Note };

/** However many notes join a dispute, only this many are opened. */
const MAX_PER_VALUE = 6;
const MAX_PER_KEY = 24;

// A mark is 32 bits of a statement's frame and a tail of 16: 1 for a generic subject, 2 more of the frame, 13 of the value.
const MARK_BYTES = 6;
const GENERIC_BIT = 1 << 15;
const VALUE_BITS = 13;
const VALUE_MASK = (1 << VALUE_BITS) - 1;
/** The value of most statements, which is that they deny nothing. */
const USUAL_VALUE = hashText("0") & VALUE_MASK;

/** A hash of the note's title, or 0 for none; and in base64 one mark for each of its `statements`. */
type Marks = readonly [title: number, marks: string];

/** Enough of a note's statements to tell whether any may be disputed. Only a live note has any. */
export const statementMarks: SummaryField<Marks | undefined> = summaryField(
  "statementMarks",
  (note) => {
    const found = isRetired(note) || isWorkLog(note) ? [] : statements(note);
    if (found.length === 0) return undefined;
    const bytes = Buffer.allocUnsafe(found.length * MARK_BYTES);
    found.forEach(({ frame, value, subject }, i) => {
      const generic = subject === "generic" ? GENERIC_BIT : 0;
      bytes.writeInt32LE(frame | 0, i * MARK_BYTES);
      bytes.writeUInt16LE(generic | (((frame / 2 ** 32) & 3) << VALUE_BITS) | (value & VALUE_MASK), i * MARK_BYTES + 4);
    });
    const title = titleOf(note);
    return [title ? hashText(title) : 0, bytes.toString("base64")];
  },
  undefined,
);

/** Statements meet only within a realm. One with a generic subject meets only notes of its title and folder. */
function realmHashes(note: Note, vault: Vault): { usual: number; generic: number } {
  const [title] = statementMarks(note) as Marks;
  const usual = hashText(widerRealmOf(note, vault));
  return { usual, generic: hashPair(hashText(title ? folderOf(note.path) : note.path, usual), title) };
}

/** The marks of all the notes, one note after another. A key is a frame within its realm. */
function unpack(notes: readonly Note[], vault: Vault): { keys: Int32Array; tails: Uint16Array; starts: number[] } {
  const marks = notes.map((note) => (statementMarks(note) as Marks)[1]);
  const bytes = Buffer.allocUnsafe((marks.reduce((sum, { length }) => sum + length, 0) * 3) / 4);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [keys, tails] = [new Int32Array(bytes.length / MARK_BYTES), new Uint16Array(bytes.length / MARK_BYTES)];
  let end = 0;
  const starts = notes.map((note, n) => {
    const { usual, generic } = realmHashes(note, vault);
    const start = end;
    end += bytes.write(marks[n] as string, start * MARK_BYTES, "base64") / MARK_BYTES;
    for (let i = start, last = end; i < last; i++) {
      const tail = view.getUint16(i * MARK_BYTES + 4, true);
      keys[i] = view.getInt32(i * MARK_BYTES, true) ^ (tail & GENERIC_BIT ? generic : usual);
      tails[i] = tail;
    }
    return start;
  });
  return { keys, tails, starts };
}

/** Each statement whose key has several values, with a number for that key. */
function disputed(keys: Int32Array, tails: Uint16Array): [statement: number, dispute: number][] {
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

/** A statement that may be disputed, by its place among those of its note. `realm` is the hash of where it applies. */
interface Candidate {
  readonly note: Note;
  readonly index: number;
  readonly realm: number;
  readonly dispute: number;
}

function candidatesIn(notes: readonly Note[], vault: Vault): Candidate[] {
  const { keys, tails, starts } = unpack(notes, vault);
  const taken = new Map<number, number[]>();
  return disputed(keys, tails).flatMap(([number, dispute]) => {
    const tail = tails[number] as number;
    const earlier = taken.get(dispute) ?? [];
    if (earlier.length >= MAX_PER_KEY || earlier.filter((other) => other === tail).length >= MAX_PER_VALUE) return [];
    addTo(taken, dispute, tail);
    const owner = countUpTo(starts, number, (start) => start) - 1;
    const note = notes[owner] as Note;
    const { usual, generic } = realmHashes(note, vault);
    return { note, index: number - (starts[owner] as number), realm: tail & GENERIC_BIT ? generic : usual, dispute };
  });
}

/**
 * Groups of statements that have one frame, and may have more than one value. Most that `mayClash` rules out are left
 * out. It must depend on their notes alone, since its answer is kept so that they need not be opened again.
 */
export function disputes(notes: readonly Note[], vault: Vault, mayClash: (group: Placed[]) => boolean): Placed[][] {
  const candidates = candidatesIn(notes, vault);
  const byNote = groupBy(candidates, ({ note }) => note);
  const placedIn = memoize((note: Note) => {
    const all = closingNotes(() => statements(note));
    return new Map(byNote.get(note)?.map(({ index }) => [index, all[index]]));
  });

  function groupsOf(some: readonly Candidate[]): Placed[][] {
    const groups = new Map<number, Placed[]>();
    for (const { note, index, realm } of some) {
      const statement = placedIn(note).get(index);
      if (statement) addTo(groups, hashPair(statement.frame, realm), { ...statement, note });
    }
    return [...groups.values()];
  }

  function isOpen(parties: readonly Candidate[]): boolean {
    const key = `dispute ${parties.map(({ index, realm }) => `${index} ${realm}`)}`;
    const involved = parties.map(({ note }) => note);
    return closingNotes(() => rememberOf(involved, key, () => groupsOf(parties).some(mayClash)));
  }

  const open = new Set([...groupBy(candidates, ({ dispute }) => dispute).values()].filter(isOpen).flat());
  return groupsOf(candidates.filter((candidate) => open.has(candidate)));
}
