import type { Obstacle } from "../base/obstacle.ts";
import type { Note } from "../notes/note.ts";
import type { Rule, Weight } from "./define.ts";

export function usualWeight({ level, kinds }: Pick<Rule, "level" | "kinds">, kind: string | undefined): Weight {
  return (kind === undefined ? undefined : kinds?.[kind]) ?? level;
}

/** Rules, and the policy by which one run applies them. */
export interface RuleSet<R extends Rule = Rule> {
  /** The report's `rotbench_version`. */
  readonly version: string;
  readonly rules: readonly R[];
  /** Why a rule is left out of this run, if it is. */
  skips(rule: R): Obstacle | undefined;
  /** The rules that see a note, in order, less those that are skipped. */
  rulesFor(note: Note): readonly R[];
  /** The default is the rule's usual weight. */
  weigh?(rule: R, note: Note | undefined, kind: string | undefined): Weight;
}
