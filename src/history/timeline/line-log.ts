// Reads entries in order, and reports what each did to the lines of its note.

import { detached } from "../../base/span.ts";
import { maskedLines } from "../../notes/masking/note-mask.ts";
import { assertions } from "../../notes/words/assertions.ts";
import { Blame } from "../lineage/blame.ts";
import type { Lineage } from "../lineage/lineage.ts";
import type { Recorded, Revision } from "../lineage/revision.ts";
import { contentOf } from "./content.ts";
import { type Flip, flipsBetween } from "./flip.ts";
import { lineEdits } from "./line-edits.ts";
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

/** A deleted file, a symlink and a binary file have no lines. */
function linedText(revision: Revision | undefined): string | undefined {
  if (!revision || revision.isDeletion) return "";
  const content = contentOf(revision);
  return content.kind === "text" ? content.text : content.kind === "link" || content.kind === "binary" ? "" : undefined;
}

export class LineLog {
  readonly #blame: Blame;
  readonly #topic: Topic | undefined;
  /** The newest value of each thing that was stated. */
  readonly #stated: Map<string, Statement> = new Map();

  /** With no topic, only the lines that flipped are reported. */
  constructor(lineage: Lineage, topic: Topic | undefined) {
    [this.#blame, this.#topic] = [new Blame(lineage), topic];
  }

  /** Undefined if this copy of the history lacks the text before or after the revision. */
  linesOf(revision: Recorded): LineChange[] | undefined {
    const [partner, note = ""] = [this.#blame.lineage.partner(revision), revision.path];
    if (partner && (revision.isDeletion || partner.old?.contentHash === revision.contentHash)) return [];
    const [last, after] = [(partner ?? revision).old, revision].map(linedText);
    if (last === undefined || after === undefined) return undefined;
    // What a merge brought from the other branch is not this entry's doing.
    const merged =
      revision.replaces.length > 1 ? this.#blame.before(revision).filter(({ number }) => number > 0) : undefined;
    const before = merged?.map(({ text }) => text).join("\n") ?? last;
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
      const contradicted =
        now === undefined ? [] : this.#state(now, { entry: revision.entry.seq, note, line }, revision);
      const own = old === undefined || now === undefined ? [] : flipsBetween(old, now);
      const flips = own.length > 0 ? own : contradicted;
      if (flips.length === 0 && !relevances.includes("said")) return [];
      const change = old === undefined ? "added" : now === undefined ? "removed" : "changed";
      return [{ change, line, before: old && detached(old), after: now && detached(now), flips }];
    });
  }

  /** Remembers what a line states, and gives what that contradicts of earlier batches. */
  #state(line: string, where: LineRef, { batch }: Revision): LineFlip[] {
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
