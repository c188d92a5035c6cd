import { printable, withoutInlineCommands } from "../../base/escape.ts";
import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import { openRows, type Row, type Sheet, scoreLine, spotText } from "../sheet.ts";

/** The first line of every report, by which a bot finds its own comment again. */
const MARKDOWN_MARK = "<!-- rotbench report -->";
/** A comment on GitHub holds 65,536 characters. */
const MAX_CHARACTERS = 56_000;
const MAX_ROWS = 100;
const MAX_MENDED = 20;

/** Escaped prose would still have its addresses, @mentions and #numbers linked. A code span has none of that. */
function inert(text: string): string {
  const line = withoutInlineCommands(printable(text));
  const ticks = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return ticks.length > 1 || /^ | $|^$/.test(line) ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

function tally(rows: readonly Row[]): string[] {
  const groups = [...groupBy(rows, ({ level, check }) => `${level} | \`${check}\``)];
  const lines = groups.map(
    ([kind, group]) => `| ${kind} | ${number(group.length)} | ${number(new Set(group.map(({ note }) => note)).size)} |`,
  );
  return [["| Level | Check | Findings | Notes |", "| --- | --- | ---: | ---: |", ...lines].join("\n")];
}

function item(row: Row): string {
  const related = row.related.slice(0, 2).map((other) => `\n  - ${inert(`${spotText(other)}: ${other.label}`)}`);
  return `- **${row.level}** \`${row.check}\` at ${inert(spotText(row))}\n  - ${inert(row.detail)}${related.join("")}`;
}

function findings(rows: readonly Row[], room: number, all: boolean): string[] {
  const items: string[] = [];
  let left = room;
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

function section(sheet: Sheet, room: number, all: boolean): string[] {
  const { dir, verdict, outcome, gate } = sheet;
  const rows = openRows(sheet);
  const mended = gate?.baseline?.mended ?? [];
  const rest = outcome.coverage.filter(({ status }) => status !== "ran");
  return [
    `## ${verdict.stamp}${dir === "." ? "" : ` in ${inert(dir)}`}`,
    scoreLine(outcome),
    ...(gate ? [`**Gate ${gate.ok ? "passed" : "failed"}**: ${gate.why}.`] : []),
    ...(rows.length > 0 ? [...tally(rows), ...findings(rows, room, all)] : []),
    ...(mended.length > 0
      ? [
          `Mended since the baseline: ${mended
            .slice(0, MAX_MENDED)
            .map(({ check, note }) => inert(`${check} in ${note}`.slice(0, 150)))
            .join(", ")}${mended.length > MAX_MENDED ? ", …" : "."}`,
        ]
      : []),
    `${outcome.coverage.length - rest.length} of ${outcome.coverage.length} checks had something to look at.` +
      (rest.length > 0 ? ` Not run: ${rest.map(({ check }) => `\`${check}\``).join(", ")}.` : ""),
  ];
}

/** A job summary, or a comment on a pull request. */
export function markdown(sheets: readonly Sheet[], all: boolean): string {
  const room = MAX_CHARACTERS / sheets.length;
  return `${[MARKDOWN_MARK, ...sheets.flatMap((sheet) => section(sheet, room, all))].join("\n\n")}\n`;
}
