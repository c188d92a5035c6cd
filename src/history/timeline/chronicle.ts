import { Folder } from "../../base/fs/folder.ts";
import { once } from "../../base/lazy.ts";
import { HistoryReader } from "../../integrity/log/casebook.ts";
import type { Version } from "../../integrity/log/content.ts";
import { versionAt } from "../../integrity/log/files.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Step } from "../../integrity/log/news.ts";
import { isWorthEntering } from "../../repo/repository.ts";
import { entriesOf } from "../../vault/integrity.ts";
import type { RecordFolder } from "../../vault/record-folder.ts";

/** A casebook beside the folder as it is now, from which a clone learns the names of its files. */
export class Chronicle extends HistoryReader {
  readonly folder: () => Folder = once(
    () => this.store?.() ?? new Folder(this.history.place.site.root, isWorthEntering),
  );
  /** Reads the records, where the history is that of a store's file. */
  readonly store: (() => RecordFolder) | undefined;
  /** The note or folder that is asked about; "" for the whole vault. */
  readonly scope: string;
  readonly #names: Map<string, string | undefined> = new Map();
  readonly #present: () => ReadonlyMap<string, string> = once(
    () => new Map(entriesOf(this.folder()).map((path) => [this.history.pathHash(path), path])),
  );

  constructor(history: History, scope: string, store?: () => RecordFolder) {
    super(history);
    this.store = store;
    this.scope = scope;
    this.#names.set(history.pathHash(scope), scope);
  }

  /** A note or a record as it is now. */
  versionAt(path: string): Version | undefined {
    return this.store ? this.store().holdings.versionAt(path) : versionAt(this.history.place.site, path);
  }

  /** Undefined for a file that is gone, and whose payloads are not here. */
  pathOf(pathHash: string): string | undefined {
    if (!this.#names.has(pathHash))
      this.#names.set(pathHash, this.#recorded(pathHash) ?? this.#present().get(pathHash));
    return this.#names.get(pathHash);
  }

  noteOf({ mark }: Step): string | undefined {
    return mark && this.pathOf(mark.pathHash);
  }

  isInScope(path: string | undefined): boolean {
    return this.scope === "" || `${path ?? ""}/`.startsWith(`${this.scope}/`);
  }

  #recorded(pathHash: string): string | undefined {
    for (const { entry } of this.history.versions.get(pathHash) ?? []) {
      const path = this.payloads.details(entry)?.path;
      // A writer could name one file in its payload, and mark another.
      if (typeof path === "string" && this.history.pathHash(path) === pathHash) return path;
    }
    return undefined;
  }
}
