import { byCodePoint } from "../base/compare.ts";
import { RotbenchError } from "../base/errors.ts";
import { groupBy } from "../base/group.ts";
import { memoize } from "../base/lazy.ts";
import { LIMITS, LimitError, PAST_LIMIT_HELP, pastLimit } from "../base/limits.ts";
import type { WhyNotRun } from "../base/obstacle.ts";
import type { Evidence, Rule } from "../checks/define.ts";
import type { Finding } from "../checks/finding.ts";
import { type RuleSet, usualWeight } from "../checks/rule.ts";
import { closingNotes, type Note } from "../notes/note.ts";
import type { Vault } from "../vault/vault.ts";
import { locate, locateBriefly } from "./locate.ts";
import { type Coverage, type Info, inPlaceOrder, type Outcome } from "./outcome.ts";
import { ownEvidence } from "./own-evidence.ts";

export interface RunOptions {
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
  /** Findings get only what the standard's JSON has, and their line and column. `audit` needs more, for its policy. */
  readonly brief?: boolean | undefined;
}

/**
 * A rule, and what it has applied to so far. Its methods are copied here because every rule has a shape of its own,
 * which makes looking one up several times slower.
 */
interface Step<R extends Rule> extends Pick<Required<Rule>, "id" | "final"> {
  readonly rule: R;
  readonly appliesTo: Rule["appliesTo"];
  readonly checkText: Rule["checkText"];
  readonly checkNote: Rule["checkNote"];
  readonly noteInfo: Rule["noteInfo"];
  count: number;
  /** Only a `checkVault` needs the notes themselves. */
  readonly notes: Note[] | undefined;
}

function stepOf<R extends Rule>(rule: R): Step<R> {
  const { id, final = false, appliesTo, checkText, checkNote, noteInfo, checkVault } = rule;
  return { rule, id, final, appliesTo, checkText, checkNote, noteInfo, count: 0, notes: checkVault && [] };
}

const isOfWholeVault = ({ checkVault, appliesTo }: Rule): boolean => checkVault !== undefined && !appliesTo;

class Run<R extends Rule> {
  readonly findings: Finding[] = [];
  readonly info: Info[] = [];
  notes = 0;
  readonly #vault: Vault;
  readonly #set: RuleSet<R>;
  readonly #locate: typeof locate;
  readonly #step: (rule: R) => Step<R> = memoize(stepOf);
  readonly #noteSteps = memoize((rules: readonly R[]) => rules.filter((rule) => !isOfWholeVault(rule)).map(this.#step));

  constructor(vault: Vault, set: RuleSet<R>, { brief }: RunOptions = {}) {
    this.#vault = vault;
    this.#set = set;
    this.#locate = brief ? locateBriefly : locate;
  }

