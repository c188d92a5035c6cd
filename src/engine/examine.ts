// Applies the rules to one note.
import { type Rule, type RuleSet, usualWeight } from "../rules/rule.ts";
import { LIMITS, LimitError, PAST_LIMIT_HELP, pastLimit } from "../vault/limits.ts";
import type { Note } from "../vault/note.ts";
import type { Vault } from "../vault/vault.ts";
import { locate } from "./locate.ts";
import type { Finding, Observation } from "./outcome.ts";

/** A rule, with its place among those that run. */
export interface Numbered<R> {
  readonly rule: R;
  readonly number: number;
}

/** Most notes give neither. */
export interface Said {
  findings?: Finding[];
  remarks?: Observation[];
}

/** What some rules make of one note, as plain JSON. A cached run reads this back for every note, so it is lean. */
export interface Examined extends Said {
  /** The numbers of the rules that had something to look at. */
  readonly looked: number[];
  /** What each of those that compare notes took of this one, in the same order. */
  readonly gathered: unknown[];
  isUnreadable?: true;
}

const countOf = ({ findings }: Said): number => findings?.length ?? 0;

function addRemark(said: Said, remark: Observation): void {
  said.remarks ??= [];
  said.remarks.push(remark);
}

export class Examiner<V extends Vault, R extends Rule<V>> {
  readonly #vault: V;
  readonly #set: RuleSet<V, R>;

  constructor(vault: V, set: RuleSet<V, R>) {
    this.#vault = vault;
    this.#set = set;
  }

  examine(note: Note, rules: readonly Numbered<R>[], examined: Examined): Examined {
    for (const numbered of rules) {
      if (!this.#apply(numbered, note, examined) || !numbered.rule.final) continue;
      examined.isUnreadable = true;
      break;
    }
    return examined;
  }

  /** Stands outside what is remembered, since a note may be past the limit on time only while the machine is busy. */
  withinLimits<T>(note: Note, fill: (blank: Examined) => T): T | Examined {
    const examined: Examined = { looked: [], gathered: [] };
    try {
      return fill(examined);
    } catch (error) {
      const final = this.#set.rules.find((rule) => rule.final);
      if (!(error instanceof LimitError && final)) throw error;
      examined.findings = [];
      this.record(examined, final, note, undefined, () => locate(note, { detail: error.message }, PAST_LIMIT_HELP));
      examined.isUnreadable = true;
      return examined;
    }
  }

  /** Adds what a check saw as a finding or a remark, or drops it, as the rule set weighs it. */
  record(said: Said, rule: R, subject: Note | string, kind: string | undefined, observe: () => Observation): void {
    const { check, advisory = false } = rule;
    const weight =
      this.#set.weigh?.(rule, typeof subject === "string" ? undefined : subject, kind) ?? usualWeight(rule, kind);
    if (weight === "remark") addRemark(said, observe());
    else if (weight !== "off") {
      said.findings ??= [];
      said.findings.push({ level: weight, check: check.id, advisory, ...observe() });
    }
  }

  /** Returns whether the note tripped the rule. */
  #apply({ rule, number }: Numbered<R>, note: Note, examined: Examined): boolean {
    const { check } = rule;
    if (check.scope === "vault" || this.#set.covers?.(rule, note) === false) return false;
    if (check.scope === "notes") {
      const value = check.gather(note, this.#vault);
      if (value === undefined) return false;
      examined.looked.push(number);
      examined.gathered.push(value);
      return false;
    }
    const remark = check.remark?.(note, this.#vault);
    if (remark) addRemark(examined, locate(note, remark, check.help));
    if (!check.looksAt(note, this.#vault)) return false;
    examined.looked.push(number);
    const before = countOf(examined);
    for (const evidence of check.run(note, this.#vault)) {
      this.record(examined, rule, note, evidence.kind, () => locate(note, evidence, check.help));
      if (countOf(examined) > LIMITS.findings) throw new LimitError(pastLimit(LIMITS.findings, "findings"));
    }
    return countOf(examined) > before;
  }
}
