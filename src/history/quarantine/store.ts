// The quarantine folder. A note in it is two files with a random name: its bytes, and a record of where it was.

import { RotbenchError } from "../../base/errors.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { tryParseJson } from "../../base/json.ts";
import { once } from "../../base/lazy.ts";
import { validator } from "../../base/schemas.ts";
import type { DataDir } from "../../integrity/log/data-dir.ts";
import { commitment } from "../../integrity/log/entry.ts";
import { isNotePath } from "../files/note-file.ts";
import { PrivateFolder } from "../files/private-folder.ts";
import type { RemovedEntries } from "./index-entries.ts";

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
  readonly indexes: readonly RemovedEntries[];
}

export interface QuarantinedNote extends QuarantineRecord {
  readonly id: string;
  /** The hash of the record, which the history's entry vouches for. */
  readonly seal: string;
}

const FOLDER = "quarantine";

const recordValidator = once(() => validator<QuarantineRecord>("quarantine-record"));

export const recordText = (record: QuarantineRecord): string => `${JSON.stringify(record, null, 2)}\n`;

function parsed(bytes: Buffer): QuarantineRecord | undefined {
  const value = tryParseJson(bytes.toString());
  const fits = recordValidator();
  return fits(value) && isNotePath(value.path) ? value : undefined;
}

export class Quarantine {
  readonly folder: PrivateFolder;
  /** Newest first. */
  readonly notes: readonly QuarantinedNote[];
  /** The records that cannot be read, as the user would name them. */
  readonly damaged: readonly string[];

  constructor(dataDir: DataDir) {
    this.folder = new PrivateFolder(dataDir, FOLDER);
    const [notes, damaged]: [QuarantinedNote[], string[]] = [[], []];
    for (const id of this.folder.ids()) {
      const bytes = this.folder.read(`${id}.json`);
      const record = bytes && parsed(bytes);
      if (record) notes.push({ ...record, id, seal: commitment(bytes) });
      else damaged.push(this.folder.shown(`${id}.json`));
    }
    [this.notes, this.damaged] = [notes.sort((a, b) => b.order - a.order), damaged];
  }

  bytes({ id }: QuarantinedNote): Buffer | undefined {
    return this.folder.read(`${id}.held`);
  }

  verifiedBytes(held: QuarantinedNote): Buffer {
    const bytes = this.bytes(held);
    if (bytes && commitment(bytes) === held.hash) return bytes;
    const fate = bytes ? "was changed" : "is gone";
    throw new RotbenchError(`cannot release ${held.path}: its copy ${this.folder.shown(`${held.id}.held`)} ${fate}`);
  }

  add(id: string, record: QuarantineRecord, bytes: Buffer): void {
    this.folder.write(`${id}.held`, bytes);
    this.folder.write(`${id}.json`, recordText(record));
  }

  /** Removes the files that an interrupted quarantine left without a record, if `isUnwanted` accepts their content. */
  removeStrays(isUnwanted: (bytes: Buffer) => boolean): void {
    const names = new Set(this.folder.names());
    for (const name of names) {
      const isStray = name.endsWith(".tmp") || (name.endsWith(".held") && !names.has(name.replace(/held$/, "json")));
      const bytes = isStray && this.folder.read(name);
      if (bytes && isUnwanted(bytes)) this.folder.remove(name);
    }
  }

  remove({ id }: QuarantinedNote): void {
    for (const extension of ["held", "json"]) this.folder.remove(`${id}.${extension}`);
  }
}

const known = new WeakMap<DataDir, { readonly state: string; readonly paths: ReadonlySet<string> }>();

/** The original paths of the quarantined notes. The result is cached until the folder changes. */
export function quarantinedPaths(dataDir: DataDir): ReadonlySet<string> {
  const stats = dataDir.stats(FOLDER);
  if (!stats) return new Set();
  const [before, state] = [known.get(dataDir), `${stats.ino} ${stats.mtimeMs}`];
  if (before?.state === state) return before.paths;
  const folder = new PrivateFolder(dataDir, FOLDER);
  // Read only the path, without the schema: a damaged record still quarantines its note, and the hook must not load ajv.
  const paths = new Set(
    folder.readAll().flatMap(({ value }) => (isRecord(value) && typeof value.path === "string" ? value.path : [])),
  );
  known.set(dataDir, { state, paths });
  return paths;
}
