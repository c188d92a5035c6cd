import { printable } from "../base/escape.ts";
import { groupBy } from "../base/group.ts";
import { count, number } from "../base/numbers.ts";
import type { AuditOutcome } from "../engine/audit-outcome.ts";
import { verdictOf } from "../score/score.ts";
import type { View } from "./diagnostic.ts";
import { ALL, findingList, type Room, selection } from "./finding-list.ts";
import { shownPath } from "./path.ts";
import { scoreLine } from "./sheet.ts";
import { wrap } from "./style.ts";
import { stampLine } from "./terminal.ts";

/** With the summary, this fills about two screens. */
const MAX_LINES = 75;
const MAX_LISTED = 5;
const ROOMS: readonly Room[] = [
  ALL,
  { inNote: 3, notes: 6 },
  { inNote: 2, notes: 4 },
  { inNote: 1, notes: 3 },
  { inNote: 1, notes: 2 },
  ...[12, 9, 6].map((kinds) => ({ inNote: 1, notes: 1, kinds })),
];

function listed(lines: readonly string[], all: boolean): string[] {
  const rest = all ? 0 : lines.length - MAX_LISTED;
  return rest > 1 ? [...lines.slice(0, MAX_LISTED), `… and ${number(rest)} more`] : [...lines];
}

function findingLines(outcome: AuditOutcome, view: View, all: boolean): string[] {
  const findings = outcome.findings.filter(({ waived }) => waived === undefined);
  const items = [...findings, ...outcome.info];
  let lines: string[] = [];
  for (const room of all ? [ALL] : ROOMS.slice(items.length > MAX_LINES ? 1 : 0)) {
    const { shown, hidden } = selection(items, room);
    lines = findingList(view, shown, room);
    const complete = hidden.length === 0 && room === ALL;
    if (!complete) lines.push(...tallyLines(outcome, view), "");
    if (lines.length <= MAX_LINES + 10) break;
  }
  return lines;
}

function tallyLines({ findings }: AuditOutcome, { style }: View): string[] {
  const groups = groupBy(
    findings.filter(({ waived }) => waived === undefined),
    ({ level, check }) => `${level} ${check}`,
  );
  const width = Math.max(...[...groups.keys()].map(({ length }) => length));
  const rows = [...groups].map(([kind, group]) => {
    const paint = kind.startsWith("fail") ? style.red : style.yellow;
    return `  ${paint(kind.padEnd(width))} ${number(group.length).padStart(6)} in ${count(new Set(group.map(({ note }) => note)).size, "note")}`;
  });
  return [`${style.bold("In all")} (--all shows each):`, ...rows];
}

function mendedLines({ baseline }: AuditOutcome, { style }: View, all: boolean): string[] {
  if (!baseline?.mended.length) return [];
  const entries = baseline.mended.map(({ check, note }) => shownPath(`${check} in ${note}`));
  const title = `${count(entries.length, "finding")} mended since the baseline`;
  return [
    `${style.green(title)} (--update-baseline drops them):`,
    ...listed(entries, all).map((line) => `  ${line}`),
    "",
  ];
}

function scopeLines(
  { stores, leftAlone, skipped, ofRecords }: AuditOutcome,
  { dir, style }: View,
  all: boolean,
): string[] {
  const read = stores.map(
    ({ layout, root, why, notes }) =>
      `${count(notes, ofRecords ? "record" : "note")} in ${printable(ofRecords ? dir : root)} as ${style.bold(layout)}: ${printable(why)}`,
  );
  const unread = skipped.map(({ path, why }) => shownPath(`${path}: ${why}`));
  return [
    ...listed(read, all).map((line, i) => `${i === 0 ? "Read" : "    "} ${line}`),
    ...(leftAlone > 0
      ? [style.dim(`Left alone: ${count(leftAlone, "other Markdown file")} (--layout plain reads a folder whole)`)]
      : []),
    ...listed(unread, all).map((line, i) => `${i === 0 ? "Unchecked:" : "          "} ${line}`),
  ];
}

function coverageLines({ coverage }: AuditOutcome, { style }: View, all: boolean): string[] {
  const rest = coverage.flatMap((entry) => (entry.status === "ran" ? [] : [entry]));
  const lines = [
    `${coverage.length - rest.length} of ${coverage.length} checks had something to look at${all ? "" : " (--all says why the others had not)"}.`,
  ];
  // A reason that tells the user what to do is always worth its line.
  const told = rest.filter(({ status, reason }) => all || status === "skipped" || reason.includes("--"));
  for (const [reason, entries] of groupBy(told, ({ reason }) => reason)) {
    lines.push(...wrap(`${entries.map(({ check }) => check).join(", ")} (${reason})`, "  not run: "));
  }
  return lines.map((line, i) => (i === 0 ? line : style.dim(line)));
}

/** The audit for a person: the most serious findings first, in a screen or two unless `all` is asked for. */
export function auditTerminalReport(outcome: AuditOutcome, view: View, all: boolean): string {
  const verdict = verdictOf(outcome);
  return [
    ...findingLines(outcome, { ...view, ofRecords: outcome.ofRecords }, all),
    ...mendedLines(outcome, view, all),
    ...scopeLines(outcome, view, all),
    ...coverageLines(outcome, view, all),
    "",
    stampLine(verdict, view) + (verdict.ok && verdict.warns > 0 ? `, with ${count(verdict.warns, "warning")}` : ""),
    scoreLine(outcome),
    "",
  ].join("\n");
}
