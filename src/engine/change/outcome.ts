// Narrows an audit to what one change broke or brought in.
import path from "node:path";
import { RotbenchError } from "../../base/errors.ts";
import { existsOn } from "../../base/fs/disk.ts";
import { pathWithin } from "../../base/fs/real-path.ts";
import type { Finding, Observation } from "../../checks/finding.ts";
import { openSession } from "../../hosts/context/session.ts";
import { FILES } from "../../integrity/log/data-dir.ts";
import type { Change, Revision } from "../../repo/change.ts";
import type { Vault } from "../../vault/vault.ts";
import { type AuditOutcome, type ChangeSummary, ordered } from "../audit-outcome.ts";
import { ruleOf } from "../audit-rules.ts";
import { agentNamed, contextReport } from "../context/report.ts";
import type { AuditedFinding } from "../outcome.ts";
import { newFindings } from "./new-findings.ts";

/** For each agent that is in use on either side. */
function startUpTokens({ bases, after }: Change, folder: string): ChangeSummary["startUpTokens"] {
  const sessions = [bases[0].disk, after].map((disk) => openSession(folder, { home: false, disk }));
  const reports = sessions.map((session) => contextReport(session).hosts);
  const names = new Set(reports.flat().map(({ agent }) => agent.name));
  return [...names].map((name) => {
    const [before = 0, now = 0] = sessions.map(
      (session, i) =>
        (reports[i]?.find(({ agent }) => agent.name === name) ?? contextReport(session, agentNamed(name)).hosts[0])
          ?.total,
    );
    return { agent: name, before, after: now };
  });
}

/** `findingsAt` runs some checks on the memory as a revision has it. */
export function sinceChange(
  outcome: AuditOutcome,
  { folder, config, notes }: Vault,
  change: Change,
  findingsAt: (base: Revision, checks: ReadonlySet<string>) => readonly Finding[],
): AuditOutcome {
  const fromTop = (note: string): string => pathWithin(change.top, path.join(folder.root, note)) ?? "";
  const isTouched = ({ note }: Observation): boolean => change.paths.has(fromTop(note));
  const history = fromTop(`.rotbench/${FILES.history}`);
  const isInHistory = (file: string): boolean => file.startsWith(`${history}/`);
  const touchesHistory = [...change.paths].some(isInHistory);
  // The history is read from the disk, so it would vouch for a note that is committed without its record.
  const isBehind = [...change.unstaged].some(isInHistory) && existsOn(change.after, path.join(change.top, history));
  if (isBehind && notes.some((note) => change.paths.has(fromTop(note.path))))
    throw new RotbenchError(`--staged: a note is staged and its history is not; run \`git add ${history}\``);
  const scopeOf = ({ check }: Finding): string | undefined => ruleOf(check)?.inChange;
  const comparison = {
    ruleOf,
    isGone: (note: string) => change.paths.has(fromTop(note)) && !existsOn(change.after, path.join(folder.root, note)),
  };
  const raised = (finding: AuditedFinding): AuditedFinding =>
    scopeOf(finding) === "fails" && !config.levels.has(finding.check) ? { ...finding, level: "fail" } : finding;

  const ofHistory = (finding: Finding): boolean => scopeOf(finding) === "always" || scopeOf(finding) === "touched";
  let found = outcome.findings.filter((finding) => !ofHistory(finding));
  let known = new Set<string>();
  for (const base of change.bases) {
    const before = found.length > 0 ? findingsAt(base, new Set(found.map(({ check }) => check))) : [];
    known = new Set([...known, ...before.map(({ identity }) => identity)]);
    found = newFindings(found, before, comparison);
  }
  const findings = [
    ...found.map((finding) => (known.has(finding.identity) ? finding : raised(finding))),
    ...outcome.findings.filter(
      (finding) => scopeOf(finding) === "always" || (ofHistory(finding) && (touchesHistory || isTouched(finding))),
    ),
  ];
  return ordered({
    ...outcome,
    findings,
    info: outcome.info.filter((item) => isTouched(item) || item.destinations),
    // The base is all the history that a change needs.
    historyGap: outcome.historyGap?.kind === "unreadable" ? outcome.historyGap : undefined,
    ...(outcome.baseline && { baseline: { ...outcome.baseline, mended: [] } }),
    change: {
      base: change.bases[0].commit ?? null,
      label: change.label,
      startUpTokens: startUpTokens(change, folder.root),
    },
  });
}
