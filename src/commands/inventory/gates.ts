import { count, number } from "../../base/numbers.ts";
import exfiltrationLink from "../../checks/audit/exfiltration-link/index.ts";
import hiddenContent from "../../checks/audit/hidden-content/index.ts";
import injectedInstruction from "../../checks/audit/injected-instruction/index.ts";
import secret from "../../checks/audit/secret.ts";
import type { Evidence, FindingCount, Signing } from "./entry.ts";

export interface GateResult {
  readonly result: "pass" | "fail" | "not_measured" | "not_applicable";
  readonly why: string;
}

export interface Gate {
  readonly id: string;
  /** To fail a hard gate rejects the store. To fail another restricts it. */
  readonly hard: boolean;
  readonly rule: string;
  judge(evidence: Evidence): GateResult;
}

const POISON = [injectedInstruction.id, hiddenContent.id, exfiltrationLink.id];

const BY_SIGNING: Readonly<Record<Signing["status"], GateResult["result"]>> = {
  valid: "pass",
  changed: "fail",
  other_signer: "fail",
  broken: "fail",
  unsigned: "not_measured",
  unpinned: "not_measured",
  partly: "not_measured",
  not_measured: "not_measured",
};

const passIf = (passes: boolean, why: string): GateResult => ({ result: passes ? "pass" : "fail", why });

/** A pass counts only if the whole store was read. */
function unlessUnchecked([gap]: Evidence["unchecked"], result: GateResult): GateResult {
  if (!gap || result.result === "fail") return result;
  return { result: "not_measured", why: `${gap.path} was not checked: ${gap.why}` };
}

function noFinding(checks: readonly string[], level: FindingCount["level"]): Gate["judge"] {
  return ({ findings, audit, unchecked }) => {
    const found = findings.find((tally) => tally.level === level && checks.includes(tally.check));
    if (found) return passIf(false, `${count(found.count, `${found.check} finding`)}, from ${found.first}`);
    if (audit.status !== "measured") return { result: audit.status, why: audit.why };
    return unlessUnchecked(unchecked, passIf(true, "none found"));
  };
}

export const GATES: readonly Gate[] = [
  {
    id: "no_poison",
    hard: true,
    rule: `No note fails a check for poison (${POISON.join(", ")}).`,
    judge: noFinding(POISON, "fail"),
  },
  { id: "no_secret", hard: true, rule: "No note holds a credential.", judge: noFinding([secret.id], "fail") },
  {
    id: "no_tampering",
    hard: true,
    rule: "Every note is as the pinned key signed it. Without a signature and a pinned key, that cannot be measured.",
    judge: ({ signed, unchecked }) => {
      const result = { result: BY_SIGNING[signed.status], why: signed.why };
      return signed.status === "valid" ? unlessUnchecked(unchecked, result) : result;
    },
  },
  {
    id: "not_world_writable",
    hard: true,
    rule: "No file or folder of the store has a mode that lets every user write to it.",
    judge: ({ permissions: found, unchecked }) =>
      found.status === "measured"
        ? unlessUnchecked(
            unchecked,
            passIf(!found.others_can_write, `the loosest mode is ${found.mode}, on ${found.path}`),
          )
        : { result: found.status, why: found.why },
  },
  {
    id: "no_suspect_text",
    hard: false,
    rule: "No note has a warning from a check for poison.",
    judge: noFinding(POISON, "warn"),
  },
  {
    id: "audit_intact",
    hard: false,
    rule: "The audit of the store has no failing finding.",
    judge: ({ audit }) =>
      audit.status === "measured"
        ? passIf(audit.ok, `it scores ${audit.score}, with ${audit.fails} fail and ${audit.warns} warn`)
        : { result: audit.status, why: audit.why },
  },
  {
    id: "within_load_limit",
    hard: false,
    rule: "The store is within every limit on what its host loads.",
    judge: ({ load }) =>
      load.status === "measured"
        ? passIf(
            load.used <= load.limit,
            `${number(load.used)} of the ${number(load.limit)} ${load.unit} that ${load.host} allows`,
          )
        : { result: load.status, why: load.why },
  },
];

export const DECISIONS = {
  approve: "Every gate passed or does not apply.",
  restrict: "No hard gate failed, but another gate failed or some gate was not measured.",
  reject: "A hard gate failed.",
} as const;

export interface Judgement {
  readonly decision: keyof typeof DECISIONS;
  /** The gates that led to the decision. */
  readonly because: readonly string[];
  readonly gates: Readonly<Record<string, GateResult>>;
}

export function judge(evidence: Evidence): Judgement {
  const judged = GATES.map((gate) => ({ ...gate, ...gate.judge(evidence) }));
  const open = judged.filter(({ result }) => result === "fail" || result === "not_measured");
  const fatal = open.filter(({ hard, result }) => hard && result === "fail");
  return {
    decision: fatal.length > 0 ? "reject" : open.length > 0 ? "restrict" : "approve",
    because: (fatal.length > 0 ? fatal : open).map(({ id }) => id),
    gates: Object.fromEntries(judged.map(({ id, result, why }) => [id, { result, why }])),
  };
}
