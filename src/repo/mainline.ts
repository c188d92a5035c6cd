// The history of HEAD along first parents, so a merge counts as one change. A commit's age is its distance from HEAD.
import { addTo } from "../base/group.ts";
import { once } from "../base/lazy.ts";
import { countUpTo } from "../base/span.ts";
import type { Git } from "./git.ts";
import { firstParentLog, logOfSteps, type Step, stepsBack } from "./raw-log.ts";
import { PathIndex, Snapshot } from "./snapshot.ts";

/** Most notes are young, so history is read in runs that start small and grow. */
const FIRST_RUN = 400;
const MAX_RUN = 8000;
const MAX_COMMITS = 100_000;

/** What a commit did to one file. The ids are of blobs; one is undefined where there was no file. */
export interface Change {
  readonly path: string;
  readonly age: number;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export interface Commit {
  readonly id: string;
  readonly age: number;
  /** When it was committed, in milliseconds. */
  readonly time: number;
  readonly changes: readonly Change[];
}

const blobId = (id: string | undefined): string | undefined => (id === undefined || /^0+$/.test(id) ? undefined : id);

export class Mainline {
  readonly git: Git;
  readonly head: string;
  /** Whether a read of the log failed, or stopped at `MAX_COMMITS`. */
  isCutShort = false;
  /** Every path in HEAD and in the commits read so far. */
  readonly paths: () => PathIndex = once(() => new PathIndex([...this.#atHead().keys(), ...this.#changes.keys()]));
  readonly #commits: Commit[] = [];
  readonly #changes: Map<string, Change[]> = new Map();
  readonly #snapshots: Map<number, Snapshot> = new Map();
  readonly #atHead: () => ReadonlyMap<string, string> = once(() => {
    const files = this.git.filesAt(this.head);
    this.isCutShort ||= !files;
    return files ?? new Map();
  });
  #next: string | undefined;

  /** The age of the commit from which a change is audited. */
  readonly baseAge: number | undefined;
  #toBase: readonly Step[];

  /** With a `base`, the history goes through that commit, even if a merge brought it in. */
  constructor(git: Git, head: string, base?: string) {
    this.#toBase = base === undefined || base === head ? [] : stepsBack(git, head, base);
    this.baseAge = base === undefined ? undefined : this.#toBase.length;
    this.git = git;
    this.head = head;
    this.#next = head;
  }

  /** Undefined past the start of the history. */
  commit(age: number): Commit | undefined {
    while (age >= this.#commits.length && this.#readMore());
    return this.#commits[age];
  }

  /** The files as the commit of this age left them. */
  at(age: number): Snapshot {
    this.commit(age);
    const snapshot = this.#snapshots.get(age) ?? new Snapshot(this, age);
    this.#snapshots.set(age, snapshot);
    return snapshot;
  }

  /** The id of a file's blob at an age that has been read. */
  blobAt(path: string, age: number): string | undefined {
    const changes = this.changesRead(path);
    const undone = changes[countUpTo(changes, age - 1, (change) => change.age) - 1];
    return undone ? undone.before : this.#atHead().get(path);
  }

  /** The changes to a path in the commits read so far, the newest first. */
  changesRead(path: string): readonly Change[] {
    return this.#changes.get(path) ?? [];
  }

  /** The versions that a file had up to the commit of age `from`, the newest first, back to its creation. */
  versions(path: string, from = 0): Change[] {
    if (!this.commit(from) || this.blobAt(path, from) === undefined) return [];
    const isCreation = ({ age, before }: Change): boolean => age >= from && before === undefined;
    while (!this.changesRead(path).some(isCreation) && this.#readMore());
    const changes = this.changesRead(path).filter(({ age }) => age >= from);
    return changes.slice(0, changes.findIndex(isCreation) + 1 || undefined);
  }

  /** The newest commit that is no later than `time`. */
  commitBy(time: number): Commit | undefined {
    for (let age = 0; ; age++) {
      const commit = this.commit(age);
      if (!commit || commit.time <= time) return commit;
    }
  }

  #readMore(): boolean {
    if (this.#next === undefined) return false;
    const count = Math.min(MAX_RUN, Math.max(FIRST_RUN, this.#commits.length), MAX_COMMITS - this.#commits.length);
    const steps = this.#toBase;
    this.#toBase = [];
    const fields =
      steps.length > 0
        ? logOfSteps(this.git, steps)
        : count > 0
          ? firstParentLog(this.git, this.#next, count)
          : undefined;
    this.#next = undefined;
    this.isCutShort ||= !fields;
    const paths = this.paths();
    let changes: Change[] = [];
    for (let i = 0; fields && i < fields.length; i++) {
      const words = (fields[i] as string).trimStart().split(" ");
      if (words[0] === "commit") {
        changes = [];
        this.#commits.push({ id: words[1] ?? "", age: this.#commits.length, time: Number(words[2]) * 1000, changes });
        this.#next = words[3] || undefined;
      } else if (words[0]?.startsWith(":")) {
        const [path, age] = [fields[++i] ?? "", this.#commits.length - 1];
        const change = { path, age, before: blobId(words[2]), after: blobId(words[3]) };
        changes.push(change);
        addTo(this.#changes, path, change);
        paths.add(path);
      }
    }
    return fields !== undefined;
  }
}
