import path from "node:path";
import { Folder, type Target } from "../base/fs/folder.ts";
import type { FileBytes } from "../base/fs/read.ts";
import { noteOfRecord } from "../hosts/stores/note.ts";
import type { StoreFile } from "../hosts/stores/read.ts";
import type { StoreRecord } from "../hosts/stores/record.ts";
import { fileVersion, type Version } from "../integrity/log/content.ts";
import { storeDirOf } from "../integrity/log/vault-dir.ts";
import type { StoreRecords } from "./integrity.ts";

/** A store as a folder that lies on no disk: a note for each record, named by its id. */
export class RecordFolder extends Folder {
  readonly records: ReadonlyMap<string, StoreRecord>;
  /** The texts beside the records. They can be read as notes, but are not listed, so no history holds them. */
  readonly parts: ReadonlyMap<string, StoreRecord>;
  readonly storeRecords: StoreRecords;
  readonly #format: string;

  constructor({ name, real, format, records, bad, parts }: StoreFile) {
    // A bad record counts, and stands empty.
    const blanks = bad.map(({ label, line }): StoreRecord => ({ id: label, text: "", line }));
    const byId = new Map([...blanks, ...records].map((record) => [record.id, record]));
    const listing = {
      files: [...byId.keys()],
      folders: [],
      symlinks: [],
      special: [],
      unentered: [],
      unreadable: new Map(),
    };
    super(name, undefined, { root: path.dirname(real), listing });
    [this.records, this.#format] = [byId, format];
    this.parts = new Map(parts.flatMap((part) => ("texts" in part ? part.texts : [])).map((text) => [text.id, text]));
    this.storeRecords = {
      vaultDir: storeDirOf(name, real),
      paths: listing.files,
      versionAt: (id) => this.#version(id),
    };
  }

  /** No link leads to a record, and no id can pass for a configuration or a signature. */
  override locate(): Target {
    return { kind: "missing" };
  }

  override read(id: string, maxBytes: number): FileBytes {
    const record = this.records.get(id) ?? this.parts.get(id);
    if (!record) return { kind: "absent" };
    const bytes = Buffer.from(noteOfRecord(record, this.#format));
    return bytes.length > maxBytes ? { kind: "too-large" } : { kind: "bytes", bytes };
  }

  #version(id: string): Version | undefined {
    const record = this.records.get(id);
    if (!record) return undefined;
    return fileVersion(Buffer.from(noteOfRecord({ ...record, text: record.wholeText ?? record.text }, this.#format)));
  }
}
