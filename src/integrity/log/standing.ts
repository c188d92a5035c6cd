// Whether a history vouches for a file as it is, once git has merged it or checked out another state.
import { memoize, once } from "../../base/lazy.ts";
import { ancestry, heads } from "./ancestry.ts";
import { fileDigest } from "./content.ts";
import { type Edit, lineHashes, readEdits, shapeOf, undo } from "./edits.ts";
import { placeOf } from "./entry.ts";
import { versionAt } from "./files.ts";
import type { History } from "./history.ts";
import type { Step } from "./new-entries.ts";
import { digestsOf } from "./tracking.ts";

const MAX_BASES = 8;
const MAX_EDITS = 2000;

export interface Standing {
  /** `merged`: git joined recorded edits. `older`: it is not the newest recorded state, and git put it there. */
  readonly state: "current" | "merged" | "older";
  /** The versions that make it up. None where it lies on another branch, or is older than the history. */
  readonly steps: readonly Step[];
}

interface Merge {
  readonly steps: readonly Step[];
  /** The recorded edits that it does not have. */
  readonly lacks: readonly Step[];
}

/** For a version that was recorded outside git, or in version 1, and so has no edit. */
function shapeInGit(history: History, path: string, { mark }: Step): string | undefined {
  const blobs = history.tracking?.pastVersions(path, "HEAD");
  const blob = blobs?.find((one) => one && history.contentHash(fileDigest(one)) === mark?.contentHash);
  return blob && shapeOf(lineHashes(history.vault, blob));
}

/** Looks for a version that is left once the edits that it lacks are undone. */
function findMerge(
  history: History,
  path: string,
  tops: readonly Step[],
  bytes: () => Buffer | undefined,
): Merge | undefined {
  const steps = history.stepsOf(path);
  // A cherry-pick or a revert puts an edit on another version than the one that it was made on.
  const isMoved = (step: Step | undefined): boolean => step?.signed.replaces?.every(history.has) === false;
  const bases = [...(tops.length > 1 ? tops : []), ...steps.filter((_, i) => isMoved(steps[i + 1])).reverse()];
  const content = bases.length > 0 ? bytes() : undefined;
  if (!content) return undefined;
  const [whole, editsOf] = [lineHashes(history.vault, content), memoize(readEdits)];
  const editOf = ({ signed }: Step): Edit | undefined => {
    const log = history.log(signed.log ?? "");
    return log && editsOf(log).get(signed.edit);
  };
  let partial: Merge | undefined;
  for (const base of bases.slice(0, MAX_BASES)) {
    const included = ancestry(steps, [base], history.has);
    const others = steps.filter((step) => !included.has(step)).reverse();
    const shape = editOf(base)?.shape ?? shapeInGit(history, path, base);
    const used = [base];
    let lines: readonly string[] = whole;
    for (const step of others.slice(0, MAX_EDITS)) {
      const { hunks } = editOf(step) ?? {};
      const undone = hunks && undo(hunks, lines);
      if (!undone) continue;
      lines = undone;
      used.push(step);
      if (shapeOf(lines) !== shape) continue;
      const stashed = new Set(used.flatMap(({ signed }) => signed.beside ?? []));
      const inStash = ancestry(
        steps,
        others.filter(({ signed }) => stashed.has(placeOf(signed))),
        history.has,
      );
      const lacks = others.filter(
        (other) => !used.includes(other) && !inStash.has(other) && editOf(other)?.hunks?.length !== 0,
      );
      if (lacks.length === 0) return { steps: used, lacks };
      if (tops.includes(base)) partial ??= { steps: [...used], lacks };
    }
  }
  return partial;
}

/** Whether a log on another branch made this content from the newest version here, as when a stash was parted from it. */
function isRecordedElsewhere(history: History, path: string, contentHash: string, newest: Step | undefined): boolean {
  const pathHash = history.pathHash(path);
  return history.setAside().some(({ id, key, rows }) => {
    const own = rows.filter(({ mark }) => mark?.pathHash === pathHash);
    if (own.at(-1)?.mark?.contentHash !== contentHash || !history.keys.has(key)) return false;
    const follows = !newest || own[0]?.entry.replaces?.includes(placeOf(newest.signed));
    return follows && history.tracking?.logLiesElsewhere(id);
  });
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
  const isSame = ({ mark }: Step): boolean => mark?.contentHash === contentHash;
  const tops = heads(steps, history.has);
  const [newest] = tops;
  const onDisk = (): Buffer | undefined => {
    const version = digest === undefined ? undefined : versionAt(history.dataDir.vaultDir, path);
    return version?.digest === digest && version?.kind === "file" ? version.bytes : undefined;
  };
  const merge = findMerge(history, path, tops, () => bytes ?? onDisk());
  if (merge?.lacks.length === 0) return { state: "merged", steps: merge.steps };

  // What a witness has seen may not be taken back, and nor may what the owner restored, quarantined or erased.
  const { tracking, anchor, first } = history;
  const match = steps.findLast(isSame);
  const isOneSide = match !== undefined && tops.includes(match);
  const newer = match ? steps.slice(steps.indexOf(match) + 1) : (merge?.lacks ?? steps);
  const later = isOneSide ? tops.filter((top) => !isSame(top)) : newer;
  if (!tracking || later.some(({ signed }) => signed.reason || anchor.witnessed?.has(signed.log ?? "")))
    return undefined;
  const older: Standing = { state: "older", steps: match ? [match] : (merge?.steps ?? []) };
  if (digest === undefined) return newest && (isOneSide || tracking.liesElsewhere(path)) ? older : undefined;
  if (!match && !merge && isRecordedElsewhere(history, path, contentHash as string, newest)) return older;
  const start = history.logs[0]?.folder === "history" ? undefined : first?.commit;
  if (!match && !merge && !(start && /^\w+$/.test(start) && tracking.pastDigests(path, start).includes(digest)))
    return undefined;
  const checkedOut = tracking.checkedOut(path);
  if (!checkedOut || !digestsOf(checkedOut).includes(digest)) return undefined;
  // A conflict may be resolved by taking one side, but not once both were committed together.
  const hasBoth = (past: Buffer | undefined): boolean => findMerge(history, path, tops, () => past)?.lacks.length === 0;
  if (isOneSide) return tracking.pastVersions(path, "HEAD").some(hasBoth) ? undefined : older;
  // If this line of commits had a later version, then somebody changed the file back, and no checkout did.
  const past = later.length === 0 ? [] : tracking.pastDigests(path, "HEAD").map((one) => history.contentHash(one));
  return later.some(({ mark }) => past.includes(mark?.contentHash)) ? undefined : older;
}

/** The step that answers for a file as it is. It is an owner's only if owners made all of it. */
export function vouching(history: History, path: string, digest: string | undefined): Step | undefined {
  const { steps } = standingOf(history, path, digest) ?? {};
  const stand = steps && (steps.find(({ byOwner }) => !byOwner) ?? steps[0]);
  const start = steps && history.step(0);
  return stand ?? (start && { ...start, byOwner: false });
}
