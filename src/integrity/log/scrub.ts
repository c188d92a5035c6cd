// Takes what an erasure names out of the files that hold it. The logs themselves never change.
import fs from "node:fs";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { type DataDir, FILES } from "./data-dir.ts";
import { eachLine, syncFolder } from "./disk.ts";
import { payloadsElsewhere } from "./elsewhere.ts";
import { commitment, erasedPlaces, placeOf } from "./entry.ts";
import type { History } from "./history.ts";
import type { Log } from "./log.ts";
import { BLANK_MARK } from "./marks.ts";
import type { Row } from "./new-entries.ts";
import { Payloads } from "./payloads.ts";
import { snapshotFolder } from "./pin.ts";
import { setAside } from "./set-aside.ts";

const LINE_FEED = Buffer.from("\n");

/** Replaces a file with what `change` makes of its lines. */
function rewrite(dataDir: DataDir, file: string, change: (line: Buffer) => Buffer | undefined): void {
  const content = (write: (piece: Buffer) => void): void =>
    void eachLine(dataDir.real(file), 0, (line) => {
      const kept = change(line);
      if (kept) write(Buffer.concat([kept, LINE_FEED]));
      return true;
    });
  writeAtomic(dataDir.writable(file), content, { tempDir: dataDir.real(FILES.payloads) });
}

/**
 * Removes the payloads, marks and edits of erased entries, and payloads that a crash left without an entry. The `added`
 * rows are about to be committed to the `open` log.
 */
export function scrub(history: History, open: Log, added: readonly Row[]): void {
  const { dataDir } = history;
  fs.rmSync(snapshotFolder(dataDir.vaultDir.root), { recursive: true, force: true });
  // A temporary file may hold erased content. Under the lock none is in use, whichever machine made it.
  for (const name of fs.readdirSync(dataDir.real(FILES.payloads)))
    if (/\.(?:tmp|draft)$/.test(name)) fs.rmSync(dataDir.real(`${FILES.payloads}/${name}`), { force: true });
  const logs = [...new Set([...history.logs, open, ...history.setAside()])];
  const rowsOf = (log: Log): readonly Row[] => (log === open ? [...log.rows, ...added] : log.rows);
  const all = logs.flatMap(rowsOf);
  const erased = new Set(all.flatMap(({ entry }) => erasedPlaces(entry)));
  const isErased = ({ entry }: Row): boolean => erased.has(placeOf(entry));
  // A later edit of the file has hashes of the lines that it removed.
  const erasing = new Set(added.flatMap(({ entry }) => erasedPlaces(entry)));
  const paths = new Set(all.flatMap(({ entry, mark }) => (erasing.has(placeOf(entry)) && mark?.pathHash) || []));
  const touched = logs.filter((log) => log.rows.some(({ mark }) => mark && paths.has(mark.pathHash)));
  for (const log of touched.filter((one) => dataDir.stats(`${one.folder}/edits`))) {
    const edits = new Set(log.rows.map(({ entry, mark }) => mark && paths.has(mark.pathHash) && entry.edit));
    rewrite(dataDir, `${log.folder}/edits`, (line) => (edits.has(commitment(line)) ? undefined : line));
  }
  const kept = new Set(all.filter((row) => !isErased(row)).map(({ entry }) => entry.payload));
  const payloads = new Payloads(dataDir);
  for (const { place, payload } of payloadsElsewhere(history, payloads)) if (!erased.has(place)) kept.add(payload);
  payloads.retain(kept);
  syncFolder(dataDir.real(FILES.payloads));
  for (const log of logs) {
    const rows = rowsOf(log);
    let seq = 0;
    const blank = (line: Buffer): Buffer => (erasing.has(`${log.id}:${seq++}`) ? Buffer.from(BLANK_MARK) : line);
    const hasErased = rows.some(({ entry }) => erasing.has(placeOf(entry)));
    if (hasErased) rewrite(dataDir, `${log.folder}/marks`, blank);
    if (hasErased || touched.includes(log)) setAside(log, "again");
  }
}
