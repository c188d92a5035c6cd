import type { Folder } from "../../base/fs/folder.ts";
import { addTo } from "../../base/group.ts";
import { memoize, once } from "../../base/lazy.ts";
import { countUpTo } from "../../base/span.ts";
import { heads } from "../../integrity/log/ancestry.ts";
import type { Change } from "../../integrity/log/changes.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import { Payloads } from "../../integrity/log/payloads.ts";
import { standingOf } from "../../integrity/log/standing.ts";
import type { Integrity } from "../../vault/integrity.ts";
import { Contents, type Sources } from "./contents.ts";
import { renamesAmong } from "./renames.ts";
import { type Recorded, Revision } from "./revision.ts";

const positionOf = ({ entry }: Revision): number => entry?.seq ?? Number.MAX_SAFE_INTEGER;
const newestFirst = (a: Revision, b: Revision): number => positionOf(b) - positionOf(a);

/** Some revisions and all that `next` leads to from them, the newest first. */
export function reachable(from: readonly Revision[], next: (revision: Revision) => readonly Revision[]): Revision[] {
  const found = new Set(from);
  for (const revision of found) for (const other of next(revision)) found.add(other);
  return [...found].sort(newestFirst);
}

/** Every revision of a vault, and which ones each was made from. */
export class Lineage {
  readonly contents: Contents;
  readonly history: History | undefined;
  /** Indexed by entry number. */
  readonly recorded: Recorded[] = [];
  /** In order of time. */
  readonly batches: Map<number, Revision[]> = new Map();
  /** The revisions of each file, oldest first. */
  readonly files: Map<string, Revision[]> = new Map();
  readonly #renames = memoize((batch: readonly Revision[]) => renamesAmong(batch, true));

  /** Given the `changes` on disk, it has those too, and what an interrupted write left there. */
  constructor(sources: Sources, changes?: readonly Change[]) {
    const { history } = sources;
    [this.contents, this.history] = [new Contents(sources), history];
    for (const step of history?.steps ?? []) this.recorded.push(this.#add(step) as Recorded);
    for (const step of (changes && history?.pending) ?? []) {
      const path = step.mark && this.contents.pathOf(step.mark.pathHash);
      const now = history?.contentHash(this.contents.onDisk(path)?.digest);
      if (path !== undefined && now === step.mark?.contentHash)
        this.recorded[step.entry.seq] = this.#add(step) as Recorded;
    }
    for (const change of changes ?? []) this.#add(change);
  }

  /** With no history, every file is unrecorded. */
  static of(folder: Folder, { history, payloads, differences }: Integrity, reach: Sources["reach"] = "disk"): Lineage {
    const asNew = (path: string): Change => ({ path, pathHash: path, digest: "", recorded: undefined });
    const changes = history ? differences() : folder.listing.files.map(asNew);
    return new Lineage({ history, payloads, folder: () => folder, reach }, changes);
  }

  /** Only what this copy stores of a history. */
  static stored(
    folder: Folder,
    history: History | undefined,
    payloads = once(() => new Payloads(history?.dataDir ?? new DataDir(folder))),
  ): Lineage {
    return new Lineage({ history, payloads, folder: () => folder, reach: "payloads" });
  }

  get payloads(): Payloads {
    return this.contents.sources.payloads();
  }

  get folder(): Folder {
    return this.contents.sources.folder();
  }

  revisionsAt(path: string): readonly Revision[] {
    return this.files.get(this.history?.pathHash(path) ?? path) ?? [];
  }

  recordedAt(path: string): Recorded[] {
    return this.revisionsAt(path).filter((revision): revision is Recorded => revision.entry !== undefined);
  }

  /** The content of a path after a batch, or its last content if it was deleted by then. */
  asOf(path: string, batch: number): Revision | undefined {
    const revisions = this.revisionsAt(path);
    const last = revisions[countUpTo(revisions, batch, (revision) => revision.batch) - 1];
    return last?.isDeletion ? last.replaces[0] : last;
  }

  /** The entries that the writer had read. */
  parents(revision: Revision): Revision[] {
    const named = revision.isRestoration ? [] : (revision.derivedFrom ?? []);
    return named.flatMap((seq) => this.recorded[seq] ?? []).filter((parent) => parent !== revision);
  }

  /** The other half of a rename. */
  partner(revision: Revision): Revision | undefined {
    const isHalf = revision.file !== undefined && (revision.isDeletion || !revision.old);
    return isHalf ? this.#renames(this.batches.get(revision.batch) ?? []).get(revision) : undefined;
  }

  /** The note's revisions right before this one, under another name if it was renamed. */
  previous(revision: Revision): readonly Revision[] {
    const renamed = revision.isDeletion || this.restored(revision) ? undefined : this.partner(revision);
    return (renamed ?? revision).replaces;
  }

  /** The earlier revision that a restore, or git, brought back whole. */
  restored(revision: Revision): Revision | undefined {
    const isTwin = (other: Revision): boolean =>
      other.batch < revision.batch && other.file === revision.file && other.contentHash === revision.contentHash;
    if (revision.entry?.reason === "release" || revision.byGit === "older")
      return this.files.get(revision.file ?? "")?.findLast(isTwin);
    const named = revision.isRestoration ? this.recorded[revision.derivedFrom?.[0] ?? -1] : undefined;
    return named && isTwin(named) ? named : undefined;
  }

  /** The revisions that this one was made from. For a restore that is the restored one, which skips the undone edits. */
  bases(revision: Revision): readonly Revision[] {
    const restored = this.restored(revision);
    return restored ? [restored] : this.previous(revision);
  }

  /** The revisions whose edits add up to this one, newest first. */
  ancestry(revision: Revision): Revision[] {
    return reachable([revision], (one) => this.bases(one)).filter((one) => !this.restored(one));
  }

  #add(of: Step | Change): Revision {
    const last = this.files.get(("entry" in of ? of.mark?.pathHash : of.pathHash) ?? "")?.at(-1);
    const revision = new Revision(this.contents, of, last ? this.#replaced(of, last) : []);
    if (revision.file !== undefined) addTo(this.files, revision.file, revision);
    addTo(this.batches, revision.batch, revision);
    return revision;
  }

  /** With several logs, a file's `last` revision may be another branch's. */
  #replaced(of: Step | Change, last: Revision): Revision[] {
    const history = this.history as History;
    const revisionsOf = (steps: readonly Step[]): Revision[] =>
      steps.flatMap(({ entry }) => this.recorded[entry.seq] ?? []).filter(({ file }) => file === last.file);
    if (positionOf(last) >= history.steps.length) return [last];
    if (!("entry" in of)) {
      const made = of.byGit && of.path !== undefined ? standingOf(history, of.path, of.digest)?.steps : undefined;
      const steps = made?.length ? made : heads(history.versions.get(of.pathHash) ?? [], history.has);
      return revisionsOf(steps).sort(newestFirst);
    }
    if (last.entry?.log === of.entry.log && !of.entry.replaces) return [last];
    const named = revisionsOf(history.replaced(of)).sort(newestFirst);
    // What it was made from was erased, or lies in a commit that was left out.
    return named.length === 0 && (of.entry.replaces || history.erasedBy.size > 0) ? [last] : named;
  }
}
