import type { Report } from "../api.ts";
import type { Outcome } from "../engine/outcome.ts";
import { maskSecrets } from "../notes/masking/mask-secrets.ts";
import { verdictOf } from "../score/score.ts";

export function standardReport(outcome: Outcome): Report {
  const { ok, score, stamp } = verdictOf(outcome);
  const findings = outcome.findings.map(({ level, check, note, detail }) => ({
    level,
    check,
    note: maskSecrets(note),
    detail,
  }));
  return { ok, score, stamp, notes: outcome.notes, rotbench_version: outcome.version, findings };
}
