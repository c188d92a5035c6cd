import { RotbenchError } from "../errors.ts";
import { isStoreFile } from "../history/site.ts";
import type { Holdings } from "../memory/custody.ts";
import { badRecordText, readStore } from "../stores/read.ts";
import { RecordFolder } from "../stores/record-folder.ts";

/** What there is to record of a store's file; undefined if `name` is no file. */
export function recordsOf(name: string, column: string | undefined): Holdings | undefined {
  if (!isStoreFile(name)) return undefined;
  const store = readStore(name, column);
  const [bad] = store.bad;
  // It would be signed off as removed.
  if (bad) throw new RotbenchError(`${badRecordText(store, bad)}; nothing was recorded`);
  return new RecordFolder(store).holdings;
}
