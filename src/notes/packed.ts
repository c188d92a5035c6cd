import { type Fact, memo, type SummaryField, summaryField } from "./note.ts";

/** A summary field whose items are stored as tuples, which take half the room of objects and are quicker to read back. */
export function packedList<T, Packed>(
  key: string,
  derive: Fact<readonly T[]>,
  pack: (item: T) => Packed,
  unpack: (packed: Packed) => T,
): SummaryField<readonly T[]> {
  const packed = summaryField(key, (note) => derive(note).map(pack), []);
  return Object.assign(
    memo((note) => packed(note).map(unpack)),
    { key, stored: packed.stored },
  );
}
