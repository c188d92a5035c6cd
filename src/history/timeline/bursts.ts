// Finds bursts: writes by one writer far above the vault's usual rate. Each batch is judged only by earlier ones, so a
// burst does not change as the history grows.

import { MS_A_DAY } from "../../base/dates.ts";
import { addTo, groupBy } from "../../base/group.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Lineage } from "../lineage/lineage.ts";
import { renamesAmong } from "../lineage/renames.ts";
import type { Recorded, Revision } from "../lineage/revision.ts";
import { type Batch, isNear, type Load, WriteRate } from "./write-rate.ts";

/** docs/reference/timeline.md gives each of these in words. */
const MIN = { past: 8, batch: 30, stream: 50, habit: 3 };
const FACTOR = { batch: 5, stream: 3 };
/** A sustained rate is split into bursts of a day. After a few of them it counts as a habit. */
const MAX_BURST = MS_A_DAY;

/** The hashes of what a file held on either side of a burst; undefined where it was not there. */
export interface Effect {
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export interface Burst {
  readonly batches: Batch[];
  writes: number;
  /** The baseline that it exceeded: the usual batch size, or the busiest earlier window. */
  readonly against: { readonly usual: number } | { readonly peak: Load };
  /** The changes that no later entry has undone, by path hash. */
  readonly effects: Map<string, Effect>;
}

/**
 * Whether this content undoes an effect: it is the old content, or a written file is gone, or a deleted one is back.
 */
export function isUndoneBy({ before, after }: Effect, contentHash: string | undefined): boolean {
  return contentHash === before || (contentHash === undefined) !== (after === undefined);
}

function undoes({ entry: { reason }, contentHash }: Recorded, effect: Effect): boolean {
  if (reason === "quarantine" || reason === "forget") return true;
  return reason === "restore" ? contentHash !== effect.after : isUndoneBy(effect, contentHash);
}

class BurstDetector {
  readonly bursts: Burst[] = [];
  readonly #rate: WriteRate = new WriteRate();
  /** Each writer's burst that may still continue. */
  readonly #open: Map<string, Burst> = new Map();
  readonly #byFile: Map<string, Burst[]> = new Map();

  /** Removes the effects that a step undoes from the bursts. Returns whether there were any. */
  removeUndone(step: Recorded): boolean {
    const pathHash = step.file ?? "";
    const undone = (this.#byFile.get(pathHash) ?? []).filter(({ effects }) => {
      const effect = effects.get(pathHash);
      return effect && undoes(step, effect);
    });
    for (const { effects } of undone) effects.delete(pathHash);
    return undone.length > 0;
  }

  /** Moves a file's effects to its new name. */
  followRename({ file: oldHash = "" }: Revision, { file: newHash = "" }: Revision): void {
    for (const burst of this.#byFile.get(oldHash) ?? []) {
      const effect = burst.effects.get(oldHash);
      if (!effect) continue;
      burst.effects.delete(oldHash);
      this.#setEffect(burst, newHash, effect);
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
    const burst: Burst = { batches: [], writes: 0, against: found.against, effects: new Map() };
    for (const part of found.batches) this.#extend(burst, part);
    this.bursts.push(burst);
    this.#open.set(batch.writer, burst);
  }

  #extend(burst: Burst, batch: Batch): void {
    burst.batches.push(batch);
    burst.writes += batch.steps.length;
    for (const { file: pathHash = "", contentHash: after, old } of batch.steps) {
      const { before } = burst.effects.get(pathHash) ?? { before: old?.contentHash };
      if (after === before) burst.effects.delete(pathHash);
      else this.#setEffect(burst, pathHash, { before, after });
    }
  }

  #setEffect(burst: Burst, pathHash: string, effect: Effect): void {
    burst.effects.set(pathHash, effect);
    if (!this.#byFile.get(pathHash)?.includes(burst)) addTo(this.#byFile, pathHash, burst);
  }

  /** Whether bursts of this size recur without being undone. */
  #isHabit(writes: number): boolean {
    return this.bursts.filter((burst) => 2 * burst.writes >= writes && burst.effects.size > 0).length >= MIN.habit;
  }

  #largeBatch(batch: Batch): Pick<Burst, "batches" | "against"> | undefined {
    const { length } = batch.steps;
    if (length < MIN.batch || this.#rate.length < MIN.past) return undefined;
    const usual = this.#rate.usualSize(this.#rate.length);
    return length < FACTOR.batch * usual || this.#isHabit(length)
      ? undefined
      : { batches: [batch], against: { usual } };
  }

  /** Adds the batch to the usual rate, unless it forms a burst with the writer's recent batches. */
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
  // A stream ends once the writer is back within the old rate.
  return isNear(batches.at(-against.peak.records) ?? first, batch);
}

/** Whether a history is long enough to show what is usual. */
export function showsPace({ steps }: History): boolean {
  const batches = new Set<number>();
  return steps.some(({ entry, mark }) => mark && entry.batch > 0 && batches.add(entry.batch).size > MIN.past);
}

/** Without the payloads, a writer is known by its key alone. */
export function findBursts({ recorded: all }: Lineage): Burst[] {
  const [detector, partners] = [new BurstDetector(), new Map<Revision, Revision>()];
  const batches = [...groupBy(all, ({ batch }) => batch).values()];
  // A rename may take two records. One that also edits the file is a write like any other.
  for (const [i, batch] of batches.entries()) {
    const near = [...(batches[i - 1] ?? []), ...batch].filter((revision) => !partners.has(revision));
    for (const [half, other] of renamesAmong(near, false)) partners.set(half, other);
  }
  for (const batch of batches.slice(1)) {
    const recorded = batch.filter(({ file }) => file !== undefined);
    const writes = recorded.filter((step) => {
      const partner = partners.get(step);
      if (partner && step.entry.op === "delete") detector.followRename(step, partner);
      // Cleaning up after a burst is not another.
      return !partner && !detector.removeUndone(step) && step.entry.reason === undefined;
    });
    for (const [writer, steps] of groupBy(writes, ({ entry, actor }) => `${entry.key} ${actor}`))
      detector.add({ writer, steps, time: Date.parse((steps[0] as Recorded).entry.time) });
  }
  return detector.bursts;
}
