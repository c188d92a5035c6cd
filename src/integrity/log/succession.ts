// What an entry says of the versions before it, so that git's merges of it can be checked.
import { once } from "../../base/lazy.ts";
import { ancestry } from "./ancestry.ts";
import { fileDigest, type Version } from "./content.ts";
import { editLine, hunksBetween, lineHashes, shapeOf } from "./edits.ts";
import { placeOf, type Statement } from "./entry.ts";
import type { History } from "./history.ts";
import type { Step } from "./new-entries.ts";
import type { Payloads } from "./payloads.ts";
import { standingOf } from "./standing.ts";
import { OURS } from "./tracking.ts";

/** A text that the new version may have been made from. */
interface Base {
  readonly bytes: Buffer;
  readonly steps: readonly Step[];
}

export class Succession {
  readonly #history: History;
  readonly #vault: string;
  readonly #log: string;
  readonly #payloads: Payloads;
  /** A stash holds versions that may come back. So do the other branches, where git does not carry the history. */
  readonly #mayReturn = once(() => {
    const { tracking } = this.#history;
    return tracking !== undefined && (!tracking.hasLog("") || tracking.git.commitOf("refs/stash") !== undefined);
  });

  /** For one batch of the log that is being written. */
  constructor(history: History, vault: string, log: string, payloads: Payloads) {
    [this.#history, this.#vault, this.#log, this.#payloads] = [history, vault, log, payloads];
  }

  /** The newest version, and what git has checked out, unless the newest is in this very log. */
  #bases(path: string, newest: Step): Base[] {
    const history = this.#history;
    const recorded = this.#payloads.content(newest.entry);
    const own = recorded ? [{ bytes: recorded, steps: [newest] }] : [];
    const tracking = (newest.signed.log ?? "") === this.#log ? undefined : history.tracking;
    const staged = tracking?.checkedOut(path);
    // In a conflict the index has no one version, and the commit to come will be a change to HEAD's.
    const ours = staged ? undefined : tracking?.checkedOut(path, OURS);
    if (ours) return [{ bytes: ours, steps: history.headsOf(history.pathHash(path)) }];
    const steps = staged && standingOf(history, path, fileDigest(staged), staged)?.steps;
    return staged && steps?.length ? [{ bytes: staged, steps }, ...own] : own;
  }

  /** `path` is given where the entry should have a line in `edits`. `withHunks` is false where that may show no old line. */
  of(
    pathHash: string,
    path: string | undefined,
    version: Version | undefined,
    withHunks: boolean,
  ): Pick<Statement, "replaces" | "beside"> & { edit?: string } {
    const history = this.#history;
    const tops = history.headsOf(pathHash);
    const bytes = version?.kind === "file" && path !== undefined ? version.bytes : undefined;
    const lines = bytes && lineHashes(this.#vault, bytes);
    const hasBase = lines || (!version && this.#mayReturn());
    const bases = hasBase && path !== undefined && tops[0] && withHunks ? this.#bases(path, tops[0]) : [];
    // A deletion has no text to go by, so it follows what git has checked out.
    const [nearest] = bases
      .slice(0, lines ? undefined : 1)
      .map((base) => ({ ...base, hunks: hunksBetween(lineHashes(this.#vault, base.bytes), lines ?? []) }))
      .map((base) => ({
        ...base,
        size: base.hunks.reduce((sum, hunk) => sum + hunk.added.length + hunk.removed.length, 0),
      }))
      .sort((a, b) => a.size - b.size);
    // What a stash holds may come back, and is then merged with this version. Otherwise what it lacks was discarded.
    const included = once(() => ancestry(history.versions.get(pathHash) ?? [], nearest?.steps ?? [], history.has));
    // `git commit -a` takes an edit to its branch, and leaves the new log behind.
    const isOnBranch = ({ mark }: Step): boolean =>
      (history.tracking?.pastDigests(path ?? "", "--branches") ?? []).some(
        (digest) => history.contentHash(digest) === mark?.contentHash,
      );
    const stashed = tops.filter(
      (top) => nearest?.steps.includes(top) === false && !included().has(top) && (this.#mayReturn() || isOnBranch(top)),
    );
    const followed = stashed.length > 0 && nearest ? nearest.steps : tops;
    const places = (some: readonly Step[]): string[] =>
      some.flatMap(({ signed }) => ((signed.log ?? "") === this.#log ? [] : placeOf(signed)));
    const [replaces, beside] = [places(followed), places(stashed)];
    return {
      ...(replaces.length > 0 && { replaces }),
      ...(beside.length > 0 && { beside }),
      ...(lines && { edit: editLine({ shape: shapeOf(lines), ...(nearest && { hunks: nearest.hunks }) }) }),
    };
  }
}
