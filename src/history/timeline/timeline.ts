import { foldCase } from "../../base/compare.ts";
import { reachable } from "../lineage/lineage.ts";
import type { Recorded, Revision } from "../lineage/revision.ts";
import { type LineChange, LineLog } from "./line-log.ts";
import { isInScope, openSubject, type Subject } from "./subject.ts";
import { Topic } from "./topic.ts";

const OTHER_CHANGES = {
  start: "started",
  event: "event",
  enrol: "enrolled",
  takeover: "took over",
  revoke: "revoked",
  erase: "erased",
} as const;

/** `forgotten` is an entry about a file that was later erased. */
export function changeOf({ entry: { op }, file, old }: Recorded): string {
  if (op !== "write" && op !== "delete") return OTHER_CHANGES[op];
  if (file === undefined) return "forgotten";
  return op === "delete" ? "removed" : old ? "changed" : "added";
}

export interface Timeline {
  readonly owner: string;
  /** How many entries the history has. */
  readonly size: number;
  /** The entries to show, each with the lines to show of it. */
  readonly entries: ReadonlyMap<Recorded, readonly LineChange[]>;
  /** The other entry of a rename. */
  partner(revision: Revision): Revision | undefined;
  /** How many of the entries in scope have no payload in this copy. */
  readonly withoutPayload: number;
  /** How many could not be searched for the topic. */
  readonly unsearched: number;
}

export interface LogOptions extends Subject {
  readonly topic?: string | undefined;
  /** An actor's name, or the start of a key. */
  readonly actor?: string | undefined;
  /** Any part of a source. */
  readonly source?: string | undefined;
}

const KEY_START = /^[\da-f]{8,64}$/;

function isSelected({ entry, ...origin }: Recorded, { actor, source }: LogOptions): boolean {
  const wanted = actor && foldCase(actor);
  const isBy =
    !wanted || foldCase(origin.actor ?? "") === wanted || (KEY_START.test(wanted) && entry.key.startsWith(wanted));
  return isBy && (!source || foldCase(origin.source ?? "").includes(foldCase(source)));
}

/** The timeline of a vault, a folder, a note or a topic, oldest first. */
export function log(options: LogOptions): Timeline {
  const topic = options.topic === undefined ? undefined : new Topic(options.topic);
  const { lineage, history, scope } = openSubject(options, false);
  const own = lineage.revisionsAt(scope);
  const earlier = (revision: Revision): Revision[] => lineage.previous(revision).filter((one) => !one.isDeletion);
  const revisions =
    own.length > 0
      ? (reachable(own, earlier).reverse() as Recorded[])
      : lineage.recorded.filter((revision) => scope === "" || isInScope(revision.path, scope));
  const lineLog = topic || own.length > 0 ? new LineLog(lineage, topic) : undefined;
  const entries = new Map<Recorded, readonly LineChange[]>();
  let [withoutPayload, unsearched] = [0, 0];
  for (const revision of revisions) {
    if (changeOf(revision) !== "forgotten" && !revision.isDetailed) withoutPayload++;
    // Read unselected entries too, since a flip may contradict what another writer said.
    const lines = lineLog && revision.file !== undefined ? lineLog.linesOf(revision) : [];
    if (topic && !lines) unsearched++;
    if ((!topic || lines?.length) && isSelected(revision, options)) entries.set(revision, lines ?? []);
  }
  const partner = lineage.partner.bind(lineage);
  return { owner: history.owner, size: history.steps.length, entries, partner, withoutPayload, unsearched };
}
