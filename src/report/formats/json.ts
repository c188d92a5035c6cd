import type { AuditFinding, AuditReport, Report, Stamp } from "../../api.ts";
import type { Place } from "../../checks/finding.ts";
import type { AuditOutcome, ChangeSummary } from "../../engine/audit-outcome.ts";
import { fingerprinted } from "../../engine/fingerprint.ts";
import type { Outcome } from "../../engine/outcome.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { gateOf, type Thresholds } from "../../score/exit-code.ts";
import { auditVerdict, standardVerdict, type Verdict } from "../../score/score.ts";
import { acceptedDestinations } from "../result.ts";

function heading<S extends Stamp>(
  outcome: Outcome,
  { ok, score, stamp }: Verdict<S>,
): Omit<Report, "findings" | "stamp"> & { stamp: S } {
  return { ok, score, stamp, notes: outcome.notes, rotbench_version: outcome.version };
}

function position(place: Place | undefined): { line: number; column: number } {
  return { line: place?.line ?? 1, column: place?.column ?? 1 };
}

function findingsOf({ findings }: AuditOutcome): AuditFinding[] {
  return fingerprinted(findings).map(
    ({ level, check, note, detail, place, fingerprint, help, related, proof, fix, waived }) => ({
      level,
      check,
      note: maskSecrets(note),
      detail,
      ...position(place),
      fingerprint,
      help,
      related: related.map(({ note, place, label }) => ({ note: maskSecrets(note), ...position(place), label })),
      ...(proof && { proof }),
      ...(fix && {
        fix: { proven: fix.proven, edits: fix.edits.map((edit) => ({ ...edit, note: maskSecrets(edit.note) })) },
      }),
      ...(waived !== undefined && { waived: maskSecrets(waived) }),
    }),
  );
}

/** The published reports call a check that was not applicable "idle". */
export function publicCoverage({ coverage }: Outcome): AuditReport["coverage"] {
  return coverage.map((entry) =>
    entry.status === "ran"
      ? entry
      : { check: entry.check, status: entry.status === "skipped" ? "skipped" : "idle", reason: entry.reason },
  );
}

export function publicChange({ base, label, startUpTokens }: ChangeSummary): NonNullable<AuditReport["change"]> {
  return { base, label: maskSecrets(label), start_up_tokens: [...startUpTokens] };
}

/** The report of `verify`, which has only the standard's keys. */
export function standardReport(outcome: Outcome): Report {
  return {
    ...heading(outcome, standardVerdict(outcome)),
    findings: outcome.findings.map(({ level, check, note, detail }) => ({
      level,
      check,
      note: maskSecrets(note),
      detail,
    })),
  };
}

export function auditReport(outcome: AuditOutcome, thresholds: Thresholds = {}): AuditReport {
  const gate = gateOf(outcome, thresholds);
  const gap = outcome.historyGap;
  const accepted = acceptedDestinations(outcome);
  return {
    ...heading(outcome, auditVerdict(outcome)),
    claims: { ...outcome.claims },
    ...(gap && { history_gap: gap }),
    ...(outcome.change && { change: publicChange(outcome.change) }),
    ...(outcome.only && { only: [...outcome.only] }),
    layout: outcome.stores[0]?.layout ?? "plain",
    stores: [...outcome.stores],
    ...(gate && { gate }),
    ...(accepted.length > 0 && { accepted_destinations: accepted }),
    findings: findingsOf(outcome),
    coverage: publicCoverage(outcome),
    unchecked: outcome.skipped.map(({ path, why }) => ({ path: maskSecrets(path), why: maskSecrets(why) })),
  };
}
