import { memoize } from "../base/lazy.ts";
import type { AuditRule, Weight } from "../checks/define.ts";
import { AUDIT_CHECKS } from "../checks/registry.ts";
import { type RuleSet, usualWeight } from "../checks/rule.ts";
import type { Store } from "../hosts/recognise.ts";
import type { Note } from "../notes/note.ts";
import { isRetired } from "../notes/retired.ts";
import type { Member } from "../vault/members.ts";
import type { Vault } from "../vault/vault.ts";
import { LIVE_ROLES } from "../vault/vault.ts";

const AUDIT_VERSION = "audit-2";

const rankOf = ({ rank = Number.MAX_SAFE_INTEGER }: AuditRule): number => rank;

/** Within a level, a report lists findings in this order. */
export const AUDIT_RULES: readonly AuditRule[] = AUDIT_CHECKS.toSorted((a, b) => rankOf(a) - rankOf(b));

const RULES = new Map(AUDIT_RULES.map((rule) => [rule.id, rule]));

export const ruleOf = (check: string): AuditRule | undefined => RULES.get(check);

export const CHECK_IDS: readonly string[] = AUDIT_RULES.map(({ id }) => id);

export const GUARDED_CHECKS: ReadonlySet<string> = new Set(
  AUDIT_RULES.filter(({ guarded }) => guarded).map(({ id }) => id),
);

export interface AuditRuleSet extends RuleSet<AuditRule> {
  /** As `rulesFor`, before it is known whether the note is retired. Notes of one store and role share one list. */
  rulesByRole(note: Note): readonly AuditRule[];
}

/** The rules of `audit`, as the layouts and the configuration of one memory adjust them. */
export function auditRules(vault: Vault, rules: readonly AuditRule[] = AUDIT_RULES): AuditRuleSet {
  const { levels, trusted } = vault.config;
  const lists = memoize((_: Store) => new Map<string, readonly AuditRule[]>());
  const whenRetired = memoize((list: readonly AuditRule[]) => list.filter(({ on }) => typeof on !== "string"));
  const whenLog = memoize((list: readonly AuditRule[]) => list.filter(({ on }) => on !== "live"));

  function configured({ id, guarded }: AuditRule): Weight | undefined {
    const level = levels.get(id);
    return guarded && !trusted && level !== "fail" ? undefined : level;
  }

  function covers(rule: AuditRule, { role, ignored, store }: Member): boolean {
    if (configured(rule) === "off") return false;
    if (ignored) return rule.guarded ?? false;
    const weight = configured(rule) ?? store.layout.weights?.[rule.id];
    if (weight === "off" || (rule.optIn && weight === undefined)) return false;
    return (
      (typeof rule.on === "string" ? LIVE_ROLES : rule.on)?.includes(role) ??
      (role !== "attachment" || rule.guarded === true)
    );
  }

  function rulesByRole(note: Note): readonly AuditRule[] {
    const member = vault.member(note);
    const [known, key] = [lists(member.store), member.ignored ? `ignored ${member.role}` : member.role];
    if (!known.has(key))
      known.set(
        key,
        rules.filter((rule) => covers(rule, member)),
      );
    return known.get(key) as readonly AuditRule[];
  }

  function byLayout({ id }: AuditRule, note: Note | undefined, kind?: string): Weight | undefined {
    const weights = note && vault.memberAt(note.path)?.store.layout.weights;
    // The configuration may turn on a check that the layout has off.
    const whole = weights?.[id] === "off" && levels.has(id) ? undefined : weights?.[id];
    return (kind === undefined ? undefined : weights?.[`${id}/${kind}`]) ?? whole;
  }

  function strictly({ strictKinds }: AuditRule, note: Note | undefined, kind?: string): Weight | undefined {
    if (!strictKinds || !note || kind === undefined) return undefined;
    // Both audits of a change have a policy of their own, so an old finding has one level on both sides.
    return vault.policy || vault.memberAt(note.path)?.importing?.hops ? strictKinds[kind] : undefined;
  }

  return {
    version: AUDIT_VERSION,
    rules,
    rulesByRole,
    skips: (rule) =>
      configured(rule) === "off"
        ? { reason: "turned off in the configuration", cure: "remove its `off` there" }
        : undefined,
    rulesFor(note) {
      const list = rulesByRole(note);
      if (!vault.counts(note) || vault.isLive(note)) return list;
      return isRetired(note) ? whenRetired(list) : whenLog(list);
    },
    weigh(rule, note, kind) {
      const weight = strictly(rule, note, kind) ?? byLayout(rule, note, kind) ?? usualWeight(rule, kind);
      return weight === "off" || weight === "info" ? weight : (configured(rule) ?? weight);
    },
  };
}
