// Reads entries in order, and reports what each did to the lines of its note.

import { detached } from "../../base/span.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import { maskedLines } from "../../notes/masking/note-mask.ts";
import { assertions } from "../../notes/words/assertions.ts";
import { type Flip, flipsBetween } from "./flip.ts";
import { lineEdits } from "./line-edits.ts";
import { replacedStep } from "./moves.ts";
import { readable, type ScopedReader } from "./scoped-reader.ts";
import type { Topic } from "./topic.ts";

export interface LineRef {
  readonly entry: number;
  readonly note: string;
  readonly line: number;
}

export interface LineFlip extends Flip {
  /** Where the old value was stated, if not on this very line. */
  readonly earlier?: LineRef;
}

/** Its text is masked. */
export interface LineChange {
  readonly change: "added" | "changed" | "removed";
  /** Counted from 1: in the new text, or for a removed line in the old. */
  readonly line: number;
  readonly before: string | undefined;
  readonly after: string | undefined;
  readonly flips: readonly LineFlip[];
}

interface Statement extends LineRef {
  readonly batch: number;
  readonly sentence: string;
  readonly value: string;
}

const SENTENCE_END = /(?<=[.!?])\s+(?=\p{Lu})|(?<=[。！？])/u;
const MAX_SENTENCE_LENGTH = 400;

export class LineLog {
  readonly #reader: ScopedReader;
  readonly #topic: Topic | undefined;
  /** The newest value of each thing that was stated. */
  readonly #stated: Map<string, Statement> = new Map();

  /** With no topic, only the lines that flipped are reported. */
  constructor(reader: ScopedReader, topic: Topic | undefined) {
    [this.#reader, this.#topic] = [reader, topic];
  }

  /** Undefined if this copy of the history lacks the text before or after the step. */
  linesOf(step: Step, note: string): LineChange[] | undefined {
    const texts = [replacedStep(this.#reader.history, step), step].map((side) => this.#text(side, note));
    const [before, after] = texts;
    if (before === undefined || after === undefined) return undefined;
    const topic = this.#topic;
    if (topic && !topic.mayBeIn(note, before) && !topic.mayBeIn(note, after)) return [];
    const [oldLines, newLines] = [before.split("\n"), after.split("\n")];
    const [oldRelevance, newRelevance] = [oldLines, newLines].map((lines) => topic?.reader(note, lines));
    const [oldMasked, newMasked] = maskedLines(before, after);
    return lineEdits(oldLines, newLines).flatMap(({ before: i, after: j }): LineChange[] => {
      const relevances = [i !== undefined && oldRelevance?.(i), j !== undefined && newRelevance?.(j)];
      if (topic && !relevances.some(Boolean)) return [];
      const [old, now] = [i === undefined ? undefined : oldMasked(i), j === undefined ? undefined : newMasked(j)];
      const line = (j ?? i ?? 0) + 1;
      const contradicted = now === undefined ? [] : this.#state(now, { entry: step.entry.seq, note, line }, step);
      const own = old === undefined || now === undefined ? [] : flipsBetween(old, now);
      const flips = own.length > 0 ? own : contradicted;
      if (flips.length === 0 && !relevances.includes("said")) return [];
      const change = old === undefined ? "added" : now === undefined ? "removed" : "changed";
      return [{ change, line, before: old && detached(old), after: now && detached(now), flips }];
    });
  }

  /** A deleted file, a symlink and a binary file have no lines. */
  #text(step: Step | undefined, note: string): string | undefined {
    if (!step || step.entry.op === "delete") return "";
    const { payloads } = this.#reader;
    const bytes = payloads.content(step.entry);
    if (!bytes) return undefined;
    return payloads.details(step.entry)?.kind === "link" ? "" : (readable(note, bytes) ?? "");
  }

  /** Remembers what a line states, and gives what that contradicts of earlier batches. */
  #state(line: string, where: LineRef, { entry: { batch } }: Step): LineFlip[] {
    const flips: LineFlip[] = [];
    for (const sentence of line.split(SENTENCE_END)) {
      let contradicted: Statement | undefined;
      for (const { kind, frame, value, subject } of sentence.length > MAX_SENTENCE_LENGTH ? [] : assertions(sentence)) {
        // A statement with no subject of its own could be about anything. One with an implied subject is compared
        // within its note.
        if (subject === "generic") continue;
        const key = `${kind} ${frame} ${subject === "implied" ? where.note : ""}`;
        const earlier = this.#stated.get(key);
        if (earlier && earlier.value !== value && earlier.batch !== batch) contradicted ??= earlier;
        this.#stated.set(key, { ...where, batch, value, sentence: detached(sentence) });
      }
      if (!contradicted) continue;
      const earlier = { entry: contradicted.entry, note: contradicted.note, line: contradicted.line };
      flips.push(...flipsBetween(contradicted.sentence, sentence).map((flip) => ({ ...flip, earlier })));
    }
    return flips;
  }
}
