// Computes what each file should become in a restore, without looking at the disk.

import { splitLines } from "../../base/diff.ts";
import { decode, decodeCharacters, encodeLike, isDecodable, UNDECODABLE } from "../../base/fs/decode.ts";
import { heads } from "../../integrity/log/ancestry.ts";
import { fileVersion, linkVersion, type Version } from "../../integrity/log/content.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Blame, Line } from "./blame.ts";
import type { Lineage } from "./lineage.ts";
import { type Revision, textOf } from "./revision.ts";
import type { TaintAnalysis } from "./taint.ts";
import { undo } from "./undo.ts";

/** Whether a merge may use this revision's lines, which it takes as text. */
function isMergeable(revision: Revision): boolean {
  const bytes = revision.bytes();
  return !bytes || isDecodable(bytes);
}

/**
 * The bytes of `revision` with these lines in place of its own. The encoding, line ends and kept lines stay exact.
 * Undefined if a character would be lost.
 */
function spliced(blame: Blame, revision: Revision, lines: readonly Line[]): Buffer | undefined {
  const bytes = revision.bytes();
  if (!bytes || !isDecodable(bytes) || lines.some(({ number }) => number === 0)) return undefined;
  const units = decodeCharacters(bytes);
  const saved = units.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  const lineEnd = /\r\n?|\n/.exec(units)?.[0] ?? "\n";
  const places = new Map(blame.lines(revision).map((line, i) => [line, i]));
  const texts = new Map<Revision, string[]>();
  const textAt = (holder: Revision, index: number): string => {
    if (!texts.has(holder)) texts.set(holder, splitLines(textOf(holder) ?? ""));
    return texts.get(holder)?.[index] ?? "";
  };
  const parts = lines.map((line) => {
    const place = places.get(line);
    return place === undefined
      ? { text: textAt(line.origin, line.number - 1) }
      : { text: textAt(revision, place), kept: saved[place] };
  });
  if (![...texts.keys()].every(isMergeable)) return undefined;
  const written = parts.map(({ text, kept = text }, i) =>
    /[\r\n]$/.test(kept) || (i === parts.length - 1 && !/[\r\n]$/.test(units)) ? kept : kept + lineEnd,
  );
  const merged = encodeLike(written.join(""), bytes);
  return splitLines(decode(merged)).join("\n") === parts.map(({ text }) => text).join("\n") ? merged : undefined;
}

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
  const bytes = from.bytes();
  if (!bytes) return { tip, kind: "absent", why: `it should be as ${named(from)} left it, but ${ABSENT}` };
  return { tip, kind: "put", version: (from.kind === "link" ? linkVersion : fileVersion)(bytes), from };
}

const lastRecorded = (revisions: readonly Revision[]): Revision | undefined => revisions.findLast(({ entry }) => entry);

/** Restoring a version from before a `forget` would undo the erasure. */
function unlessForgotten(goal: Goal, revisions: readonly Revision[], since: number): Goal {
  const forget = revisions.findLast(({ entry }) => entry?.reason === "forget" && entry.seq > since);
  return forget
    ? { tip: goal.tip, kind: "forgotten", why: `what it held was erased, as ${named(forget)} records` }
    : goal;
}

/** A file's revision right after entry `seq`. An index that `forget` rewrote takes the place of the erased version. */
function revisionAt(revisions: readonly Revision[], seq: number, history: History | undefined): Revision | undefined {
  const position = ({ entry, batch, derivedFrom: [parent = -1] = [] }: Revision): number =>
    history?.erasedBy.get(parent)?.batch === batch ? parent : (entry?.seq ?? Number.POSITIVE_INFINITY);
  return revisions.toSorted((a, b) => position(a) - position(b)).findLast((revision) => position(revision) <= seq);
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
    const then = revisionAt(revisions, seq, history);
    const differs = (now: Revision | undefined): boolean => now?.contentHash !== then?.contentHash;
    const isWanted = differs(lastRecorded(revisions)) || (differs(tip) && isNamed(tip.path));
    if (!isWanted) return [];
    if (!then && (revisions[0]?.entry?.seq ?? erasure) < erasure && !isNamed(tip.path))
      return {
        tip,
        kind: "forgotten",
        why: `entry ${erasure} may have erased what it held then; name it to delete it`,
      };
    const upToThen = history?.versions.get(tip.file ?? "")?.filter(({ entry }) => entry.seq <= seq) ?? [];
    const sides = new Set(history && heads(upToThen, history.has).map(({ mark }) => mark?.contentHash));
    if (then && sides.size > 1 && !isNamed(tip.path))
      return {
        tip,
        kind: "conflict",
        why: `two branches had changed it by then; name it to take ${named(then)} alone`,
      };
    return unlessForgotten(backTo(tip, then), revisions, seq);
  });
}

/** Undefined if the source left nothing to undo in the note. */
export function goalWithout(taint: TaintAnalysis, tip: Revision): Goal | undefined {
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

/** With `keepsUnrecorded`, only the file on disk counts. Otherwise its last recorded version counts too. */
export function goalsWithout(taint: TaintAnalysis, keepsUnrecorded: boolean): Goal[] {
  const { lineage } = taint.blame;
  const goals: Goal[] = [];
  const inherited = new Set<Revision>();
  for (const revisions of lineage.files.values()) {
    const [tip, recorded] = [revisions.at(-1) as Revision, lastRecorded(revisions)];
    const isNeeded = !keepsUnrecorded && recorded && recorded !== tip && !tip.byGit;
    const goal = goalWithout(taint, tip) ?? (isNeeded ? goalWithout(taint, recorded) : undefined);
    if (goal) goals.push({ ...goal, tip });
    if (!taint.isExposed(tip) || tip.isDeletion || (goal?.kind === "put" && !goal.version)) continue;
    for (const earlier of lineage.ancestry(tip)) if (earlier.file !== tip.file) inherited.add(earlier);
  }
  // A note that the source renamed, and that others went on to edit, keeps its new name.
  return goals.filter(({ tip }) => !tip.isDeletion || !inherited.has(tip.old as Revision));
}
