import { RotbenchError } from "../base/errors.ts";
import { badRecordText, readStore } from "../hosts/stores/read.ts";
import { isStoreFile } from "../integrity/log/vault-dir.ts";
import type { StoreRecords } from "../vault/integrity.ts";
import { RecordFolder } from "../vault/record-folder.ts";

/** Refuses a store with an unreadable record, which would otherwise be recorded as removed. */
export function wholeStore(name: string, column: string | undefined): RecordFolder {
  const store = readStore(name, column);
  const [bad] = store.bad;
  if (bad) throw new RotbenchError(`${badRecordText(store, bad)}; mend or remove it first`);
  return new RecordFolder(store);
}

/** What there is to record of a store's file; undefined if `name` is no file. */
export function recordsOf(name: string, column: string | undefined): StoreRecords | undefined {
  return isStoreFile(name) ? wholeStore(name, column).storeRecords : undefined;
}
