import type { Evidence, Gathered, VaultEvidence } from "../checks/define.ts";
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
  notes: number;
  readonly gathered: Gathered<unknown>[];
}

class Run<V extends Vault, R extends Rule<V>> {
  readonly findings: Finding[] = [];
  readonly remarks: Observation[] = [];
  readonly tallies: readonly Tally<R>[];
  readonly #vault: V;
  readonly #set: RuleSet<V, R>;
  notes = 0;

  constructor(vault: V, set: RuleSet<V, R>) {
    this.#vault = vault;
    this.#set = set;
    this.tallies = set.rules.filter((rule) => !set.skips(rule)).map((rule) => ({ rule, notes: 0, gathered: [] }));
  }

  checkNote(note: Note): void {
    if (note.content.kind === "absent") return;
    if (this.#vault.counts(note)) this.notes++;
    const first = this.findings.length;
    try {
      for (const tally of this.tallies) {
        if (!this.#applyToNote(tally, note, first + LIMITS.findings) || !tally.rule.final) continue;
        this.#vault.setAside(note);
        break;
      }
    } catch (error) {
      const final = this.#set.rules.find((rule) => rule.final);
      if (!(error instanceof LimitError && final)) throw error;
      this.findings.length = first;
      this.#record(final, note, { detail: error.message, help: PAST_LIMIT_HELP });
      this.#vault.setAside(note);
    }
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
    for (const evidence of found) this.#record(rule, evidence.note, evidence);
    gathered.length = 0;
    return { check: check.id, status: "ran", notes };
  }

  #record(rule: R, subject: Note | string, evidence: Evidence): void {
    const { check, advisory = false } = rule;
    const note = typeof subject === "string" ? undefined : subject;
    const weight = this.#set.weigh?.(rule, note, evidence.kind) ?? usualWeight(rule, evidence.kind);
    if (weight === "off") return;
    const observation = locate(subject, evidence, check.help);
    if (weight === "remark") this.remarks.push(observation);
    else this.findings.push({ level: weight, check: check.id, advisory, ...observation });
  }

  /** Returns whether the note tripped the rule. */
  #applyToNote(tally: Tally<R>, note: Note, mostFindings: number): boolean {
    const { rule } = tally;
    const { check } = rule;
    if (check.scope === "vault" || this.#set.covers?.(rule, note) === false) return false;
    if (check.scope === "notes") {
      const value = check.gather(note, this.#vault);
      if (value !== undefined) tally.notes = tally.gathered.push({ note, value });
      return false;
    }
    const remark = check.remark?.(note, this.#vault);
    if (remark) this.remarks.push(locate(note, remark, check.help));
    if (!check.looksAt(note, this.#vault)) return false;
    tally.notes++;
    const before = this.findings.length;
    for (const evidence of check.run(note, this.#vault)) {
      this.#record(rule, note, evidence);
      if (this.findings.length > mostFindings) throw new LimitError(pastLimit(LIMITS.findings, "findings"));
    }
    return this.findings.length > before;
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
