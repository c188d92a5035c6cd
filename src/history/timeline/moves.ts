import { addTo, groupBy } from "../../base/group.ts";
import { countUpTo } from "../../base/span.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Step } from "../../integrity/log/new-entries.ts";

/** The step that wrote the version that this step replaced. Undefined if there was no file. */
export function replacedStep(history: History, { entry, mark }: Step): Step | undefined {
  const steps = history.versions.get(mark?.pathHash ?? "") ?? [];
  const previous = steps[countUpTo(steps, entry.seq - 1, (step) => step.entry.seq) - 1];
  return previous?.mark?.contentHash === undefined ? undefined : previous;
}

/**
 * Maps each step of a rename to the other: a deletion, and a new file with the same content. `reach` is how many
 * batches apart they may be.
 */
export function moves(history: History, reach: 0 | 1): Map<Step, Step> {
  const batches = [...groupBy(history.steps, ({ entry }) => entry.batch).values()];
  const partners = new Map<Step, Step>();
  for (const [i, batch] of batches.entries()) {
    const near = reach === 0 ? batch : [...(batches[i - 1] ?? []), ...batch];
    const gone = new Map<string | undefined, Step[]>();
    for (const step of near) {
      const held = step.entry.op === "delete" && !partners.has(step) ? replacedStep(history, step) : undefined;
      if (held && held.entry.seq < (near[0] as Step).entry.seq) addTo(gone, held.mark?.contentHash, step);
    }
    for (const step of gone.size === 0 ? [] : near.toReversed()) {
      const isNew = step.entry.op === "write" && !partners.has(step) && !replacedStep(history, step);
      const partner = isNew ? gone.get(step.mark?.contentHash)?.pop() : undefined;
      if (partner) partners.set(step, partner).set(partner, step);
    }
  }
  return partners;
}
