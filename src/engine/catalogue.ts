import type { Check, Rule } from "../checks/define.ts";
import { STANDARD } from "../checks/standard/rule-sets.ts";
import { SPEC_VERSIONS } from "../checks/standard/versions.ts";
import { AUDIT_RULES } from "./audit-rules.ts";

/** A check as one command applies it. */
export interface Entry {
  readonly check: Check;
  /** The words after `rotbench` that run it. */
  readonly call: readonly string[];
  readonly weight: string;
}

function weightOf({ level, kinds = {} }: Rule): string {
  return [...new Set([level, ...Object.values(kinds)])]
    .filter((weight) => weight === "fail" || weight === "warn")
    .join(" or ");
}

/** Every check, each with the first version that has it. */
export function catalogue(): Entry[] {
  const entries = new Map<string, Entry>();
  for (const [index, version] of SPEC_VERSIONS.entries()) {
    for (const rule of STANDARD[version].filter(({ id }) => !entries.has(id))) {
      const call = ["verify", ...(rule.deep ? ["--deep"] : []), ...(index > 0 ? ["--spec", version] : [])];
      entries.set(rule.id, {
        check: rule,
        call,
        weight: weightOf(rule) + (rule.advisory ? ", advisory" : ""),
      });
    }
  }
  const audit = AUDIT_RULES.map((rule) => ({ check: rule, call: ["audit"], weight: weightOf(rule) }));
  return [...entries.values(), ...audit];
}

/** The checks that one verb can run, each once. */
export function checksOf(verb: "audit" | "verify"): Entry[] {
  return catalogue().filter(({ call }) => call[0] === verb);
}
