import { byCodePoint } from "../../base/compare.ts";
import type { Version } from "../../integrity/log/content.ts";
import { versionAt } from "../../integrity/log/files.ts";
import type { Goal } from "./goals.ts";
import type { Lineage } from "./lineage.ts";
import { obstacleAt } from "./write-version.ts";

/** One file that a restore changes. Either side is undefined where there is no file. */
export interface Move {
  readonly path: string;
  readonly before: Version | undefined;
  readonly after: Version | undefined;
  /** The entry whose content comes back whole. */
  readonly from: number | undefined;
  /** Whether it would overwrite or delete a change that the history lacks. */
  readonly isUnrecorded: boolean;
  /** Whether git put there what it would overwrite or delete, so that no entry has the last word on it. */
  readonly isByGit: boolean;
  /** Whether git ignores the file. */
  readonly isLocal: boolean;
}

/** A file that should change, and cannot. */
export interface Skipped {
  readonly path: string | undefined;
  readonly reason: "conflict" | "absent" | "forgotten" | "quarantined" | "obstructed";
  readonly why: string;
}

export interface RestorePlan {
  /** Deletions first, since one may clear the way for a file. */
  readonly moves: readonly Move[];
  readonly left: readonly Skipped[];
}

function moveFor(lineage: Lineage, goal: Goal): Move | Skipped {
  const { folder, history, files } = lineage;
  const { tip } = goal;
  const { path } = tip;
  const recorded = files.get(tip.file ?? "")?.findLast(({ entry }) => entry);
  if (path === undefined)
    return {
      path,
      reason: "absent",
      why: `its name is not in this copy of the history (entry ${recorded?.entry?.seq})`,
    };
  if (history?.isQuarantined(path)) return { path, reason: "quarantined", why: "it is quarantined" };
  if (goal.kind !== "put") return { path, reason: goal.kind, why: goal.why };
  const before = versionAt(folder, path);
  const isInPlace = before?.digest === goal.version?.digest;
  // Compare with the disk: a file that the history does not cover may be at the path.
  const isUnrecorded = !isInPlace && history?.contentHash(before?.digest) !== (tip.byGit ? tip : recorded)?.contentHash;
  const isKept = (): unknown =>
    recorded?.isDetailed ? recorded.bytes() : lineage.contents.inGit(tip.file ?? "", recorded?.contentHash);
  if (before && !isInPlace && !(isUnrecorded || tip.byGit ? before.bytes : isKept()))
    return { path, reason: "absent", why: "the history has no copy of what it holds now, which would be lost" };
  const isLocal = (goal.from ?? recorded)?.entry?.local ?? false;
  return {
    path,
    before,
    after: goal.version,
    from: goal.from?.entry?.seq,
    isUnrecorded,
    isLocal,
    isByGit: !!tip.byGit,
  };
}

export function planFor(lineage: Lineage, goals: readonly Goal[]): RestorePlan {
  const outcomes = goals.map((goal) => moveFor(lineage, goal)).sort((a, b) => byCodePoint(a.path ?? "", b.path ?? ""));
  const left = outcomes.filter((item) => "why" in item);
  const wanted = outcomes.filter((item) => "after" in item);
  const moves: Move[] = [];
  const going = new Set<string>();
  for (const move of [...wanted.filter(({ after }) => !after), ...wanted.filter(({ after }) => after)]) {
    const why = move.before || move.after ? obstacleAt(lineage.folder, move.path, going) : undefined;
    if (why) left.push({ path: move.path, reason: "obstructed", why });
    else moves.push(move);
    if (!why && !move.after && move.before) going.add(move.path);
  }
  return { moves, left };
}
