import type { Gathered, VaultEvidence } from "../checks/define.ts";
import { RotbenchError } from "../errors.ts";
import type { Rule, RuleSet } from "../rules/rule.ts";
import { byCodePoint } from "../text/compare.ts";
import type { Note } from "../vault/note.ts";
import type { Vault } from "../vault/vault.ts";
import { type Examined, Examiner, type Numbered, type Said } from "./examine.ts";
import { locate } from "./locate.ts";
import { type Coverage, type Finding, inPlaceOrder, type Observation, type Outcome } from "./outcome.ts";

/** A rule, with what it has seen so far. */
interface Tally<R> extends Numbered<R> {
  readonly compares: boolean;
  notes: number;
  readonly gathered: Gathered<unknown>[];
}

class Run<V extends Vault, R extends Rule<V>> implements Said {
  readonly findings: Finding[] = [];
  readonly remarks: Observation[] = [];
  readonly tallies: readonly Tally<R>[];
  readonly #remembered: readonly Tally<R>[];
  readonly #afresh: readonly Tally<R>[];
  readonly #vault: V;
  readonly #examiner: Examiner<V, R>;
  notes = 0;

  constructor(vault: V, set: RuleSet<V, R>) {
    this.#vault = vault;
    this.#examiner = new Examiner(vault, set);
    this.tallies = set.rules
      .filter((rule) => !set.skips(rule))
      .map((rule, number) => ({ rule, number, compares: rule.check.scope === "notes", notes: 0, gathered: [] }));
    const ofNotes = this.tallies.filter(({ rule }) => rule.check.scope !== "vault");
    this.#remembered = ofNotes.filter(({ rule }) => !rule.afresh);
    this.#afresh = ofNotes.filter(({ rule }) => rule.afresh);
  }

  checkNote(note: Note): void {
    const examiner = this.#examiner;
    const examined = examiner.withinLimits(note, (blank) =>
      this.#vault.remember(note, "checks", () =>
        note.content.kind === "absent" ? undefined : examiner.examine(note, this.#remembered, blank),
      ),
    );
    if (!examined) return;
    if (this.#vault.counts(note)) this.notes++;
    this.#take(note, examined);
    if (examined.isUnreadable || this.#afresh.length === 0) return;
    const fresh = examiner.withinLimits(note, (blank) => examiner.examine(note, this.#afresh, blank));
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
      this.#examiner.record(this, rule, note, evidence.kind, () =>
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
