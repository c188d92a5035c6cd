// Removes from the files beside the log all that an `erase` entry names. The log itself never changes.
import fs from "node:fs";
import { eachLine, syncFolder, withFile } from "./disk.ts";
import type { Entry } from "./entry.ts";
import { BLANK_MARK } from "./marks.ts";
import { idOfLine } from "./payloads.ts";
import { FILES, type Place } from "./place.ts";

const LINE_FEED = Buffer.from("\n");

/** Replaces a file with what `change` makes of its lines. */
function rewrite(place: Place, file: string, mode: number, change: (line: Buffer) => Buffer | undefined): void {
  const draft = place.real(`${FILES.payloads}/scrub.draft`);
  fs.rmSync(draft, { force: true });
  withFile(draft, fs.constants.O_WRONLY | fs.constants.O_CREAT, mode, (descriptor) => {
    eachLine(place.real(file), 0, (line) => {
      const kept = change(line);
      if (kept) fs.writeFileSync(descriptor, Buffer.concat([kept, LINE_FEED]));
      return true;
    });
    fs.fdatasyncSync(descriptor);
  });
  fs.renameSync(draft, place.real(file));
}

/** `entries` is the whole log. A payload that none of them commits to, as a crash can leave, goes too. */
export function scrub(place: Place, entries: readonly Entry[]): void {
  const erased = new Set(entries.flatMap(({ erases = [] }) => erases));
  const kept = new Set(entries.filter(({ seq }) => !erased.has(seq)).map(({ payload }) => payload));
  rewrite(place, FILES.pack, 0o600, (line) => (kept.has(idOfLine(line)) ? line : undefined));
  syncFolder(place.real(FILES.payloads));
  let seq = 0;
  rewrite(place, FILES.marks, 0o666, (line) => (erased.has(seq++) ? Buffer.from(BLANK_MARK) : line));
}
