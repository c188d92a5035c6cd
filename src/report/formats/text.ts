import { byCodePoint } from "../../base/compare.ts";
import { printable } from "../../base/escape.ts";
import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import type { AuditOutcome } from "../../engine/audit-outcome.ts";
import { byCause } from "../../engine/causes.ts";
import type { AuditedFinding, VerifyOutcome } from "../../engine/outcome.ts";
import { verdictOf } from "../../score/score.ts";
import { filterLines, repairLine, tokensLine } from "../change.ts";
import { diagnostics, hiddenLines, kindOf, type Limits, NO_LIMITS, type View } from "../diagnostics.ts";
import { shownPath } from "../printable.ts";
import {
  checkedLine,
  coverageLine,
  historyLine,
  isOpen,
  type NotRun,
  notRun,
  scoreLine,
  waivedSuffix,
} from "../result.ts";
import { STAMP_COLOURS, wrap } from "../style.ts";

/** With the summary, this fills about two screens. */
const MAX_LINES = 75;
const MAX_LISTED = 5;
const VERIFY_LIMITS: Limits = { inNote: 3, notes: 10 };
/** `audit` takes the first of these under which its findings fit. */
const AUDIT_LIMITS: readonly Limits[] = [
  NO_LIMITS,
  { inNote: 3, notes: 6 },
  { inNote: 2, notes: 4 },
  { inNote: 1, notes: 3 },
  { inNote: 1, notes: 2 },
  ...[12, 9, 6].map((kinds) => ({ inNote: 1, notes: 1, kinds })),
];

function truncated(lines: readonly string[], all: boolean): readonly string[] {
  const rest = all ? 0 : lines.length - MAX_LISTED;
  return rest > 1 ? [...lines.slice(0, MAX_LISTED), `… and ${number(rest)} more`] : lines;
}

function reasonLines(checks: readonly NotRun[], { style }: View, lead: (check?: NotRun) => string): string[] {
  return [...groupBy(checks, ({ reason }) => reason)]
    .flatMap(([reason, group]) => wrap(`${group.map(({ check }) => check).join(", ")} (${reason})`, lead(group[0])))
    .map((line) => style.dim(line));
}

function totalLines(findings: readonly AuditedFinding[], { style }: View): string[] {
  const groups = groupBy(findings, kindOf);
  const width = Math.max(...[...groups.keys()].map(({ length }) => length));
  const rows = [...groups].map(([kind, group]) => {
    const paint = kind.startsWith("fail") ? style.red : style.yellow;
    const notes = new Set(group.map(({ note }) => note));
    return `  ${paint(kind.padEnd(width))} ${number(group.length).padStart(6)} in ${count(notes.size, "note")}`;
  });
  return [`${style.bold("In all")} (--all shows each):`, ...rows, ""];
}

function findingLines(outcome: AuditOutcome, view: View, all: boolean): string[] {
  const findings = outcome.findings.filter(isOpen);
  const items = [...byCause(findings).map(([first, ...others]) => ({ ...first, others })), ...outcome.info];
  let lines: string[] = [];
  for (const limits of all ? [NO_LIMITS] : AUDIT_LIMITS.slice(items.length > MAX_LINES ? 1 : 0)) {
    lines = diagnostics(view, items, limits).lines;
    if (limits !== NO_LIMITS) lines.push(...totalLines(findings, view));
    if (lines.length <= MAX_LINES + 10) break;
  }
  return lines;
}

function mendedLines({ baseline }: AuditOutcome, { style }: View, all: boolean): string[] {
  if (!baseline?.mended.length) return [];
  const entries = baseline.mended.map(({ check, note }) => shownPath(`${check} in ${note}`));
  const title = style.green(`${count(entries.length, "finding")} mended since the baseline`);
  return [`${title} (--update-baseline drops them):`, ...truncated(entries, all).map((line) => `  ${line}`), ""];
}

function changeLines(outcome: AuditOutcome, { dir }: View): string[] {
  const lines = outcome.change ? [repairLine(outcome, dir), tokensLine(outcome.change)] : [];
  return lines.flatMap((line) => (line ? [line, ""] : []));
}

function scopeLines({ stores, leftAlone, skipped, ofRecords }: AuditOutcome, view: View, all: boolean): string[] {
  const { dir, style } = view;
  const read = stores.map(
    ({ layout, root, why, notes }) =>
      `${count(notes, ofRecords ? "record" : "note")} in ${printable(ofRecords ? dir : root)} as ${style.bold(layout)}: ${printable(why)}`,
  );
  const others = `Left alone: ${count(leftAlone, "other Markdown file")} (--layout plain reads a folder whole)`;
  const unread = skipped.map(({ path, why }) => shownPath(`${path}: ${why}`));
  return [
    ...truncated(read, all).map((line, i) => `${i === 0 ? "Read" : "    "} ${line}`),
    ...(leftAlone > 0 ? [style.dim(others)] : []),
    ...truncated(unread, all).map((line, i) => `${i === 0 ? "Unchecked:" : "          "} ${line}`),
  ];
}

/** The most serious findings first, in a screen or two. */
function auditLines(outcome: AuditOutcome, view: View, all: boolean): string[] {
  // A reason that names a flag tells the user what to do, so it is always shown.
  const checks = notRun(outcome).filter(({ status, reason }) => all || status === "skipped" || reason.includes("--"));
  return [
    view.style.bold(checkedLine(outcome)),
    ...filterLines(outcome),
    "",
    ...findingLines(outcome, { ...view, ofRecords: outcome.ofRecords }, all),
    ...changeLines(outcome, view),
    ...mendedLines(outcome, view, all),
    ...scopeLines(outcome, view, all),
    `${coverageLine(outcome)}${all ? "" : " (--all says why the others had not)"}.`,
    ...reasonLines(checks, view, () => "  not run: "),
  ];
}

function verifyLines(outcome: VerifyOutcome, view: View, all: boolean): string[] {
  const items = [...outcome.findings, ...outcome.info].sort((a, b) => byCodePoint(a.note, b.note));
  const { lines, hidden } = diagnostics(view, items, all ? NO_LIMITS : VERIFY_LIMITS);
  const lead = (check?: NotRun): string => (check?.status === "skipped" ? "  not run: " : "  nothing to check: ");
  return [
    ...lines,
    ...hiddenLines(view, hidden),
    `${coverageLine(outcome)} in ${count(outcome.notes, "note")}.`,
    ...reasonLines(notRun(outcome), view, lead),
    ...(outcome.hint ? ["", view.style.cyan(outcome.hint)] : []),
  ];
}

/** The report for a person. With `all`, nothing collapses. */
export function textReport(outcome: AuditOutcome | VerifyOutcome, view: View, all = false): string {
  const verdict = verdictOf(outcome);
  const { style } = view;
  const gap = historyLine(outcome);
  return [
    ...("stores" in outcome ? auditLines(outcome, view, all) : verifyLines(outcome, view, all)),
    "",
    style.bold(style[STAMP_COLOURS[verdict.stamp]](verdict.stamp)) + waivedSuffix(verdict),
    ...(gap ? [style.yellow(gap)] : []),
    scoreLine(outcome),
    "",
  ].join("\n");
}
