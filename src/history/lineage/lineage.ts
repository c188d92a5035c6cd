import { splitLines } from "../../base/diff.ts";
import type { Folder } from "../../base/fs/folder.ts";
import { addTo, groupBy } from "../../base/group.ts";
import { countUpTo } from "../../base/span.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Integrity } from "../../vault/integrity.ts";
import { isFiller, isRestoration, type Revision, revisionsOf, textOf } from "./revision.ts";

/** A line that this many deleted files have is boilerplate. */
const MAX_HOLDERS = 20;

function contentLines(revision: Revision): Set<string> {
  return new Set(splitLines(textOf(revision) ?? "").flatMap((line) => (isFiller(line) ? [] : line.trim())));
}

const sizeOf = (lines: Iterable<string>): number => [...lines].reduce((sum, line) => sum + line.length, 0);

/**
 * Pairs the files that a batch `made` with those that it `removed`, from new to old.
 * As for git, a pair has the same content, or shares more than half of it.
 */
function renamesAmong(made: readonly Revision[], removed: readonly Revision[]): Map<Revision, Revision> {
  const renames = new Map<Revision, Revision>();
  const byContent = groupBy(removed, ({ contentHash }) => contentHash);
  for (const revision of made) {
    const twin = byContent.get(revision.contentHash)?.shift();
    if (twin) renames.set(revision, twin);
  }
  const sizes = new Map<Revision, number>();
  const holders = new Map<string, Revision[]>();
  for (const old of renames.size < made.length ? [...byContent.values()].flat() : []) {
    const lines = contentLines(old);
    sizes.set(old, sizeOf(lines));
    for (const line of lines) addTo(holders, line, old);
  }
  for (const revision of made) {
    if (renames.has(revision) || sizes.size === 0) continue;
    const lines = contentLines(revision);
    const shared = new Map<Revision, number>();
    for (const line of lines) {
      const olds = holders.get(line) ?? [];
      for (const old of olds.length > MAX_HOLDERS ? [] : olds)
        if (sizes.has(old)) shared.set(old, (shared.get(old) ?? 0) + line.length);
    }
    const [old, size = 0] = [...shared].sort((a, b) => b[1] - a[1])[0] ?? [];
    if (!old || 4 * size <= sizeOf(lines) + (sizes.get(old) ?? 0)) continue;
    renames.set(revision, old);
    sizes.delete(old);
  }
  return renames;
}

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

  /** The content of a path after a batch, or its last content if it was deleted by then. */
  asOf(path: string, batch: number): Revision | undefined {
    const revisions = this.revisionsAt(path);
    const last = revisions[countUpTo(revisions, batch, (revision) => revision.batch) - 1];
    return last?.isDeletion ? this.#earlier.get(last) : last;
  }

  /** The entries that the writer had read. */
  parents(revision: Revision): Revision[] {
    const named = Array.isArray(revision.derivedFrom) && !isRestoration(revision) ? revision.derivedFrom : [];
    return named.flatMap((seq) => this.entry(seq) ?? []).filter((parent) => parent !== revision);
  }

  /** The note's revision before this one, under another name if it was renamed. */
  previous(revision: Revision): Revision | undefined {
    const earlier = this.#earlier.get(revision);
    return this.#isNew(revision) ? (this.#renamesIn(revision.batch).get(revision) ?? earlier) : earlier;
  }

  /** The earlier revision that a restore brought back whole. */
  restored(revision: Revision): Revision | undefined {
    if (!isRestoration(revision)) return undefined;
    const isTwin = (other: Revision): boolean =>
      other.batch < revision.batch && other.file === revision.file && other.contentHash === revision.contentHash;
    if (revision.entry?.reason === "release") return this.files.get(revision.file ?? "")?.findLast(isTwin);
    const named = this.entry(revision.derivedFrom?.[0] ?? -1);
    return named && isTwin(named) ? named : undefined;
  }

  /** The revision that this one was made from. For a restore that is the restored one, which skips the undone edits. */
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
    const removed = revisions
      .flatMap((revision) => (revision.isDeletion && this.#earlier.get(revision)) || [])
      // `forget` writes and deletes an index in one batch, which is not a rename.
      .filter((revision) => revision.batch !== batch);
    const made = revisions.filter((revision) => this.#isNew(revision) && !this.restored(revision));
    renames = renamesAmong(made, removed);
    this.#renames.set(batch, renames);
    return renames;
  }
}
