import type { Place } from "../checks/finding.ts";
import type { AuditOutcome } from "../engine/audit-outcome.ts";
import { fingerprinted } from "../engine/fingerprint.ts";
import type { AuditedFinding, Coverage, Outcome, VerifyOutcome } from "../engine/outcome.ts";
import { maskSecrets } from "../notes/masking/mask-secrets.ts";
import { type Gate, gateOf, missedThreshold, type Thresholds } from "../score/exit-code.ts";
import { type Verdict, verdictOf } from "../score/score.ts";

/** A place that a finding involves. Its paths are masked, but not escaped for any format. */
export interface Location {
  /** From the vault, or a label such as `(retrieval)`. */
  readonly note: string;
  /** From the repository's root; undefined for a label, or a note that lies outside it. */
  readonly file: string | undefined;
  readonly place: Place | undefined;
}

export interface ReportedFinding extends Location, Omit<AuditedFinding, "note" | "place" | "related" | "identity"> {
  readonly fingerprint: string;
  readonly related: readonly (Location & { readonly label: string })[];
}

/** Turns a vault's paths into paths from its repository's root. */
export interface RepoPaths {
  /** The folder's own path; "" at the root. */
  readonly prefix: string;
  fileOf(note: string): string | undefined;
}

/** One vault's outcome, prepared for the formats for CI and the web. */
export interface VaultResult {
  readonly verb: "audit" | "verify";
  /** The folder as the user named it. */
  readonly dir: string;
  readonly prefix: string;
  readonly outcome: AuditOutcome | VerifyOutcome;
  readonly verdict: Verdict;
  readonly gate: Gate | undefined;
  /** The threshold that was missed, in words. */
  readonly missed: string | undefined;
  /** The fails first. */
  readonly rows: readonly ReportedFinding[];
}

export function resultOf(
  dir: string,
  outcome: AuditOutcome | VerifyOutcome,
  { prefix, fileOf }: RepoPaths,
  thresholds: Thresholds,
): VaultResult {
  const location = ({ note, place }: Pick<Location, "note" | "place">): Location => {
    const file = fileOf(note);
    return { note: maskSecrets(note), file: file && maskSecrets(file), place };
  };
  const rows = fingerprinted<AuditedFinding>(outcome.findings).map(
    ({ identity: _, ...finding }): ReportedFinding => ({
      ...finding,
      ...location(finding),
      // The file alone does not say which of its records is meant.
      ...("ofRecords" in outcome && { detail: `${maskSecrets(finding.note)}: ${finding.detail}` }),
      ...(finding.waived !== undefined && { waived: maskSecrets(finding.waived) }),
      related: finding.related.map((other) => ({ ...location(other), label: other.label })),
    }),
  );
  return {
    verb: "stores" in outcome ? "audit" : "verify",
    dir: maskSecrets(dir),
    prefix: maskSecrets(prefix),
    outcome,
    verdict: verdictOf(outcome),
    gate: gateOf(outcome, thresholds),
    missed: missedThreshold(outcome, thresholds),
    rows: rows.sort((a, b) => Number(a.level === "warn") - Number(b.level === "warn")),
  };
}

export const isOpen = ({ waived }: Pick<AuditedFinding, "waived">): boolean => waived === undefined;

export type NotRun = Exclude<Coverage, { status: "ran" }>;

export function notRun({ coverage }: Outcome): NotRun[] {
  return coverage.filter((entry) => entry.status !== "ran");
}

export function coverageLine(outcome: Outcome): string {
  const { length } = outcome.coverage;
  return `${length - notRun(outcome).length} of ${length} checks had something to look at`;
}

/** `FILE:LINE:COLUMN`, or as much of it as there is. */
export function locationText({ note, file, place }: Location): string {
  return (file ?? note) + (place ? `:${place.line}:${place.column}` : "");
}

/** All that a finding says but its place, a line for each part. */
export function findingLines({ detail, related, help }: ReportedFinding): string[] {
  return [detail, ...related.map((other) => `${locationText(other)}: ${other.label}`), `help: ${help}`];
}

/** The score, as the last line of every report gives it. */
export function scoreLine(outcome: Outcome & { readonly deep?: boolean }): string {
  const { score, fails, warns } = verdictOf(outcome);
  const counts = `${fails} fail / ${warns} warn, n=${outcome.notes}, ${outcome.version}`;
  return outcome.deep === undefined
    ? `Audit ${score}/100 (${counts})`
    : `RotBench ${score}/100 (${counts}, deep=${outcome.deep})`;
}
