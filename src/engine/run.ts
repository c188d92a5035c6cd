import type { Gathered, VaultEvidence } from "../checks/define.ts";
import { RotbenchError } from "../errors.ts";
import { type Rule, type RuleSet, usualWeight } from "../rules/rule.ts";
import { byCodePoint } from "../text/compare.ts";
import { LIMITS, LimitError, PAST_LIMIT_HELP, pastLimit } from "../vault/limits.ts";
import type { Note } from "../vault/note.ts";
import type { Vault } from "../vault/vault.ts";
import { locate } from "./locate.ts";
import { type Coverage, type Finding, inPlaceOrder, type Observation, type Outcome } from "./outcome.ts";

/** A rule, with what it has seen so far. */
interface Tally<R> {
  readonly rule: R;
  readonly number: number;
  readonly compares: boolean;
  notes: number;
  readonly gathered: Gathered<unknown>[];
}

/** Most notes give neither. */
interface Said {
  findings?: Finding[];
  remarks?: Observation[];
}

/** What some rules make of one note, as plain JSON. A cached run reads this back for every note, so it is lean. */
interface Examined extends Said {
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

class Run<V extends Vault, R extends Rule<V>> implements Said {
  readonly findings: Finding[] = [];
  readonly remarks: Observation[] = [];
  readonly tallies: readonly Tally<R>[];
  readonly #remembered: readonly Tally<R>[];
  readonly #afresh: readonly Tally<R>[];
  readonly #vault: V;
  readonly #set: RuleSet<V, R>;
  notes = 0;

  constructor(vault: V, set: RuleSet<V, R>) {
    this.#vault = vault;
    this.#set = set;
    this.tallies = set.rules
      .filter((rule) => !set.skips(rule))
      .map((rule, number) => ({ rule, number, compares: rule.check.scope === "notes", notes: 0, gathered: [] }));
    const ofNotes = this.tallies.filter(({ rule }) => rule.check.scope !== "vault");
    this.#remembered = ofNotes.filter(({ rule }) => !rule.afresh);
    this.#afresh = ofNotes.filter(({ rule }) => rule.afresh);
  }

  checkNote(note: Note): void {
    const examined = this.#withinLimits(note, (blank) =>
      this.#vault.remember(note, "checks", () =>
        note.content.kind === "absent" ? undefined : this.#examine(note, this.#remembered, blank),
      ),
    );
    if (!examined) return;
    if (this.#vault.counts(note)) this.notes++;
    this.#take(note, examined);
    if (examined.isUnreadable || this.#afresh.length === 0) return;
    const fresh = this.#withinLimits(note, (blank) => this.#examine(note, this.#afresh, blank));
    this.#take(note, fresh);
  }

  /** Runs a check that needs all the notes, and says for any check how much it had to look at. */
  finish({ rule, notes: seen, gathered }: Tally<R>): Coverage {
    const { check } = rule;
    const notes = check.scope === "vault" ? this.notes : seen;
    const reason = check.scope === "vault" || notes === 0 ? idleReason(check.idle, this.#vault) : undefined;
    if (reason !== undefined) return { check: check.id, status: "idle", reason };
    let found: Iterable<VaultEvidence> = [];
    if (check.scope === "notes") found = check.run(gathered, this.#vault);
    if (check.scope === "vault") {
      found = check.run(this.#vault);
      const remark = check.remark?.(this.#vault);
      if (remark) this.remarks.push(locate(remark.note, remark, check.help));
    }
    for (const evidence of found) {
      const { note } = evidence;
      const located = (): Observation => locate(note, evidence, check.help);
      this.#record(this, rule, note, evidence.kind, () =>
        typeof note === "string" ? located() : this.#vault.remember(note, [check.id, evidence], located),
      );
    }
    gathered.length = 0;
    return { check: check.id, status: "ran", notes };
  }

  #take(note: Note, { findings, remarks, looked, gathered, isUnreadable }: Examined): void {
    if (findings) for (const finding of findings) this.findings.push(finding);
    if (remarks) for (const remark of remarks) this.remarks.push(remark);
    for (let i = 0, taken = 0; i < looked.length; i++) {
      const tally = this.tallies[looked[i] as number] as Tally<R>;
      tally.notes++;
      if (tally.compares) tally.gathered.push({ note, value: gathered[taken++] });
    }
    if (isUnreadable) this.#vault.setAside(note);
  }

  #examine(note: Note, tallies: readonly Tally<R>[], examined: Examined): Examined {
    for (const tally of tallies) {
      if (!this.#applyToNote(tally, note, examined) || !tally.rule.final) continue;
      examined.isUnreadable = true;
      break;
    }
    return examined;
  }

  /** Stands outside what is remembered, since a note may be past the limit on time only while the machine is busy. */
  #withinLimits<T>(note: Note, fill: (blank: Examined) => T): T | Examined {
    const examined: Examined = { looked: [], gathered: [] };
    try {
      return fill(examined);
    } catch (error) {
      const final = this.#set.rules.find((rule) => rule.final);
      if (!(error instanceof LimitError && final)) throw error;
      examined.findings = [];
      this.#record(examined, final, note, undefined, () => locate(note, { detail: error.message }, PAST_LIMIT_HELP));
      examined.isUnreadable = true;
      return examined;
    }
  }

  #record(said: Said, rule: R, subject: Note | string, kind: string | undefined, observe: () => Observation): void {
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
  #applyToNote({ rule, number }: Tally<R>, note: Note, examined: Examined): boolean {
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
      this.#record(examined, rule, note, evidence.kind, () => locate(note, evidence, check.help));
      if (countOf(examined) > LIMITS.findings) throw new LimitError(pastLimit(LIMITS.findings, "findings"));
    }
    return countOf(examined) > before;
  }
}

function idleReason<V>(idle: string | ((vault: V) => string | undefined), vault: V): string | undefined {
  return typeof idle === "string" ? idle : idle(vault);
}

/** How a run goes through the notes. Neither changes its outcome. */
export interface Pace {
  /** The vault's notes, in any order. */
  readonly order?: Iterable<Note> | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

/** Applies a rule set: each note in turn while its text is at hand, then the checks that need them all. */
export function runRules<V extends Vault, R extends Rule<V>>(
  vault: V,
  set: RuleSet<V, R>,
  { order, onProgress }: Pace = {},
): Outcome {
  const run = new Run(vault, set);
  let done = 0;
  for (const note of order ?? vault.notes) {
    vault.holding(note, () => run.checkNote(note));
    onProgress?.(++done, vault.notes.length);
  }
  if (order) {
    const ranks = new Map(vault.notes.map((note, rank) => [note, rank]));
    for (const { gathered } of run.tallies)
      gathered.sort((a, b) => (ranks.get(a.note) ?? 0) - (ranks.get(b.note) ?? 0));
  }
  run.notes ||= vault.missingNotes();
  if (run.notes === 0) throw new RotbenchError(`${vault.folder.name} holds no notes: they vanished during the run`);
  const coverage = set.rules.map((rule): Coverage => {
    const tally = run.tallies.find((entry) => entry.rule === rule);
    return tally ? run.finish(tally) : { check: rule.check.id, status: "skipped", reason: set.skips(rule) ?? "" };
  });
  return {
    version: set.version,
    notes: run.notes,
    findings: run.findings.sort(inPlaceOrder),
    remarks: run.remarks.sort(inPlaceOrder),
    coverage,
    skipped: [...vault.folder.skipped]
      .map(([path, why]) => ({ path, why }))
      .sort((a, b) => byCodePoint(a.path, b.path)),
  };
}
