import type { Baseline } from "../config/baseline.ts";
import { GUARDED_CHECKS } from "../rules/audit.ts";
import type { AuditOutcome } from "./audit-outcome.ts";
import { fingerprinted } from "./fingerprint.ts";

/** Waives the findings that a baseline accepts. A warning that has since become a fail is new. */
export function underBaseline(outcome: AuditOutcome, { file, trusted, findings: entries }: Baseline): AuditOutcome {
  const unmet = new Map(entries.map((entry) => [entry.fingerprint, entry]));
  let refused = 0;
  const findings = fingerprinted(outcome.findings).map((finding) => {
    const entry = unmet.get(finding.fingerprint);
    unmet.delete(finding.fingerprint);
    if (!entry || finding.waived !== undefined || (entry.level === "warn" && finding.level === "fail")) return finding;
    if (trusted || !GUARDED_CHECKS.has(finding.check))
      return { ...finding, waived: "it is in the baseline", baselined: true };
    refused++;
    return finding;
  });
  // What this run did not look for is not mended.
  const off = new Set(outcome.coverage.filter(({ status }) => status === "skipped").map(({ check }) => check));
  const unread = (note: string): boolean => outcome.skipped.some(({ path }) => `${note}/`.startsWith(`${path}/`));
  const mended = [...unmet.values()].filter(({ check, note }) => !off.has(check) && !unread(note));
  return { ...outcome, findings, baseline: { file, mended, refused } };
}
