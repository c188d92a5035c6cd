import fs from "node:fs";
import path from "node:path";
import { pathWithin, plannedRealPath, realFolder } from "../base/fs/real-path.ts";
import { Memo } from "../base/memo.ts";
import { count, number } from "../base/numbers.ts";
import type { Edit, Hunk, Place } from "../checks/finding.ts";
import type { AuditOutcome } from "../engine/audit-outcome.ts";
import { fingerprinted } from "../engine/fingerprint.ts";
import { type AuditedFinding, type Coverage, LEFT_OUT, type Outcome, type VerifyOutcome } from "../engine/outcome.ts";
import { isStoreFile } from "../integrity/log/vault-dir.ts";
import { maskSecrets } from "../notes/masking/mask-secrets.ts";
import { repositoryRootAround } from "../repo/checkout.ts";
import type { HistoryGap } from "../repo/history-gap.ts";
import { type Gate, gateLine, gateOf, missedThreshold, type Thresholds } from "../score/exit-code.ts";
import { type Verdict, verdictOf } from "../score/score.ts";
import { filterLines } from "./change.ts";

/** A place that a finding involves. Its paths are masked, but not escaped for any format. */
export interface Location {
  /** From the vault, or a label such as `(retrieval)`. */
  readonly note: string;
  /** From the repository's root; undefined for a label, or a note that lies outside it. */
  readonly file: string | undefined;
  readonly place: Place | undefined;
}

export interface ReportedFinding
  extends Location,
    Omit<AuditedFinding, "note" | "place" | "related" | "identity" | "former" | "fix"> {
  readonly fingerprint: string;
  readonly related: readonly (Location & { readonly label: string })[];
  readonly fix?: {
    readonly proven: boolean;
    readonly edits: readonly (Edit & Pick<Location, "file">)[];
    readonly preview: readonly (Hunk & Pick<Location, "file">)[];
  };
}

/** One vault's outcome, prepared for the formats for CI and the web. */
export interface VaultResult {
  readonly verb: "audit" | "verify";
  /** The folder as the user named it. */
  readonly dir: string;
  /** The folder's path from its repository's root; "" at the root. */
  readonly prefix: string;
  readonly outcome: AuditOutcome | VerifyOutcome;
  readonly verdict: Verdict;
  readonly gate: Gate | undefined;
  /** The threshold that was missed, in words. */
  readonly missed: string | undefined;
  /** The fails first. */
  readonly rows: readonly ReportedFinding[];
}

/** CI wants paths from the repository's root, with symlinks resolved. A checkout with no `.git` is the working folder. */
function repoPathsOf(dir: string): { prefix: string; fileOf(note: string): string | undefined } {
  if (isStoreFile(dir)) {
    const real = plannedRealPath(dir);
    const file = path.posix.join(repoPathsOf(path.dirname(real)).prefix, path.basename(real));
    return { prefix: file, fileOf: () => file };
  }
  const [vault, working] = [realFolder(dir), plannedRealPath(".")];
  const root = repositoryRootAround(vault) ?? (pathWithin(working, vault) === undefined ? vault : working);
  const prefix = pathWithin(root, vault) ?? "";
  const files = new Memo<string | undefined>();

  function resolve(note: string): string | undefined {
    const written = path.join(vault, note);
    // A missing file with an extension may have been a note. A label such as `(retrieval)` has no path.
    if (/^~?\//.test(note) || !(path.extname(note) !== "" || fs.existsSync(written))) return undefined;
    return pathWithin(root, plannedRealPath(written)) ?? pathWithin(root, written);
  }

  return { prefix, fileOf: (note) => files.get(note, resolve) };
}

export function resultOf(dir: string, outcome: AuditOutcome | VerifyOutcome, thresholds: Thresholds): VaultResult {
  const { prefix, fileOf } = repoPathsOf(dir);
  const inFile = <T extends { readonly note: string }>(item: T): T & Pick<Location, "file"> => {
    const file = fileOf(item.note);
    return { ...item, note: maskSecrets(item.note), file: file && maskSecrets(file) };
  };
  const location = ({ note, place }: Pick<Location, "note" | "place">): Location => inFile({ note, place });
  const rows = fingerprinted<AuditedFinding>(outcome.findings).map(
    ({ identity: _, former: __, fix, ...finding }): ReportedFinding => ({
      ...finding,
      ...location(finding),
      // The file alone does not say which of its records is meant.
      ...("ofRecords" in outcome && { detail: `${maskSecrets(finding.note)}: ${finding.detail}` }),
      ...(finding.waived !== undefined && { waived: maskSecrets(finding.waived) }),
      ...(fix && { fix: { ...fix, edits: fix.edits.map(inFile), preview: fix.preview.map(inFile) } }),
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
  return coverage.filter((entry) => entry.status !== "ran").filter(({ reason }) => reason !== LEFT_OUT);
}

export function coverageLine(outcome: Outcome & Pick<AuditOutcome, "only">): string {
  const { length } = outcome.only ?? outcome.coverage;
  return `${length - notRun(outcome).length} of ${length} checks had something to look at`;
}

/** What an audit's report leads with. */
export function checkedLine({ notes, claims, ofRecords }: AuditOutcome): string {
  const read = `Checked ${count(notes, ofRecords ? "record" : "note")}`;
  if (claims.checked === 0) return `${read}.`;
  return `${read}: ${count(claims.checked, "claim")}, ${number(claims.hold)} ${claims.hold === 1 ? "holds" : "hold"}.`;
}

/** What stands beside the verdict where git's history is missing. */
export function gapLine({ why, cure }: Pick<HistoryGap, "why" | "cure">): string {
  return `History is missing, so rot may go unseen: ${why}. To get it, ${cure}.`;
}

export function historyLine({ historyGap }: Outcome & Pick<AuditOutcome, "historyGap">): string | undefined {
  return historyGap && gapLine(historyGap);
}

/** The hosts that memory uses and the configuration lists. Whoever can edit the list can silence a warning. */
export function acceptedDestinations({ info }: Outcome): string[] {
  return [...new Set(info.flatMap(({ destinations = [] }) => destinations))];
}

/** Follows the stamp, so that an intact memory with waived findings does not pass for one with none. */
export function waivedSuffix({ waived }: Verdict): string {
  return waived > 0 ? `, with ${count(waived, "finding")} waived` : "";
}

/** The verdict in plain lines, for a format that has no layout of its own for it. `where` follows the stamp. */
export function verdictLines({ outcome, verdict, gate }: VaultResult, where = ""): string[] {
  return [
    `${verdict.stamp}${where}: ${scoreLine(outcome)}`,
    ...("stores" in outcome ? [checkedLine(outcome), ...filterLines(outcome)] : []),
    historyLine(outcome),
    gate && gateLine(gate),
  ].filter((line) => line !== undefined);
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
