// Where the names and contents of revisions come from. A clone has no payloads, but its files and git have most of
// both. Neither is trusted: a name or a content counts only if it has the hash that the entry committed to.

import type { Folder } from "../../base/fs/folder.ts";
import { groupBy } from "../../base/group.ts";
import { once } from "../../base/lazy.ts";
import { LIMITS } from "../../base/limits.ts";
import { fileVersion, linkVersion, type Version } from "../../integrity/log/content.ts";
import { versionAt } from "../../integrity/log/files.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Payloads } from "../../integrity/log/payloads.ts";
import { entriesOf } from "../../vault/integrity.ts";

const BLOBS_AT_ONCE = 200;

export interface Sources {
  readonly history: History | undefined;
  readonly payloads: () => Payloads;
  readonly folder: () => Folder;
  /** The last place to look in. */
  readonly reach: "payloads" | "disk" | "git";
  /** Reads a record, where the history is that of a store's file. */
  readonly recordAt?: ((id: string) => Version | undefined) | undefined;
}

export class Contents {
  readonly sources: Sources;
  /** By the hash of the path. */
  readonly names: Map<string, string | undefined> = new Map();
  readonly #fromGit: Map<string | undefined, Version> = new Map();
  readonly #present = once(() => {
    const { reach, folder, history } = this.sources;
    return new Map((reach === "payloads" ? [] : entriesOf(folder())).map((path) => [history?.pathHash(path), path]));
  });
  /** The blobs of each recorded file that are not read yet, the newest first. */
  readonly #blobs = once(() => {
    const { reach, history } = this.sources;
    const blobs = (reach === "git" && history?.tracking?.everyBlob()) || [];
    const byFile = groupBy(blobs, ({ path }) => history?.pathHash(path) ?? "");
    return new Map([...byFile].flatMap(([file, unread]) => (history?.versions.has(file) ? [[file, unread]] : [])));
  });

  constructor(sources: Sources) {
    this.sources = sources;
  }

  pathOf(file: string): string | undefined {
    if (!this.names.has(file))
      this.names.set(file, this.#inPayloads(file) ?? this.#present().get(file) ?? this.#blobs().get(file)?.[0]?.path);
    return this.names.get(file);
  }

  onDisk(path: string | undefined): Version | undefined {
    const { reach, recordAt, folder } = this.sources;
    if (path === undefined || reach === "payloads") return undefined;
    return recordAt ? recordAt(path) : versionAt(folder(), path);
  }

  inGit(file: string, contentHash: string | undefined): Version | undefined {
    const { history } = this.sources;
    const own = this.#blobs().get(file);
    while (own?.length && !this.#fromGit.has(contentHash)) {
      // Starting git costs more than reading a blob, so those of other files fill the batch.
      const batch = own.splice(0, BLOBS_AT_ONCE);
      for (const others of this.#blobs().values()) batch.push(...others.splice(0, BLOBS_AT_ONCE - batch.length));
      const ids = batch.map(({ id }) => id);
      const read = history?.tracking?.git.blobs(ids, LIMITS.noteBytes);
      for (const { id, path, kind } of batch) {
        this.names.set(history?.pathHash(path) ?? path, path);
        const bytes = read?.get(id);
        const version = bytes && (kind === "file" ? fileVersion : linkVersion)(bytes);
        if (version) this.#fromGit.set(history?.contentHash(version.digest), version);
      }
    }
    return this.#fromGit.get(contentHash);
  }

  #inPayloads(file: string): string | undefined {
    const { history, payloads } = this.sources;
    for (const { entry, mark } of [...(history?.versions.get(file) ?? []), ...(history?.pending ?? [])]) {
      const path = mark?.pathHash === file ? payloads().details(entry)?.path : undefined;
      // A writer could name one file in its payload, and mark another.
      if (path !== undefined && history?.pathHash(path) === file) return path;
    }
    return undefined;
  }
}
