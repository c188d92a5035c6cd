// Whether a history vouches for a file as it is, once git has merged it or checked out another state.
import { once } from "../../base/lazy.ts";
import { ancestry, heads } from "./ancestry.ts";
import { placeOf } from "./entry.ts";
import { versionAt } from "./files.ts";
import type { History } from "./history.ts";
import type { Log } from "./log.ts";
import { findMerge } from "./merges.ts";
import type { Row, Step } from "./new-entries.ts";
import { digestsOf } from "./tracking.ts";

export interface Standing {
  /** `merged`: git joined recorded edits. `older`: it is not the newest recorded state, and git put it there. */
  readonly state: "current" | "merged" | "older";
  /** The versions that make it up. None where it lies on another branch, or is older than the history. */
  readonly steps: readonly Step[];
}

/** The logs that git has taken away, and that recorded this content. */
function recordedElsewhere(history: History, path: string, contentHash: string | undefined): Log[] {
  const pathHash = history.pathHash(path);
  const isSame = ({ mark }: Row): boolean => mark?.pathHash === pathHash && mark.contentHash === contentHash;
  return history.setAside().filter(({ key, rows }) => history.keys.has(key) && rows.some(isSame));
}

/** Whether such a log made it from the newest version here, and lies on another branch: a stash was parted from it. */
function isUnstashed(history: History, { id, rows }: Log, newest: Step | undefined): boolean {
  const follows = !newest || rows.some(({ entry }) => entry.replaces?.includes(placeOf(newest.signed)));
  return follows && history.tracking?.logLiesElsewhere(id) === true;
}

/** Whether this line of commits had one of the `later` versions, so that somebody changed the file back, and no checkout did. */
function wasChangedBack(history: History, path: string, digest: string | undefined, later: readonly Step[]): boolean {
  const past = later.length === 0 ? [] : (history.tracking?.pastDigests(path, "HEAD") ?? []);
  const [hashes, now] = [past.map((one) => history.contentHash(one)), history.contentHash(digest)];
  // An old version is recorded again on a branch that is behind. That is later only if the commits have it so too.
  const earlier = new Set(
    history.stepsOf(path).flatMap((step) => (later.includes(step) ? [] : [step.mark?.contentHash])),
  );
  const since = hashes.slice(0, Math.max(0, hashes.lastIndexOf(now)));
  return later.some(
    ({ mark }) =>
      mark?.contentHash !== now && (earlier.has(mark?.contentHash) ? since : hashes).includes(mark?.contentHash),
  );
}

/** The newest version, if the file is as that left it. This asks git nothing. */
export function currentVersion(history: History, path: string, digest: string | undefined): Step | undefined {
  const [pathHash, contentHash] = [history.pathHash(path), history.contentHash(digest)];
  const isSame = ({ mark }: Step): boolean => mark?.pathHash === pathHash && mark.contentHash === contentHash;
  const tops = history.headsOf(pathHash);
  const [newest] = tops;
  const seen = once(() => ancestry(history.stepsOf(path), tops.slice(0, 1), history.has, true));
  const isCurrent = newest && isSame(newest) && tops.every((top) => isSame(top) || seen().has(top));
  return isCurrent ? newest : history.pending.find(isSame);
}

/** `digest` is undefined for a file that is gone. `bytes` are needed only where they are not the file's on disk. */
export function standingOf(
  history: History,
  path: string,
  digest: string | undefined,
  bytes?: Buffer,
): Standing | undefined {
  const current = currentVersion(history, path, digest);
  if (current) return { state: "current", steps: [current] };

  const [contentHash, steps] = [history.contentHash(digest), history.stepsOf(path)];
  if (digest === undefined && steps.length === 0) return undefined;
  const isSame = ({ mark }: Step): boolean => mark?.contentHash === contentHash;
  const tops = heads(steps, history.has);
  const [newest] = tops;
  const onDisk = (): Buffer | undefined => {
    const version = digest === undefined ? undefined : versionAt(history.dataDir.vaultDir, path);
    return version?.digest === digest && version?.kind === "file" ? version.bytes : undefined;
  };
  const { tracking, anchor, first } = history;
  const match = steps.findLast(isSame);
  const merge = findMerge(history, path, tops, () => bytes ?? onDisk());
  if (merge?.lacks.length === 0) return { state: "merged", steps: merge.steps };
  if (!tracking) return undefined;
  const isCheckedOut = once(() => {
    const blob = tracking.checkedOut(path);
    return blob ? digest !== undefined && digestsOf(blob).includes(digest) : digest === undefined;
  });
  const [isOneSide, isStashed] = [tops.some(isSame), tops.some(({ signed }) => signed.beside)];
  const older: Standing = { state: "older", steps: match ? [match] : (merge?.steps ?? []) };
  // One branch may have deleted or renamed what another changed.
  if (digest === undefined && isOneSide && !isStashed && isCheckedOut()) return { ...older, state: "merged" };

  // What a witness has seen may not be taken back, and nor may what the owner restored, quarantined or erased.
  const newer = match ? steps.slice(steps.indexOf(match) + 1) : (merge?.lacks ?? steps);
  const later = isOneSide ? tops.filter((top) => !isSame(top)) : newer;
  if (later.some(({ signed }) => signed.reason || anchor.witnessed?.has(signed.log ?? ""))) return undefined;
  // A stash that is popped leaves the index as it was.
  if (digest === undefined && isOneSide && isStashed) return older;
  const elsewhere = match || digest === undefined ? [] : recordedElsewhere(history, path, contentHash);
  if (elsewhere.some((log) => isCheckedOut() || isUnstashed(history, log, newest))) return older;
  const start = history.logs[0]?.folder === "history" ? undefined : first?.commit;
  const wasIn = (commit = ""): boolean => /^\w+$/.test(commit) && tracking.pastDigests(path, commit).includes(digest);
  if (digest === undefined && newest && tracking.liesElsewhere(path)) return older;
  const isKnown = digest === undefined ? match && wasIn("HEAD") : match || merge || wasIn(start);
  if (!isKnown || !isCheckedOut()) return undefined;
  // A conflict may be resolved by taking one side, but not once both were committed together.
  const hasBoth = (past: Buffer | undefined): boolean => findMerge(history, path, tops, () => past)?.lacks.length === 0;
  const isPutBack = isOneSide
    ? tracking.pastVersions(path, "HEAD").some(hasBoth)
    : wasChangedBack(history, path, digest, later);
  return isPutBack ? undefined : older;
}

/** The step that answers for a file as it is. It is an owner's only if owners made all of it. */
export function vouching(history: History, path: string, digest: string | undefined): Step | undefined {
  const { steps } = standingOf(history, path, digest) ?? {};
  const stand = steps && (steps.find(({ byOwner }) => !byOwner) ?? steps[0]);
  const start = steps && history.step(0);
  return stand ?? (start && { ...start, byOwner: false });
}
