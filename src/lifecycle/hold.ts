// The quarantine folder. A note in it is two files with a random name: its bytes, and a record of where it was.

import { RotbenchError } from "../errors.ts";
import { commitment } from "../history/entry.ts";
import type { Place } from "../history/place.ts";
import { once } from "../lazy.ts";
import { validator } from "../schemas.ts";
import type { Lifted } from "./lifted.ts";
import { isNotePath } from "./note-file.ts";
import { PrivateFolder } from "./private-folder.ts";

/** schema/quarantine-record.schema.json describes each key. */
export interface QuarantineRecord {
  readonly version: 1;
  readonly path: string;
  readonly time: string;
  readonly order: number;
  readonly kind: "file" | "link";
  readonly mode: number;
  readonly hash: string;
  readonly entry: number | null;
  readonly local?: true;
  readonly indexes: readonly Lifted[];
}

export interface Held extends QuarantineRecord {
  readonly id: string;
  /** The hash of the record, which the history's entry vouches for. */
  readonly seal: string;
}

const isRecord = once(() => validator<QuarantineRecord>("quarantine-record"));

export const recordText = (record: QuarantineRecord): string => `${JSON.stringify(record, null, 2)}\n`;

function parsed(bytes: Buffer): QuarantineRecord | undefined {
  let value: unknown;
  try {
    value = JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
  const fits = isRecord();
  return fits(value) && isNotePath(value.path) ? value : undefined;
}

export class Hold {
  readonly folder: PrivateFolder;
  /** Newest first. */
  readonly notes: readonly Held[];
  /** The records that cannot be read, as the user would name them. */
  readonly damaged: readonly string[];

  constructor(place: Place) {
    this.folder = new PrivateFolder(place, "quarantine");
    const [notes, damaged]: [Held[], string[]] = [[], []];
    for (const id of this.folder.ids()) {
      const bytes = this.folder.read(`${id}.json`);
      const record = bytes && parsed(bytes);
      if (record) notes.push({ ...record, id, seal: commitment(bytes) });
      else damaged.push(this.folder.shown(`${id}.json`));
    }
    [this.notes, this.damaged] = [notes.sort((a, b) => b.order - a.order), damaged];
  }

  bytes({ id }: Held): Buffer | undefined {
    return this.folder.read(`${id}.held`);
  }

  verifiedBytes(held: Held): Buffer {
    const bytes = this.bytes(held);
    if (bytes && commitment(bytes) === held.hash) return bytes;
    const fate = bytes ? "was changed" : "is gone";
    throw new RotbenchError(`cannot release ${held.path}: its copy ${this.folder.shown(`${held.id}.held`)} ${fate}`);
  }

  add(id: string, record: QuarantineRecord, bytes: Buffer): void {
    this.folder.write(`${id}.held`, bytes);
    this.folder.write(`${id}.json`, recordText(record));
  }

  remove({ id }: Held): void {
    for (const extension of ["held", "json"]) this.folder.remove(`${id}.${extension}`);
  }
}
