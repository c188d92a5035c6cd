import { once } from "../../base/lazy.ts";
import { heads } from "./ancestry.ts";
import type { History } from "./history.ts";
import type { Step } from "./new-entries.ts";
import { Payloads } from "./payloads.ts";
import { type Standing, standingOf } from "./standing.ts";

/** A file that is not as the history last recorded it. */
export interface Change {
  /** Undefined for a file that is gone, since the log knows only the hash of its path. */
  readonly path: string | undefined;
  readonly pathHash: string;
  /** Undefined for a file that is gone. */
  readonly digest: string | undefined;
  /** The step that recorded it; undefined for a file that is new, or back after a recorded deletion. */
  readonly recorded: Step | undefined;
  /** Set where git made the change, and the history vouches for the result. */
  readonly byGit?: Exclude<Standing["state"], "current"> | undefined;
}

/** The step that last wrote a file, unless it was deleted since. */
export function currentStep(steps: readonly Step[] | undefined): Step | undefined {
  const last = steps?.at(-1);
  return last?.mark?.contentHash === undefined ? undefined : last;
}

/** Asked anew once the history has other logs. */
const pathsInGit = new WeakMap<object, ReadonlyMap<string, string>>();

/** The file that a step is about. A clone has no payload, but git may know a name with that hash. */
export function pathOf(history: History, { entry, mark }: Step, payloads: Payloads): string | undefined {
  const [path, key] = [payloads.details(entry)?.path, history.checkpoint ?? history];
  if (path !== undefined || !mark || entry.local) return path;
  if (!pathsInGit.has(key))
    pathsInGit.set(key, new Map(history.tracking?.everyBlob().map((blob) => [history.pathHash(blob.path), blob.path])));
  return pathsInGit.get(key)?.get(mark.pathHash);
}

/** Compares the files that are `present` with the history: those that it has recorded, and those that it `covers`. */
export function differences(
  history: History,
  present: Iterable<string>,
  covers: (path: string) => boolean,
  digestOf: (path: string) => string | undefined,
): Change[] {
  const changes: Change[] = [];
  const accounted = new Set(history.pending.map(({ mark }) => (mark?.contentHash ? undefined : mark?.pathHash)));
  for (const path of present) {
    const pathHash = history.pathHash(path);
    const recorded = currentStep(history.versions.get(pathHash));
    const digest = recorded || covers(path) ? digestOf(path) : undefined;
    if (digest === undefined) continue;
    accounted.add(pathHash);
    const byGit = standingOf(history, path, digest)?.state;
    if (byGit !== "current") changes.push({ path, pathHash, digest, recorded, byGit });
  }
  const payloads = once(() => new Payloads(history.dataDir));
  for (const [pathHash, steps] of history.versions) {
    const recorded = currentStep(steps);
    if (!recorded || accounted.has(pathHash)) continue;
    const path = history.tracking && pathOf(history, recorded, payloads());
    // A clone may have no name for a file that one branch deleted and another changed.
    const wasDeleted = path === undefined && heads(steps, history.has).some(({ entry }) => entry.op === "delete");
    const byGit = wasDeleted ? "merged" : path ? standingOf(history, path, undefined)?.state : undefined;
    if (byGit !== "current") changes.push({ path: undefined, pathHash, digest: undefined, recorded, byGit });
  }
  return changes;
}

/** Whether a file is missing only because git ignores it and this is a clone, which lacks its payload too. */
export function isOnlyElsewhere({ path, recorded }: Change, payloads: () => Payloads): boolean {
  return path === undefined && recorded?.entry.local === true && !payloads().details(recorded.entry);
}
