// Removes from the files beside the log all that an `erase` entry names. The log itself never changes.

import fs from "node:fs";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { eachLine, syncFolder } from "./disk.ts";
import type { Entry } from "./entry.ts";
import { BLANK_MARK } from "./marks.ts";
import { idOfLine } from "./payloads.ts";
import type { Place } from "./place.ts";
import { FILES } from "./place.ts";

const LINE_FEED = Buffer.from("\n");

/** Replaces a file with what `change` makes of its lines. */
function rewrite(place: Place, file: string, change: (line: Buffer) => Buffer | undefined): void {
  const content = (write: (piece: Buffer) => void): void =>
    void eachLine(place.real(file), 0, (line) => {
      const kept = change(line);
      if (kept) write(Buffer.concat([kept, LINE_FEED]));
      return true;
    });
  writeAtomic(place.real(file), content, { draftFolder: place.real(FILES.payloads) });
}

/** `entries` is the whole log. A payload that none of them commits to, as a crash can leave, goes too. */
export function scrub(place: Place, entries: readonly Entry[]): void {
  // A draft may hold what is erased. Under the lock none is live, whichever machine made it.
  for (const name of fs.readdirSync(place.real(FILES.payloads)))
    if (/\.(?:tmp|draft)$/.test(name)) fs.rmSync(place.real(`${FILES.payloads}/${name}`), { force: true });
  const erased = new Set(entries.flatMap(({ erases = [] }) => erases));
  const kept = new Set(entries.filter(({ seq }) => !erased.has(seq)).map(({ payload }) => payload));
  rewrite(place, FILES.pack, (line) => (kept.has(idOfLine(line)) ? line : undefined));
  syncFolder(place.real(FILES.payloads));
  let seq = 0;
  rewrite(place, FILES.marks, (line) => (erased.has(seq++) ? Buffer.from(BLANK_MARK) : line));
}