  checkNote(note: Note): void {
    if (note.summarised.size === 0 && note.content.kind === "absent") return;
    if (this.#vault.counts(note)) this.notes++;
    const before = this.findings.length;
    try {
      for (const step of this.#noteSteps(this.#set.rulesFor(note))) {
        this.#apply(step, note, before);
        if (!step.final || this.findings.length === before) continue;
        this.#vault.unreadable.add(note);
        return;
      }
    } catch (error) {
      const final = this.#set.rules.find((rule) => rule.final);
      if (!(error instanceof LimitError && final)) throw error;
      this.findings.length = before;
      this.#record(final, note, { detail: error.message, help: PAST_LIMIT_HELP });
      this.#vault.unreadable.add(note);
    }
  }

  /** Runs a rule's `checkVault`, if it has one, and says how much the rule had to check. */
  finish(rule: R): Coverage {
    const [vault, check] = [this.#vault, rule.id];
    const skipped = this.#set.skips(rule);
    if (skipped) return { check, status: "skipped", ...skipped };
    const step = this.#step(rule);
    const why = isOfWholeVault(rule) || step.count === 0 ? whyNotApplicable(rule, vault) : undefined;
    if (why !== undefined)
      return { check, status: "notApplicable", ...(typeof why === "string" ? { reason: why } : why) };
    const notes = step.notes?.filter((note) => !vault.unreadable.has(note)) ?? [];
    // Taken note by note, so that each is opened once for its excerpts.
    for (const [subject, found] of groupBy(rule.checkVault?.(vault, notes) ?? [], ({ note }) => note))
      closingNotes(() => {
        for (const evidence of found) this.#record(rule, subject, evidence);
      });
    const info = rule.vaultInfo?.(vault);
    if (info)
      this.info.push({
        check,
        ...locate(info.note, info, rule.help),
        ...(info.destinations && { destinations: info.destinations }),
      });
    return { check, status: "ran", notes: isOfWholeVault(rule) ? this.notes : step.count };
  }

  /** `first` is the index of the note's first finding. */
  #apply(step: Step<R>, note: Note, first: number): void {
    const { rule } = step;
    const vault = this.#vault;
    const info = step.noteInfo?.(note, vault);
    if (info) this.info.push({ check: rule.id, ...locate(note, info, rule.help) });
    const own = step.checkText && ownEvidence(step, note);
    if (step.checkText ? !own : step.appliesTo?.(note, vault) === false) return;
    step.count++;
    step.notes?.push(note);
    if (own?.length) this.#recordAll(rule, note, own, first);
    if (step.checkNote) this.#recordAll(rule, note, step.checkNote(note, vault), first);
  }

  #recordAll(rule: R, note: Note, found: Iterable<Evidence>, first: number): void {
    for (const evidence of found) {
      this.#record(rule, note, evidence);
      if (this.findings.length - first > LIMITS.findings) throw new LimitError(pastLimit(LIMITS.findings, "findings"));
    }
  }

  /** Adds what a check saw as a finding or as info, or drops it, as the rule set weighs it. */
  #record(rule: R, subject: Note | string, evidence: Evidence): void {
    const note = typeof subject === "string" ? undefined : subject;
    const level = this.#set.weigh?.(rule, note, evidence.kind) ?? usualWeight(rule, evidence.kind);
    if (level === "off") return;
    const observation = this.#locate(subject, evidence, rule.help);
    if (level === "info") this.info.push({ check: rule.id, ...observation });
    else this.findings.push({ level, check: rule.id, advisory: rule.advisory ?? false, ...observation });
  }
}

function whyNotApplicable({ notApplicable }: Rule, vault: Vault): WhyNotRun | undefined {
  return typeof notApplicable === "string" ? notApplicable : notApplicable(vault);
}

/** Applies a rule set to each of `notes` in turn, and then runs the checks that compare them. */
export function runRules<R extends Rule>(
  vault: Vault,
  set: RuleSet<R>,
  options: RunOptions = {},
  notes: readonly Note[] = vault.notes,
): Outcome {
  const run = new Run(vault, set, options);
  notes.forEach((note, done) => {
    closingNotes(() => run.checkNote(note));
    options.onProgress?.(done + 1, notes.length);
  });
  run.notes ||= vault.missingNotes();
  if (run.notes === 0) throw new RotbenchError(`${vault.folder.name} holds no notes: they vanished during the run`);
  const coverage = set.rules.map((rule) => closingNotes(() => run.finish(rule)));
  return {
    version: set.version,
    notes: run.notes,
    findings: run.findings.sort(inPlaceOrder),
    info: run.info.sort(inPlaceOrder),
    coverage,
    skipped: [...vault.folder.skipped]
      .map(([path, why]) => ({ path, why }))
      .sort((a, b) => byCodePoint(a.path, b.path)),
  };
}

/** What a rule set finds in one note. A `checkVault` is given that note alone. */
export function runOnNote<R extends Rule>(vault: Vault, set: RuleSet<R>, note: Note): Finding[] {
  const run = new Run(vault, set);
  run.checkNote(note);
  for (const rule of set.rules) if (rule.checkVault) run.finish(rule);
  return run.findings;
}
