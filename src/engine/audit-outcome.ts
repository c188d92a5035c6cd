import type { AuditReport } from "../api.ts";
import { usingCache } from "../base/cached.ts";
import { isMarkdown } from "../base/paths.ts";
import type { Finding, Observation } from "../checks/finding.ts";
import { type ClaimCounts, claimCounts } from "../checks/support/claims.ts";
import { type HistoryGap, historyGap } from "../repo/history-gap.ts";
import { graphUnder, joinedGraphs } from "../vault/links/graph.ts";
import { importsFromOutside } from "../vault/links/import-targets.ts";
import type { Vault } from "../vault/vault.ts";
import { AUDIT_RULES, auditRules } from "./audit-rules.ts";
import type { SummaryCache } from "./cache.ts";
import { withoutPrivateEntries } from "./cacheable.ts";
import type { ContextReport } from "./context/report.ts";
import { onceAFile, oneFindingACause } from "./one-cause.ts";
import type { AuditedFinding, BaselineUse, Coverage, Outcome } from "./outcome.ts";
import { attachFixes } from "./repairs.ts";
import { type RunOptions, runRules } from "./run.ts";
import { loadSummaries } from "./summaries.ts";
import { waive } from "./waive.ts";

export interface ChangeSummary {
  /** The commit that the change started from. Null for the first commit. */
  readonly base: string | null;
  /** That commit, as the user would name it. */
  readonly label: string;
  readonly startUpTokens: readonly { readonly agent: string; readonly before: number; readonly after: number }[];
}

export interface AuditOutcome extends Outcome {
  /** The most serious first. */
  readonly findings: readonly AuditedFinding[];
  /** The largest first. */
  readonly stores: Readonly<AuditReport["stores"]>;
  /** Markdown files that belong to no store. */
  readonly leftAlone: number;
  /** How many claims the repository settled, and how many of those hold. */
  readonly claims: ClaimCounts;
  readonly historyGap?: HistoryGap | undefined;
  readonly baseline?: BaselineUse;
  /** The checks that it was filtered to. */
  readonly only?: readonly string[];
  /** Set if it has only what a change broke or brought in. */
  readonly change?: ChangeSummary;
  /** Its notes are the records of one file, named by their ids. */
  readonly ofRecords?: boolean;
  /** What each agent loads, for the HTML report. */
  readonly context?: ContextReport;
}

const RANKS = new Map(AUDIT_RULES.map(({ id }, rank) => [id, rank]));

export function ordered(outcome: AuditOutcome): AuditOutcome {
  const rank = ({ level, check }: Finding): number => (level === "fail" ? 0 : RANKS.size) + (RANKS.get(check) ?? 0);
  return {
    ...outcome,
    findings: outcome.findings.toSorted((a, b) => rank(a) - rank(b)),
    stores: outcome.stores.toSorted((a, b) => b.notes - a.notes),
  };
}

export interface AuditRunOptions extends RunOptions {
  readonly cache?: SummaryCache | undefined;
  /** Gives each finding the edit that mends it, where one is known. */
  readonly withFixes?: boolean | undefined;
  /** Limits which findings hide others that have the same cause. */
  readonly mayHide?: (finding: Finding) => boolean;
  /** The checks that the caller will show. No other check's finding hides one of theirs. */
  readonly only?: readonly string[] | undefined;
  /** The checks to run. The default is all. */
  readonly running?: ReadonlySet<string> | undefined;
}

function gapIn({ repository, stores }: Vault): HistoryGap | undefined {
  if (repository) return repository.history.gap();
  return [...stores.keys()].some(({ layout }) => layout.aboutRepository) ? historyGap("no-repository") : undefined;
}

export function runAudit(vault: Vault, options: AuditRunOptions): AuditOutcome {
  const { cache, mayHide, only, running, onProgress, withFixes } = options;
  const rules = auditRules(vault);
  loadSummaries(vault, rules, cache, { onProgress });
  const results = cache && withoutPrivateEntries(cache);
  if (vault.repository) vault.repository.history.cache = results;
  const chosen = running
    ? auditRules(
        vault,
        AUDIT_RULES.filter(({ id, final }) => final || running.has(id)),
      )
    : rules;
  const outcome = usingCache(results, () => runRules(vault, chosen));
  const open = waive(oneFindingACause(onceAFile(outcome.findings, vault.folder), AUDIT_RULES, mayHide, only), vault);
  const findings = withFixes ? usingCache(results, () => attachFixes(open, vault)) : open;
  cache?.save();
  const { files } = vault.folder;
  return ordered({
    ...outcome,
    findings,
    claims: claimCounts(vault),
    historyGap: gapIn(vault),
    skipped: [...outcome.skipped, ...importsFromOutside(vault)],
    stores: [...vault.stores].map(([{ layout, root, why }, notes]) => ({
      layout: layout.name,
      root: root || ".",
      why,
      notes: notes.length,
    })),
    leftAlone: files.filter((file) => isMarkdown(file) && !vault.memberAt(file) && !/(?:^|\/)\./.test(file)).length,
  });
}

/** The same outcome, with its paths as seen from somewhere else. */
export function underPrefix(outcome: AuditOutcome, prefix: string): AuditOutcome {
  const renamed = <T extends { readonly note: string }>(item: T): T => ({ ...item, note: `${prefix}/${item.note}` });
  const moved = <T extends Observation>(item: T): T => ({ ...renamed(item), related: item.related.map(renamed) });
  return {
    ...outcome,
    findings: outcome.findings.map(moved).map(({ fix, ...finding }) => ({
      ...finding,
      ...(fix && { fix: { ...fix, edits: fix.edits.map(renamed), preview: fix.preview.map(renamed) } }),
    })),
    info: outcome.info.map(moved),
    ...(outcome.graph && { graph: graphUnder(outcome.graph, prefix) }),
    skipped: outcome.skipped.map((entry) => ({ ...entry, path: `${prefix}/${entry.path}` })),
    stores: outcome.stores.map((store) => ({
      ...store,
      root: store.root === "." ? prefix : `${prefix}/${store.root}`,
    })),
  };
}

export function combined(first: AuditOutcome, second: AuditOutcome): AuditOutcome {
  const coverage = first.coverage.map((entry, i): Coverage => {
    const other = second.coverage[i];
    if (other?.status !== "ran") return entry;
    return entry.status === "ran" ? { ...entry, notes: entry.notes + other.notes } : other;
  });
  return ordered({
    ...first,
    notes: first.notes + second.notes,
    claims: { checked: first.claims.checked + second.claims.checked, hold: first.claims.hold + second.claims.hold },
    findings: [...first.findings, ...second.findings],
    info: [...first.info, ...second.info],
    skipped: [...first.skipped, ...second.skipped],
    stores: [...first.stores, ...second.stores],
    coverage,
    ...(first.graph && second.graph && { graph: joinedGraphs(first.graph, second.graph) }),
  });
}
