// What each file should become in a restore, before anything is asked of the disk.

import { UNDECODABLE } from "../../base/fs/decode.ts";
import { fileVersion, linkVersion, type Version } from "../../integrity/log/content.ts";
import type { Lineage } from "./lineage.ts";
import type { Revision } from "./revision.ts";
import { isMergeable, spliced } from "./splice.ts";
import type { Taint } from "./taint.ts";
import { undo } from "./undo.ts";

export type Goal = {
  readonly tip: Revision;
} /** No `version` deletes the file. `from` is the revision that comes back whole, if one does. */ & (
  | { readonly kind: "put"; readonly version: Version | undefined; readonly from: Revision | undefined }
  | { readonly kind: "conflict" | "absent" | "forgotten"; readonly why: string }
);

const ABSENT = "its content is not in this copy of the history";

function named({ entry }: Revision): string {
  return entry ? `entry ${entry.seq}` : "an unrecorded edit";
}

function backTo(tip: Revision, from: Revision | undefined): Goal {
  if (!from || from.isDeletion) return { tip, kind: "put", version: undefined, from };
  const bytes = from.isDetailed || !from.entry ? from.bytes() : undefined;
  if (!bytes) return { tip, kind: "absent", why: `it should be as ${named(from)} left it, but ${ABSENT}` };
  return { tip, kind: "put", version: (from.kind === "link" ? linkVersion : fileVersion)(bytes), from };
}

const lastRecorded = (revisions: readonly Revision[]): Revision | undefined => revisions.findLast(({ entry }) => entry);

/** To bring back what was there before a `forget` would undo it. */
function unlessForgotten(goal: Goal, revisions: readonly Revision[], since: number): Goal {
  const forget = revisions.findLast(({ entry }) => entry?.reason === "forget" && entry.seq > since);
  return forget
    ? { tip: goal.tip, kind: "forgotten", why: `what it held was erased, as ${named(forget)} records` }
    : goal;
}

/** The state right after an entry. A file whose only change since is unrecorded has a goal only if it `isNamed`. */
export function goalsAt(
  { files, history }: Lineage,
  seq: number,
  isNamed: (path: string | undefined) => boolean,
): Goal[] {
  // An erased entry no longer says which file it was about.
  const erasure = history?.steps.findLast(({ entry }) => entry.erases?.some((erased) => erased <= seq))?.entry.seq ?? 0;
  return [...files.values()].flatMap((revisions) => {
    const tip = revisions.at(-1) as Revision;
    const then = revisions.findLast(({ entry }) => entry && entry.seq <= seq);
    const differs = (now: Revision | undefined): boolean => now?.contentHash !== then?.contentHash;
    const isWanted = differs(lastRecorded(revisions)) || (differs(tip) && isNamed(tip.path));
    if (!isWanted) return [];
    if (!then && (revisions[0]?.entry?.seq ?? erasure) < erasure && !isNamed(tip.path))
      return {
        tip,
        kind: "forgotten",
        why: `entry ${erasure} may have erased what it held then; name it to delete it`,
      };
    return unlessForgotten(backTo(tip, then), revisions, seq);
  });
}

/** Undefined if the source left nothing to undo in the note. */
export function goalWithout(taint: Taint, tip: Revision): Goal | undefined {
  if (!taint.isExposed(tip)) return undefined;
  const undone = undo(taint, tip);
  if (undone.kind === "conflict") {
    const why = `${named(undone.later)} changed the same lines after ${named(undone.tainted)}; check it by hand`;
    return { tip, kind: "conflict", why };
  }
  if (undone.kind === "revision")
    return undone.revision?.contentHash === tip.contentHash ? undefined : backTo(tip, undone.revision);
  const bytes = spliced(taint.blame, undone.base, undone.lines);
  if (!bytes) {
    const why = [undone.base, ...new Set(undone.lines.map(({ origin }) => origin))].every(isMergeable)
      ? "its versions cannot be merged as text; check it by hand"
      : `a version of it is ${UNDECODABLE.cause}; mend it by hand, and ${UNDECODABLE.cure}`;
    return { tip, kind: "conflict", why };
  }
  const version = fileVersion(bytes);
  const isSame = taint.blame.lineage.history?.contentHash(version.digest) === tip.contentHash;
  return isSame ? undefined : { tip, kind: "put", version, from: undefined };
}

/** `keepsUnrecorded` takes a file as it stands, where otherwise its last recorded state counts too. */
export function goalsWithout(taint: Taint, keepsUnrecorded: boolean): Goal[] {
  const { lineage } = taint.blame;
  const goals: Goal[] = [];
  const inherited = new Set<Revision>();
  for (const revisions of lineage.files.values()) {
    const [tip, recorded] = [revisions.at(-1) as Revision, lastRecorded(revisions)];
    const isOwed = !keepsUnrecorded && recorded && recorded !== tip;
    const goal = goalWithout(taint, tip) ?? (isOwed ? goalWithout(taint, recorded) : undefined);
    if (goal) goals.push({ ...goal, tip });
    if (!taint.isExposed(tip) || tip.isDeletion || (goal?.kind === "put" && !goal.version)) continue;
    for (const earlier of lineage.ancestry(tip)) if (earlier.file !== tip.file) inherited.add(earlier);
  }
  // A note that the source renamed, and that others went on to edit, keeps its new name.
  return goals.filter(({ tip }) => !tip.isDeletion || !inherited.has(lineage.previous(tip) as Revision));
}
