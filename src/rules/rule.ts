import type { Check } from "../checks/define.ts";
import type { Note } from "../vault/note.ts";
import type { Vault } from "../vault/vault.ts";

export type Level = "fail" | "warn";

/** A remark is shown to a person, but is no finding. */
export type Weight = Level | "remark" | "off";

/** How a rule set weighs one check. */
export interface Rule<V extends Vault = Vault> {
  readonly check: Check<V>;
  readonly level: Level;
  /** Other levels for some kinds of evidence. */
  readonly kinds?: Readonly<Record<string, Weight>>;
  /** Its warnings are shown, but cost no points. */
  readonly advisory?: boolean;
  /** Runs only with `--deep`. */
  readonly deep?: boolean;
  /** A note that trips this gets no later finding of its own. The first such rule also reports a note past a limit. */
  readonly final?: boolean;
  /** It reads the history, so what it says of a note is never taken from an earlier run. */
  readonly afresh?: boolean;
}

export function usualWeight({ level, kinds }: Pick<Rule, "level" | "kinds">, kind: string | undefined): Weight {
  return (kind === undefined ? undefined : kinds?.[kind]) ?? level;
}

/** Rules, and the policy by which one run applies them. */
export interface RuleSet<V extends Vault = Vault, R extends Rule<V> = Rule<V>> {
  /** The report's `rotbench_version`. */
  readonly version: string;
  readonly rules: readonly R[];
  /** Why a rule is left out of this run, if it is. */
  skips(rule: R): string | undefined;
  /** Whether a rule sees a note. The default is that it does. */
  covers?(rule: R, note: Note): boolean;
  /** The default is the rule's usual weight. */
  weigh?(rule: R, note: Note | undefined, kind: string | undefined): Weight;
}
