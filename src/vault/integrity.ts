import { sortByCodePoint } from "../base/compare.ts";
import type { Folder } from "../base/fs/folder.ts";
import type { VaultDir } from "../base/fs/write-whole.ts";
import { once } from "../base/lazy.ts";
import { adviceOn } from "../integrity/cure.ts";
import { type Change, currentStep, differences, isOnlyElsewhere } from "../integrity/log/changes.ts";
import { fileDigest, type Version } from "../integrity/log/content.ts";
import { DataDir } from "../integrity/log/data-dir.ts";
import { versionAt } from "../integrity/log/files.ts";
import type { History } from "../integrity/log/history.ts";
import { activity, type Expected, type Inspection, inspect } from "../integrity/log/inspect.ts";
import { Payloads } from "../integrity/log/payloads.ts";
import { vouching } from "../integrity/log/standing.ts";
import { covered, notYetCovered } from "./covered.ts";
import { hasDroppedLog } from "./older.ts";

/** Every file and symlink of a folder. */
export function entriesOf({ listing }: Folder): string[] {
  return sortByCodePoint([...listing.files, ...listing.symlinks]);
}

/** The records of a store, which a history covers in place of a folder's files. */
export interface StoreRecords {
  readonly vaultDir: VaultDir;
  readonly paths: readonly string[];
  versionAt(path: string): Version | undefined;
}

/** A folder and its history. Create it before any file is read, so that the bytes checked are the bytes verified. */
export class Integrity {
  readonly inspection: Inspection;
  readonly payloads: () => Payloads;
  /** How the owner ends the faults of the inspection, if a command does. */
  readonly cure: () => string | undefined;
  readonly #folder: Folder;
  readonly #storeRecords: StoreRecords | undefined;
  readonly #dataDir: DataDir;
  readonly #digests: Map<string, string> = new Map();
  readonly #activity: string;

  constructor(folder: Folder, expected: Expected, storeRecords?: StoreRecords) {
    [this.#folder, this.#storeRecords] = [folder, storeRecords];
    this.#dataDir = new DataDir(storeRecords?.vaultDir ?? folder);
    this.#activity = activity(this.#dataDir);
    this.inspection = inspect(this.#dataDir, expected);
    this.payloads = once(() => new Payloads(this.#dataDir));
    this.cure = () => adviceOn(this.#dataDir.vaultDir, this.inspection.faults, expected);
    if (!this.history) return;
    const links = new Set(folder.listing.symlinks);
    folder.onRead.push((path, read) => {
      if (read.kind === "bytes" && !this.#digests.has(path) && !links.has(path))
        this.#digests.set(path, fileDigest(read.bytes));
    });
  }

  get history(): History | undefined {
    return this.inspection.history;
  }

  /** Whether the vault has a history, or should have one. */
  get applies(): boolean {
    return this.history !== undefined || this.inspection.faults.length > 0;
  }

  /** Whether the owner, who must be known from outside the vault, recorded the bytes that were read of this file. */
  ownerVouchesFor(path: string): boolean {
    const { history, faults, pinned } = this.inspection;
    const digest = this.#digests.get(path);
    if (!history || faults.length > 0 || !pinned || digest === undefined) return false;
    return vouching(history, path, digest)?.byOwner === true;
  }

  readonly #covered = once(() => covered(this.#folder, this.history?.first?.covers));

  readonly #isNotYetCovered = once(() => this.history && notYetCovered(() => this.#folder, this.history));

  /** Whether a file is memory that the history predates, and that the next `record` takes in. */
  awaitsRecording(path: string): boolean {
    return !this.#storeRecords && (this.#isNotYetCovered()?.(path) ?? false);
  }

  /** Whether a change to this file would show. A layout that a flag names may have notes beyond the history. */
  covers(path: string): boolean {
    const { history } = this;
    if (!history) return false;
    if (this.#storeRecords || this.#covered().has(path)) return true;
    return currentStep(history.versions.get(history.pathHash(path))) !== undefined;
  }

  /** Whether git has checked out an older state than the newest that was recorded here. */
  isOlder(): boolean {
    const { history, older } = this.inspection;
    if (!history) return false;
    return Boolean(older) || hasDroppedLog(history) || this.differences().some(({ byGit }) => byGit === "older");
  }

  /** The changes that nobody recorded. */
  readonly changes: () => readonly Change[] = once(() => this.differences().filter(({ byGit }) => !byGit));

  /** How the folder differs from the newest recorded state, also where git did it. */
  readonly differences: () => readonly Change[] = once(() => {
    const { history } = this;
    if (!history) return [];
    const storeRecords = this.#storeRecords;
    const onDisk = (path: string): string | undefined =>
      (storeRecords ? storeRecords.versionAt(path) : versionAt(this.#folder, path))?.digest;
    const has = (path: string): boolean => !!storeRecords || (this.#covered().has(path) && !this.awaitsRecording(path));
    let changes = differences(history, entriesOf(this.#folder), has, (path) => this.#digests.get(path) ?? onDisk(path));
    const known = history.steps.length;
    // A concurrent writer may have recorded a change since the history was read.
    if (changes.length > 0 && activity(this.#dataDir) !== this.#activity && history.catchUp(new Set())) {
      const since = [...history.steps.slice(known), ...history.pending];
      const recorded = new Set(since.map(({ mark }) => `${mark?.pathHash} ${mark?.contentHash}`));
      changes = changes.filter(({ pathHash, digest }) => !recorded.has(`${pathHash} ${history.contentHash(digest)}`));
    }
    // The folder was listed before the history was read, so it lacks a note that was added and recorded in between.
    const isJustAdded = ({ path, recorded }: Change): boolean => {
      const named = path === undefined && recorded ? this.payloads().details(recorded.entry)?.path : undefined;
      return named !== undefined && vouching(history, named, onDisk(named)) !== undefined;
    };
    return changes.filter((change) => !isOnlyElsewhere(change, this.payloads) && !isJustAdded(change));
  });
}
