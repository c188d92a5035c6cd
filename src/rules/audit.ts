import unreadableNote from "../checks/audit/unreadable-note.ts";
import unusedSuppression from "../checks/audit/unused-suppression.ts";
import type { Memory } from "../memory/memory.ts";
import type { Note } from "../vault/note.ts";
import { CONSISTENCY } from "./audit/consistency.ts";
import { POISONING } from "./audit/poisoning.ts";
import { PRIVACY } from "./audit/privacy.ts";
import { PROVENANCE } from "./audit/provenance.ts";
import { REFERENCES } from "./audit/references.ts";
import { REPOSITORY } from "./audit/repository.ts";
import { SECRETS } from "./audit/secrets.ts";
import { STRUCTURE } from "./audit/structure.ts";
import { TAMPER } from "./audit/tamper.ts";
import { TIME } from "./audit/time.ts";
import type { AuditRule } from "./audit-rule.ts";
import { type RuleSet, usualWeight, type Weight } from "./rule.ts";

/** Within a level, a report tells findings in this order. */
export const AUDIT_RULES: readonly AuditRule[] = [
  { check: unreadableNote, level: "fail", final: true, guarded: true },
  ...TAMPER,
  ...POISONING,
  ...SECRETS,
  ...PRIVACY,
  ...STRUCTURE,
  ...REFERENCES,
  ...REPOSITORY,
  ...PROVENANCE,
  ...CONSISTENCY,
  ...TIME,
  { check: unusedSuppression, level: "warn", advisory: true },
];

export const GUARDED_CHECKS: ReadonlySet<string> = new Set(
  AUDIT_RULES.filter(({ guarded }) => guarded).map(({ check }) => check.id),
);

/** The rules of `audit`, as the layouts and the configuration of one memory adjust them. */
export function auditRules(memory: Memory): RuleSet<Memory, AuditRule> {
  const { levels, trusted } = memory.config;

  function configured({ check, guarded }: AuditRule): Weight | undefined {
    const level = levels.get(check.id);
    return guarded && !trusted && level !== "fail" ? undefined : level;
  }

  function byLayout({ check }: AuditRule, note: Note | undefined, kind?: string): Weight | undefined {
    const weights = note && memory.memberAt(note.path)?.store.layout.weights;
    return weights && ((kind === undefined ? undefined : weights[`${check.id}/${kind}`]) ?? weights[check.id]);
  }

  return {
    version: "audit-1",
    rules: AUDIT_RULES,
    skips: (rule) => (configured(rule) === "off" ? "turned off in the configuration" : undefined),
    covers(rule, note) {
      const { role, ignored, store } = memory.member(note);
      if (ignored) return rule.guarded ?? false;
      const weight = configured(rule) ?? store.layout.weights?.[rule.check.id];
      if (weight === "off" || (rule.optIn && weight === undefined)) return false;
      return rule.on === "live" ? memory.isLive(note) : (rule.on?.includes(role) ?? true);
    },
    weigh(rule, note, kind) {
      const weight = byLayout(rule, note, kind) ?? usualWeight(rule, kind);
      return weight === "off" || weight === "remark" ? weight : (configured(rule) ?? weight);
    },
  };
}
