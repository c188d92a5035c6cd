// Where each line of the pack lies. The index can be deleted at any time, and is never synced or believed: a line that
// it leads to is checked like any other. A record is the start of a line's hash, its offset and its length.

import fs from "node:fs";
import { type DataDir, FILES } from "./data-dir.ts";
import { eachLine, readAt, withFile } from "./disk.ts";

const [KEY_BYTES, OFFSET_BYTES, RECORD_BYTES] = [6, 6, 16];
const { O_APPEND, O_CREAT, O_RDWR } = fs.constants;

export interface Extent {
  readonly offset: number;
  readonly length: number;
}

const extentAt = (records: Buffer, at: number): Extent => ({
  offset: records.readUIntBE(at + KEY_BYTES, OFFSET_BYTES),
  length: records.readUInt32BE(at + KEY_BYTES + OFFSET_BYTES),
});

/** Reads the index, and gives a function that says where a payload may be. */
export function readIndex(dataDir: DataDir): (id: string) => Extent | undefined {
  const stats = dataDir.stats(FILES.packIndex);
  const records = readAt(dataDir.real(FILES.packIndex), 0, stats?.isFile() ? stats.size : 0);
  let last = -1;
  return (id) => {
    const key = Buffer.from(id.slice(0, KEY_BYTES));
    // A base lies before its delta, so one pass finds a whole chain.
    last = records.lastIndexOf(key, last);
    if (last < 0) last = records.lastIndexOf(key);
    return last % RECORD_BYTES === 0 && last + RECORD_BYTES <= records.length ? extentAt(records, last) : undefined;
  };
}

/** Adds the lines that the index lacks, or starts anew if it is another pack's. The caller holds the lock. */
export function updateIndex(dataDir: DataDir): void {
  const pack = dataDir.real(FILES.pack);
  withFile(dataDir.real(FILES.packIndex), O_RDWR | O_CREAT | O_APPEND, 0o600, (descriptor) => {
    const [{ size }, last] = [fs.fstatSync(descriptor), Buffer.alloc(RECORD_BYTES)];
    if (size > 0 && size % RECORD_BYTES === 0) fs.readSync(descriptor, last, 0, RECORD_BYTES, size - RECORD_BYTES);
    const { offset, length } = extentAt(last, 0);
    const fits = length > 0 && readAt(pack, offset, KEY_BYTES).equals(last.subarray(0, KEY_BYTES));
    if (!fits) fs.ftruncateSync(descriptor);
    const records: Buffer[] = [];
    eachLine(pack, fits ? offset + length + 1 : 0, (line, at) => {
      const record = Buffer.alloc(RECORD_BYTES);
      line.copy(record, 0, 0, KEY_BYTES);
      record.writeUInt32BE(line.length, record.writeUIntBE(at, KEY_BYTES, OFFSET_BYTES));
      return records.push(record) > 0;
    });
    fs.writeFileSync(descriptor, Buffer.concat(records));
  });
}
