import type { Folder } from "../../base/fs/folder.ts";
import { addTo, groupBy } from "../../base/group.ts";
import { countUpTo } from "../../base/span.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Integrity } from "../../vault/integrity.ts";
import { renamesAmong } from "./renames.ts";
import { putsBack, type Revision, revisionsOf } from "./revision.ts";

/** Every revision of a vault, and which one each was made from. */
export class Lineage {
  readonly folder: Folder;
  readonly history: History | undefined;
  /** In order of time. */
  readonly batches: ReadonlyMap<number, readonly Revision[]>;
  /** The revisions of each file, oldest first. */
  readonly files: ReadonlyMap<string, readonly Revision[]>;
  readonly #bySeq: Map<number, Revision> = new Map();
  readonly #earlier: Map<Revision, Revision> = new Map();
  readonly #renames: Map<number, ReadonlyMap<Revision, Revision>> = new Map();

  constructor(folder: Folder, integrity: Integrity) {
    const revisions = revisionsOf(folder, integrity);
    const files = new Map<string, Revision[]>();
    for (const revision of revisions) {
      if (revision.entry) this.#bySeq.set(revision.entry.seq, revision);
      if (revision.file === undefined) continue;
      const earlier = files.get(revision.file)?.at(-1);
      if (earlier) this.#earlier.set(revision, earlier);
      addTo(files, revision.file, revision);
    }
    [this.folder, this.history, this.files] = [folder, integrity.history, files];
    this.batches = groupBy(revisions, ({ batch }) => batch);
  }

  entry(seq: number): Revision | undefined {
    return this.#bySeq.get(seq);
  }

  revisionsAt(path: string): readonly Revision[] {
    return this.files.get(this.history?.pathHash(path) ?? path) ?? [];
  }

  /** What could be read at a path once a batch was recorded: its content then, or the last that it had. */
  asOf(path: string, batch: number): Revision | undefined {
    const revisions = this.revisionsAt(path);
    const last = revisions[countUpTo(revisions, batch, (revision) => revision.batch) - 1];
    return last?.isDeletion ? this.#earlier.get(last) : last;
  }

  /** The entries that the writer had read. */
  parents(revision: Revision): Revision[] {
    const named = Array.isArray(revision.derivedFrom) && !putsBack(revision) ? revision.derivedFrom : [];
    return named.flatMap((seq) => this.entry(seq) ?? []).filter((parent) => parent !== revision);
  }

  /** The note's revision before this one, under another name if it was renamed. */
  previous(revision: Revision): Revision | undefined {
    const earlier = this.#earlier.get(revision);
    return this.#isNew(revision) ? (this.#renamesIn(revision.batch).get(revision) ?? earlier) : earlier;
  }

  /** The earlier revision that a restore brought back whole. */
  restored(revision: Revision): Revision | undefined {
    if (!putsBack(revision)) return undefined;
    const isTwin = (other: Revision): boolean =>
      other.batch < revision.batch && other.file === revision.file && other.contentHash === revision.contentHash;
    if (revision.entry?.reason === "release") return this.files.get(revision.file ?? "")?.findLast(isTwin);
    const named = this.entry(revision.derivedFrom?.[0] ?? -1);
    return named && isTwin(named) ? named : undefined;
  }

  /** What a revision was made from. A restore goes back, and leaves out the edits that it undid. */
  base(revision: Revision): Revision | undefined {
    return this.restored(revision) ?? this.previous(revision);
  }

  /** The revisions whose edits add up to this one, newest first. */
  ancestry(revision: Revision): Revision[] {
    const chain: Revision[] = [];
    for (let at: Revision | undefined = revision; at; at = this.base(at)) if (!this.restored(at)) chain.push(at);
    return chain;
  }

  #isNew(revision: Revision): boolean {
    return revision.file !== undefined && !revision.isDeletion && (this.#earlier.get(revision)?.isDeletion ?? true);
  }

  #renamesIn(batch: number): ReadonlyMap<Revision, Revision> {
    let renames = this.#renames.get(batch);
    if (renames) return renames;
    const revisions = this.batches.get(batch) ?? [];
    const removed = revisions.flatMap((revision) => (revision.isDeletion && this.#earlier.get(revision)) || []);
    const made = revisions.filter((revision) => this.#isNew(revision) && !this.restored(revision));
    renames = renamesAmong(made, removed);
    this.#renames.set(batch, renames);
    return renames;
  }
}
