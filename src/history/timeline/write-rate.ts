// How much, and how fast, a vault is usually written.
import type { Recorded } from "../lineage/revision.ts";

/** The writes of one record. */
export interface Batch {
  /** The same for one key and actor. */
  readonly writer: string;
  readonly time: number;
  readonly steps: readonly Recorded[];
}

export interface Load {
  readonly records: number;
  readonly writes: number;
}

/** A batch with prefix sums, so that the load of any window is one subtraction. */
interface Point {
  readonly batch: Batch;
  /** The first batch of the window that ends with this one. */
  readonly opens: number;
  readonly writesSoFar: number;
  /** The most that any window up to here saw, of all writers together. */
  readonly peak: Load;
  /** The writer's own batches, and the first of those that is in the window. */
  readonly own: WriterBatches;
  readonly ownOpens: number;
}

interface WriterBatches {
  readonly indexes: number[];
  readonly writesBefore: number[];
}

export const WINDOW_MINUTES = 10;
const WINDOW = WINDOW_MINUTES * 60_000;
const RECENT_BATCHES = 200;
const USUAL_SHARE = 0.9;

/** Whether two batches are within one window. A clock that was set back counts as a pause. */
export function isNear(a: Batch, b: Batch): boolean {
  return Math.abs(a.time - b.time) <= WINDOW;
}

export interface Stream extends Load {
  /** How many batches came before its first. */
  readonly start: number;
  /** The busiest window among those. Undefined if they are too few to show this writer's usual rate. */
  readonly peak: Load | undefined;
}

/** The usual write rate, from the batches so far that were not part of a burst. */
export class WriteRate {
  readonly #points: Point[] = [];
  readonly #writers: Map<string, WriterBatches> = new Map();

  get length(): number {
    return this.#points.length;
  }

  add(batch: Batch): void {
    const points = this.#points;
    const last = points.at(-1);
    let opens = last?.opens ?? 0;
    while (opens < points.length && !isNear(this.#at(opens).batch, batch)) opens++;
    const writesSoFar = (last?.writesSoFar ?? 0) + batch.steps.length;
    const peak = {
      records: Math.max(last?.peak.records ?? 0, points.length + 1 - opens),
      writes: Math.max(last?.peak.writes ?? 0, writesSoFar - (points[opens - 1]?.writesSoFar ?? 0)),
    };
    const own = this.#writers.get(batch.writer) ?? { indexes: [], writesBefore: [0] };
    this.#writers.set(batch.writer, own);
    let ownOpens = points[own.indexes.at(-1) ?? -1]?.ownOpens ?? 0;
    own.indexes.push(points.length);
    own.writesBefore.push((own.writesBefore.at(-1) as number) + batch.steps.length);
    while ((own.indexes[ownOpens] as number) < opens) ownOpens++;
    points.push({ batch, opens, writesSoFar, peak, own, ownOpens });
  }

  /** What the writer of the newest batch did in the window that ends with it. */
  stream(): Stream {
    const { own, ownOpens } = this.#at(this.length - 1);
    const start = own.indexes[ownOpens] as number;
    const writes = (own.writesBefore.at(-1) as number) - (own.writesBefore[ownOpens] as number);
    // A writer who has been active since the history began defines the usual rate.
    const isSettingPace = ownOpens > 0 && isNear(this.#at(0).batch, this.#at(start).batch);
    const peak = isSettingPace ? undefined : this.#points[start - 1]?.peak;
    return { start, records: own.indexes.length - ownOpens, writes, peak };
  }

  /** Removes a writer's batches from `start` on from the usual rate, and returns them. */
  take(writer: string, start: number): Batch[] {
    const taken = this.#points.splice(start);
    for (const { own } of taken) {
      own.indexes.pop();
      own.writesBefore.pop();
    }
    const batches = taken.map(({ batch }) => batch);
    for (const batch of batches) if (batch.writer !== writer) this.add(batch);
    return batches.filter((batch) => batch.writer === writer);
  }

  /** The size that nine in ten of the recent batches before `end` stay within. */
  usualSize(end: number): number {
    const sizes = this.#points.slice(Math.max(0, end - RECENT_BATCHES), end).map(({ batch }) => batch.steps.length);
    return sizes.sort((a, b) => a - b)[Math.ceil(USUAL_SHARE * sizes.length) - 1] ?? 0;
  }

  #at(index: number): Point {
    return this.#points[index] as Point;
  }
}
