import type { Finding } from "../checks/finding.ts";
import { type Accepted, BASELINE_PATH, type Baseline } from "../vault/config/baseline.ts";
import type { Vault } from "../vault/vault.ts";
import type { AuditOutcome } from "./audit-outcome.ts";
import { GUARDED_CHECKS } from "./audit-rules.ts";
import { fingerprinted } from "./fingerprint.ts";

/** What a baseline must hold to accept every finding that no comment waives. */
export function entriesFor({ findings }: AuditOutcome): Accepted[] {
  return fingerprinted(findings)
    .filter(({ waived }) => waived === undefined)
    .map(({ note, check, level, fingerprint, related, sides }) => ({
      note,
      check,
      level,
      fingerprint,
      places: related.length + 1,
      ...(sides && { sides }),
    }));
}

/** A check reports a third copy, or a third note in a conflict, as one more place of the finding that it had. */
function hasWorsened({ level, related, proof }: Finding, entry: Accepted): boolean {
  // A proof makes us surer of a false line, and does not make the line worse.
  return (entry.level === "warn" && level === "fail" && !proof) || related.length + 1 > (entry.places ?? Infinity);
}

/** A fingerprint covers only the first place. An entry of version 1 does not know the others. */
function hasNewSide({ sides = [], former }: Finding, { sides: known }: Accepted): boolean {
  const hasNew = (own: readonly string[]): boolean => known !== undefined && own.some((side) => !known.includes(side));
  return hasNew(sides) && (!former || hasNew(former.sides));
}

/** The fingerprints that an older baseline has, where any may differ. */
function formerFingerprints(findings: readonly Finding[]): string[] {
  if (!findings.some(({ former }) => former)) return [];
  const before = findings.map((finding) => ({ ...finding, ...finding.former }));
  return fingerprinted(before).map(({ fingerprint }) => fingerprint);
}

/** Waives the findings that a baseline accepts. One that has since got worse, or involves something else, is new. */
export function underBaseline(outcome: AuditOutcome, { file, trusted, findings: entries }: Baseline): AuditOutcome {
  const unmet = new Map(entries.map((entry) => [entry.fingerprint, entry]));
  let refused = 0;
  const former = formerFingerprints(outcome.findings);
  const findings = fingerprinted(outcome.findings).map((finding, index) => {
    const entry = unmet.get(finding.fingerprint) ?? unmet.get(former[index] ?? finding.fingerprint);
    if (entry) unmet.delete(entry.fingerprint);
    if (!entry || finding.waived !== undefined || hasWorsened(finding, entry) || hasNewSide(finding, entry))
      return finding;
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

/** As `underBaseline`, for a vault that may have none, and whose owner may have recorded it. */
export function underVaultBaseline(outcome: AuditOutcome, vault: Vault, baseline: Baseline | undefined): AuditOutcome {
  if (!baseline) return outcome;
  const trusted = baseline.trusted || vault.policy !== undefined || vault.integrity.ownerVouchesFor(BASELINE_PATH);
  return underBaseline(outcome, { ...baseline, trusted });
}
