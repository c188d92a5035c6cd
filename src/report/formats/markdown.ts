import { printable, withoutInlineCommands } from "../../base/escape.ts";
import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import {
  acceptedDestinations,
  checkedLine,
  coverageLine,
  historyLine,
  isOpen,
  locationText,
  notRun,
  type ReportedFinding,
  scoreLine,
  type VaultResult,
} from "../result.ts";

/** The first line of every report, by which a bot finds its own comment again. */
const MARKDOWN_MARK = "<!-- rotbench report -->";
/** A comment on GitHub holds 65,536 characters. */
const MAX_CHARACTERS = 56_000;
const MAX_ROWS = 100;
const MAX_MENDED = 20;
const MAX_DESTINATIONS = 50;

/** Escaped prose would still have its addresses, @mentions and #numbers linked. A code span has none of that. */
function codeSpan(text: string): string {
  const line = withoutInlineCommands(printable(text));
  const ticks = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return ticks.length > 1 || /^ | $|^$/.test(line) ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

function countsTable(rows: readonly ReportedFinding[]): string[] {
  const groups = [...groupBy(rows, ({ level, check }) => `${level} | \`${check}\``)];
  const lines = groups.map(
    ([kind, group]) => `| ${kind} | ${number(group.length)} | ${number(new Set(group.map(({ note }) => note)).size)} |`,
  );
  return [["| Level | Check | Findings | Notes |", "| --- | --- | ---: | ---: |", ...lines].join("\n")];
}

function item(row: ReportedFinding): string {
  const related = row.related.slice(0, 2).map((other) => `\n  - ${codeSpan(`${locationText(other)}: ${other.label}`)}`);
  return `- **${row.level}** \`${row.check}\` at ${codeSpan(locationText(row))}\n  - ${codeSpan(row.detail)}${related.join("")}`;
}

function findingList(rows: readonly ReportedFinding[], budget: number, all: boolean): string[] {
  const items: string[] = [];
  let left = budget;
  for (const row of rows) {
    const text = item(row);
    left -= text.length + 1;
    if (!all && (left < 0 || items.length === MAX_ROWS)) break;
    items.push(text);
  }
  const rest = rows.length - items.length;
  return [
    items.join("\n"),
    ...(rest > 0 ? [`… and ${count(rest, "more finding")}; \`--all\` lists each.`] : []),
    "`rotbench explain CHECK` says how to mend a finding.",
  ];
}

function destinationsLine(accepted: readonly string[]): string[] {
  if (accepted.length === 0) return [];
  const listed = accepted.slice(0, MAX_DESTINATIONS).map(codeSpan).join(", ");
  const rest = accepted.length - MAX_DESTINATIONS;
  return [`Destinations that the configuration accepts: ${listed}${rest > 0 ? `, and ${number(rest)} more` : ""}.`];
}

function section(result: VaultResult, budget: number, all: boolean): string[] {
  const { dir, verdict, outcome, gate } = result;
  const rows = result.rows.filter(isOpen);
  const mended = (gate?.baseline?.mended ?? []).map(({ check, note }) => `${check} in ${note}`.slice(0, 150));
  const listed = mended.slice(0, MAX_MENDED).map(codeSpan).join(", ");
  const rest = notRun(outcome);
  const gap = historyLine(outcome);
  return [
    `## ${verdict.stamp}${dir === "." ? "" : ` in ${codeSpan(dir)}`}`,
    ...("stores" in outcome ? [checkedLine(outcome)] : []),
    ...(gap ? [`**${gap}**`] : []),
    scoreLine(outcome),
    ...(gate ? [`**Gate ${gate.ok ? "passed" : "failed"}**: ${gate.why}.`] : []),
    ...destinationsLine(acceptedDestinations(outcome)),
    ...(rows.length > 0 ? [...countsTable(rows), ...findingList(rows, budget, all)] : []),
    ...(mended.length > 0 ? [`Mended since the baseline: ${listed}${mended.length > MAX_MENDED ? ", …" : "."}`] : []),
    `${coverageLine(outcome)}.` +
      (rest.length > 0 ? ` Not run: ${rest.map(({ check }) => `\`${check}\``).join(", ")}.` : ""),
  ];
}

/** A job summary, or a comment on a pull request. */
export function markdown(results: readonly VaultResult[], all: boolean): string {
  const budget = MAX_CHARACTERS / results.length;
  return `${[MARKDOWN_MARK, ...results.flatMap((result) => section(result, budget, all))].join("\n\n")}\n`;
}
