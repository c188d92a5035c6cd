import { addTo } from "../../base/group.ts";
import type { Entry } from "./entry.ts";
import type { Log } from "./log.ts";
import type { Row, Step } from "./new-entries.ts";

/** The entries of several logs, numbered end to end and indexed by file. It only grows. */
export class Numbering {
  /** Indexed by entry number. */
  readonly steps: Step[] = [];
  /** The steps of each file, oldest first, by the hash of its path. */
  readonly versions: Map<string, Step[]> = new Map();
  /** For the number of each erased entry, the entry that erased it. */
  readonly erasedBy: Map<number, Entry> = new Map();
  /** The entries whose marks are blank, though no entry here erased them. */
  readonly blank: Set<number> = new Set();
  /** The number of each log's entry 0. */
  readonly offsets: Map<string, number> = new Map();
  /** The entry from which the history answers for skills too. It says so by repeating the `covers` of the first. */
  coversSkillsAt: number | undefined;

  /** Whether the numbers that were given to the logs `before` hold among `logs`: only the last of them has grown. */
  holds(before: readonly Log[], logs: readonly Log[]): boolean {
    const offsetOf = (i: number): number => this.offsets.get(before[i]?.id ?? "") ?? 0;
    return before.every(
      (log, i) => logs[i] === log && (i + 1 === before.length || offsetOf(i + 1) - offsetOf(i) === log.size),
    );
  }

  /** Adds the rows that have no number yet. */
  extend(logs: readonly Log[], stepOf: (row: Row, log: Log) => Step): void {
    for (const log of logs.slice(Math.max(0, this.offsets.size - 1))) {
      const offset = this.offsets.get(log.id) ?? this.steps.length;
      this.offsets.set(log.id, offset);
      for (const row of log.rowsFrom(this.steps.length - offset)) this.#add(stepOf(row, log));
    }
  }

  #add(step: Step): void {
    const { seq, op, covers, mark, erases = [] } = step.entry;
    this.steps.push(step);
    if (step.mark) addTo(this.versions, step.mark.pathHash, step);
    else if (mark !== undefined) this.blank.add(seq);
    if (covers && op !== "start") this.coversSkillsAt ??= seq;
    for (const erased of erases) this.#erase(erased, step.entry);
  }

  #erase(seq: number, by: Entry): void {
    this.erasedBy.set(seq, by);
    this.blank.delete(seq);
    const step = this.steps[seq];
    if (!step?.mark) return;
    this.steps[seq] = { ...step, mark: undefined };
    const others = this.versions.get(step.mark.pathHash)?.filter((other) => other !== step) ?? [];
    if (others.length > 0) this.versions.set(step.mark.pathHash, others);
    else this.versions.delete(step.mark.pathHash);
  }
}
