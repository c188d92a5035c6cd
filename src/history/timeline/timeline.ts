import { foldCase } from "../../base/compare.ts";
import type { Happening } from "../../integrity/log/casebook.ts";
import type { Step } from "../../integrity/log/news.ts";
import type { Chronicle } from "./chronicle.ts";
import { moves, replacedStep } from "./moves.ts";
import { type LineNews, Story } from "./story.ts";
import type { Topic } from "./topic.ts";

const OTHER_CHANGES = {
  start: "started",
  event: "event",
  enrol: "enrolled",
  revoke: "revoked",
  erase: "erased",
} as const;

export interface Moment extends Happening {
  /** `forgotten` is an entry about a file, which a later one erased. */
  readonly change: "added" | "changed" | "removed" | "forgotten" | (typeof OTHER_CHANGES)[keyof typeof OTHER_CHANGES];
  readonly note: string | undefined;
  /** The other entry of a rename. */
  readonly move: { readonly entry: number; readonly note: string | undefined } | undefined;
  readonly lines: readonly LineNews[];
}

export interface Timeline {
  readonly owner: string;
  /** How many entries the history has. */
  readonly size: number;
  readonly moments: readonly Moment[];
  /** How many of the entries in scope have no payload in this copy. */
  readonly withoutPayload: number;
  /** How many could not be searched for the topic. */
  readonly unsearched: number;
}

export interface Selection {
  readonly topic: Topic | undefined;
  /** An actor's name, or the start of a key. */
  readonly actor: string | undefined;
  /** Any part of a source. */
  readonly source: string | undefined;
}

const KEY_START = /^[\da-f]{8,64}$/;

function isSelected({ entry, ...origin }: Happening, { actor, source }: Selection): boolean {
  const wanted = actor && foldCase(actor);
  const isBy =
    !wanted || foldCase(origin.actor ?? "") === wanted || (KEY_START.test(wanted) && entry.key.startsWith(wanted));
  return isBy && (!source || foldCase(origin.source ?? "").includes(foldCase(source)));
}

function changeOf({ history }: Chronicle, step: Step): Moment["change"] {
  const { op } = step.entry;
  if (op !== "write" && op !== "delete") return OTHER_CHANGES[op];
  if (!step.mark) return "forgotten";
  return op === "delete" ? "removed" : replacedStep(history, step) ? "changed" : "added";
}

/** The steps of one note, and those that it had under earlier names. */
function lifeOf({ history, scope }: Chronicle, partners: ReadonlyMap<Step, Step>): Step[] {
  const life = new Set(history.stepsOf(scope));
  for (const step of life) {
    const gone = step.entry.op === "write" ? partners.get(step) : undefined;
    for (let old = gone && replacedStep(history, gone); old; old = replacedStep(history, old)) life.add(old);
  }
  return [...life].sort((a, b) => a.entry.seq - b.entry.seq);
}

/** What happened within the chronicle's scope, oldest first. */
export function timeline(chronicle: Chronicle, selection: Selection): Timeline {
  const { history, payloads, scope } = chronicle;
  const { topic } = selection;
  const partners = moves(history, 0);
  const isOneNote = history.stepsOf(scope).length > 0;
  const steps = isOneNote
    ? lifeOf(chronicle, partners)
    : history.steps.filter((step) => scope === "" || chronicle.isInScope(chronicle.noteOf(step)));
  const story = topic || isOneNote ? new Story(chronicle, topic) : undefined;
  const moments: Moment[] = [];
  let [withoutPayload, unsearched] = [0, 0];
  for (const step of steps) {
    const [note, partner, change] = [chronicle.noteOf(step), partners.get(step), changeOf(chronicle, step)];
    if (change !== "forgotten" && !payloads.details(step.entry)) withoutPayload++;
    // Every entry is read, selected or not: a flip is one against what others said.
    const lines = story && step.mark && !partner ? story.linesOf(step, note ?? "") : [];
    if (topic && !lines) unsearched++;
    const happening = chronicle.of(step);
    if ((topic && !lines?.length) || !isSelected(happening, selection)) continue;
    const move = partner && { entry: partner.entry.seq, note: chronicle.noteOf(partner) };
    moments.push({ ...happening, change, note, move, lines: lines ?? [] });
  }
  return { owner: history.owner, size: history.steps.length, moments, withoutPayload, unsearched };
}
