import { follows } from "./ancestry.ts";
import type { Log } from "./log.ts";
import type { Step } from "./new-entries.ts";
import { Numbering } from "./numbering.ts";
import type { Snapshot, Tip } from "./snapshot.ts";

/** Goes on from a snapshot without reading the logs. So `steps` has holes, and `versions` has only what was added since. */
export class ResumedNumbering extends Numbering {
  readonly #snapshot: Snapshot;

  constructor(snapshot: Snapshot, logs: readonly Log[]) {
    super();
    this.#snapshot = snapshot;
    for (const { id, size } of logs) {
      this.offsets.set(id, this.steps.length);
      this.steps.length += size;
    }
    for (const step of snapshot.saved?.ends ?? []) this.steps[step.entry.seq] = step;
    this.coversSkillsAt = snapshot.saved?.coversSkillsAt;
  }

  /** Undefined, here and in `tipOf`, where the snapshot is damaged. */
  pathHashes(): string[] | undefined {
    return this.#snapshot.pathHashes()?.concat([...this.versions.keys()]);
  }

  /** A file's saved tip, with what was added since. */
  tipOf(pathHash: string): Tip | undefined {
    const tip = this.#snapshot.tipOf(pathHash);
    if (!tip) return undefined;
    for (const step of tip.steps) this.steps[step.entry.seq] ??= step;
    const added = this.versions.get(pathHash) ?? [];
    const steps = [...tip.steps.map(({ entry }) => this.steps[entry.seq] as Step), ...added];
    const isForked = added.some((step, i) => !follows(step, steps[tip.steps.length + i - 1]));
    return { steps, isForked: isForked || tip.isForked !== false };
  }
}
