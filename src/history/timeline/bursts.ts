// Finds where one writer broke with the vault's own past. Each batch is judged by those before it alone, so a burst
// stays the same one as the history grows.

import { addTo, groupBy } from "../../base/group.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import type { Payloads } from "../../integrity/log/payloads.ts";
import { moves, replacedStep } from "./moves.ts";
import { type Batch, isNear, type Load, WriteRate } from "./write-rate.ts";

/** docs/timeline.md gives each of these in words. */
const MIN = { past: 8, batch: 30, stream: 50, habit: 3 };
const FACTOR = { batch: 5, stream: 3 };
/** A pace that lasts is cut into bursts of a day, and so becomes a habit. */
const MAX_BURST = 86_400_000;

/** The hashes of what a file held on either side of a burst; undefined where it was not there. */
export interface Effect {
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export interface Burst {
  readonly batches: Batch[];
  writes: number;
  /** What it broke with: the size of the usual batch, or the busiest window before it. */
  readonly against: { readonly usual: number } | { readonly peak: Load };
  /** What it did that no later entry has undone, by the hash of the path. */
  readonly standing: Map<string, Effect>;
}

/** Whether a file that comes to hold `contentHash` is put back, or is gone if it was written, or there if it was deleted. */
export function isUndoneBy({ before, after }: Effect, contentHash: string | undefined): boolean {
  return contentHash === before || (contentHash === undefined) !== (after === undefined);
}

function undoes({ entry: { reason }, mark }: Step, effect: Effect): boolean {
  if (reason === "quarantine" || reason === "forget") return true;
  return reason === "restore" ? mark?.contentHash !== effect.after : isUndoneBy(effect, mark?.contentHash);
}

class BurstDetector {
  readonly bursts: Burst[] = [];
  readonly #history: History;
  readonly #rate: WriteRate = new WriteRate();
  /** Each writer's burst that may yet go on. */
  readonly #open: Map<string, Burst> = new Map();
  readonly #byFile: Map<string, Burst[]> = new Map();

  constructor(history: History) {
    this.#history = history;
  }

  /** Takes what a step undoes off the bursts. Returns whether there was any. */
  settle(step: Step): boolean {
    const pathHash = step.mark?.pathHash ?? "";
    const undone = (this.#byFile.get(pathHash) ?? []).filter(({ standing }) => {
      const effect = standing.get(pathHash);
      return effect && undoes(step, effect);
    });
    for (const { standing } of undone) standing.delete(pathHash);
    return undone.length > 0;
  }

  /** What a burst did to a file goes with it to its new name. */
  follow(from: Step, to: Step): void {
    const [oldHash, newHash] = [from.mark?.pathHash ?? "", to.mark?.pathHash ?? ""];
    for (const burst of this.#byFile.get(oldHash) ?? []) {
      const effect = burst.standing.get(oldHash);
      if (!effect) continue;
      burst.standing.delete(oldHash);
      this.#stand(burst, newHash, effect);
    }
  }

  add(batch: Batch): void {
    const open = this.#open.get(batch.writer);
    if (open && continues(open, batch)) {
      this.#extend(open, batch);
      return;
    }
    this.#open.delete(batch.writer);
    const found = this.#largeBatch(batch) ?? this.#quickStream(batch);
    if (!found) return;
    const burst: Burst = { batches: [], writes: 0, against: found.against, standing: new Map() };
    for (const part of found.batches) this.#extend(burst, part);
    this.bursts.push(burst);
    this.#open.set(batch.writer, burst);
  }

  #extend(burst: Burst, batch: Batch): void {
    burst.batches.push(batch);
    burst.writes += batch.steps.length;
    for (const step of batch.steps) {
      const { pathHash = "", contentHash: after } = step.mark ?? {};
      const { before } = burst.standing.get(pathHash) ?? {
        before: replacedStep(this.#history, step)?.mark?.contentHash,
      };
      if (after === before) burst.standing.delete(pathHash);
      else this.#stand(burst, pathHash, { before, after });
    }
  }

  #stand(burst: Burst, pathHash: string, effect: Effect): void {
    burst.standing.set(pathHash, effect);
    if (!this.#byFile.get(pathHash)?.includes(burst)) addTo(this.#byFile, pathHash, burst);
  }

  /** Bursts of this size keep coming, and nobody undoes them. */
  #isHabit(writes: number): boolean {
    return this.bursts.filter((burst) => 2 * burst.writes >= writes && burst.standing.size > 0).length >= MIN.habit;
  }

  #largeBatch(batch: Batch): Pick<Burst, "batches" | "against"> | undefined {
    const { length } = batch.steps;
    if (length < MIN.batch || this.#rate.length < MIN.past) return undefined;
    const usual = this.#rate.usualSize(this.#rate.length);
    return length < FACTOR.batch * usual || this.#isHabit(length)
      ? undefined
      : { batches: [batch], against: { usual } };
  }

  /** Counts the batch towards the pace, unless it makes a burst of the writer's last few. */
  #quickStream(batch: Batch): Pick<Burst, "batches" | "against"> | undefined {
    const rate = this.#rate;
    rate.add(batch);
    const { start, records, writes, peak } = rate.stream();
    if (!peak || start < MIN.past || records < 2 || writes < MIN.stream) return undefined;
    if (records < FACTOR.stream * peak.records && writes < FACTOR.stream * peak.writes) return undefined;
    if (writes < FACTOR.batch * rate.usualSize(start) || this.#isHabit(writes)) return undefined;
    return { batches: rate.take(batch.writer, start), against: { peak } };
  }
}

function continues({ batches, against }: Burst, batch: Batch): boolean {
  const [first, last] = [batches[0], batches.at(-1)] as [Batch, Batch];
  if (batch.time - first.time > MAX_BURST || !isNear(last, batch)) return false;
  if ("usual" in against) return batch.steps.length >= MIN.batch;
  // A stream is over once the writer is back within the old pace.
  return isNear(batches.at(-against.peak.records) ?? first, batch);
}

/** Whether a history is long enough to show what is usual. */
export function showsPace({ steps }: History): boolean {
  const batches = new Set<number>();
  return steps.some(({ entry, mark }) => mark && entry.batch > 0 && batches.add(entry.batch).size > MIN.past);
}

/** Without the payloads, a writer is known by its key alone. */
export function findBursts(history: History, payloads: Payloads): Burst[] {
  const [detector, partners] = [new BurstDetector(history), moves(history, 1)];
  const afterImport = history.steps.filter(({ entry, mark }) => mark && entry.batch > 0);
  for (const recorded of groupBy(afterImport, ({ entry }) => entry.batch).values()) {
    const writes = recorded.filter((step) => {
      const partner = partners.get(step);
      if (partner && step.entry.op === "delete") detector.follow(step, partner);
      // Cleaning up after a burst is not another.
      return !partner && !detector.settle(step) && step.entry.reason === undefined;
    });
    for (const [writer, steps] of groupBy(writes, ({ entry }) => `${entry.key} ${payloads.details(entry)?.actor}`))
      detector.add({ writer, steps, time: Date.parse((steps[0] as Step).entry.time) });
  }
  return detector.bursts;
}
