import { foldCase } from "../../base/compare.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import type { DetailedStep } from "../../integrity/log/reader.ts";
import { type LineChange, LineLog } from "./line-log.ts";
import { moves, replacedStep } from "./moves.ts";
import { openReader, type ScopedReader, type Subject } from "./scoped-reader.ts";
import { Topic } from "./topic.ts";

const OTHER_CHANGES = {
  start: "started",
  event: "event",
  enrol: "enrolled",
  takeover: "took over",
  revoke: "revoked",
  erase: "erased",
} as const;

export interface LogItem extends DetailedStep {
  /** `forgotten` is an entry about a file that was later erased. */
  readonly change: "added" | "changed" | "removed" | "forgotten" | (typeof OTHER_CHANGES)[keyof typeof OTHER_CHANGES];
  readonly note: string | undefined;
  /** The other entry of a rename. */
  readonly move: { readonly entry: number; readonly note: string | undefined } | undefined;
  readonly lines: readonly LineChange[];
}

export interface Timeline {
  readonly owner: string;
  /** How many entries the history has. */
  readonly size: number;
  readonly moments: readonly LogItem[];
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

function isSelected({ entry, ...origin }: DetailedStep, { actor, source }: LogOptions): boolean {
  const wanted = actor && foldCase(actor);
  const isBy =
    !wanted || foldCase(origin.actor ?? "") === wanted || (KEY_START.test(wanted) && entry.key.startsWith(wanted));
  return isBy && (!source || foldCase(origin.source ?? "").includes(foldCase(source)));
}

function changeOf({ history }: ScopedReader, step: Step): LogItem["change"] {
  const { op } = step.entry;
  if (op !== "write" && op !== "delete") return OTHER_CHANGES[op];
  if (!step.mark) return "forgotten";
  return op === "delete" ? "removed" : replacedStep(history, step) ? "changed" : "added";
}

/** The steps of one note, and those that it had under earlier names. */
function stepsAcrossRenames({ history, scope }: ScopedReader, partners: ReadonlyMap<Step, Step>): Step[] {
  const life = new Set(history.stepsOf(scope));
  for (const step of life) {
    const gone = step.entry.op === "write" ? partners.get(step) : undefined;
    for (let old = gone && replacedStep(history, gone); old; old = replacedStep(history, old)) life.add(old);
  }
  return [...life].sort((a, b) => a.entry.seq - b.entry.seq);
}

/** The timeline of a vault, a folder, a note or a topic, oldest first. */
export function log(options: LogOptions): Timeline {
  const topic = options.topic === undefined ? undefined : new Topic(options.topic);
  const reader = openReader(options);
  const { history, payloads, scope } = reader;
  const partners = moves(history, 0);
  const isOneNote = history.stepsOf(scope).length > 0;
  const steps = isOneNote
    ? stepsAcrossRenames(reader, partners)
    : history.steps.filter((step) => scope === "" || reader.isInScope(reader.noteOf(step)));
  const lineLog = topic || isOneNote ? new LineLog(reader, topic) : undefined;
  const moments: LogItem[] = [];
  let [withoutPayload, unsearched] = [0, 0];
  for (const step of steps) {
    const [note, partner, change] = [reader.noteOf(step), partners.get(step), changeOf(reader, step)];
    if (change !== "forgotten" && !payloads.details(step.entry)) withoutPayload++;
    // Read unselected entries too, since a flip may contradict what another writer said.
    const lines = lineLog && step.mark && !partner ? lineLog.linesOf(step, note ?? "") : [];
    if (topic && !lines) unsearched++;
    const detailed = reader.of(step);
    if ((topic && !lines?.length) || !isSelected(detailed, options)) continue;
    const move = partner && { entry: partner.entry.seq, note: reader.noteOf(partner) };
    moments.push({ ...detailed, change, note, move, lines: lines ?? [] });
  }
  return { owner: history.owner, size: history.steps.length, moments, withoutPayload, unsearched };
}
