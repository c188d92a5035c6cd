import { printable, withoutInlineCommands } from "../../base/escape.ts";
import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import { filterLines, repairLine, shortCommit, tokensLine } from "../change.ts";
import { shownLine } from "../printable.ts";
import {
  acceptedDestinations,
  checkedLine,
  coverageLine,
  historyLine,
  isOpen,
  locationText,
  type ReportedFinding,
  scoreLine,
  type VaultResult,
} from "../result.ts";

/** The first line of every report, by which a bot finds its own comment again. */
const MARKDOWN_MARK = "<!-- rotbench report -->";
/** A comment on GitHub holds 65,536 characters. */
const MAX_CHARACTERS = 65_000;
/** The findings' share of that. */
const LIST_CHARACTERS = 40_000;
const MAX_ROWS = 20;
const MAX_DIFF_LINES = 10;
const MAX_DIFF_WIDTH = 400;
const MAX_MENDED = 20;
const MAX_DESTINATIONS = 50;

/** Escaped prose would still have its addresses, @mentions and #numbers linked. A code span has none of that. */
export function codeSpan(text: string): string {
  const line = withoutInlineCommands(printable(text));
  const ticks = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return ticks.length > 1 || /^ | $|^$/.test(line) ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

/** Each line opens with a sign of ours, so no text of a note can close the block. */
function diffBlock({ fix, note }: ReportedFinding): string[] {
  if (!fix?.preview.length) return [];
  const lines = fix.preview.flatMap((hunk) => [
    ...(hunk.note === note && fix.preview.length === 1 ? [] : [`@@ ${hunk.file ?? hunk.note}:${hunk.line}`]),
    ...hunk.removed.map((line) => `-${line}`),
    ...hunk.added.map((line) => `+${line}`),
  ]);
  const shown = lines
    .slice(0, MAX_DIFF_LINES)
    .map((line) => (line.length > MAX_DIFF_WIDTH ? `${line.slice(0, MAX_DIFF_WIDTH)}…` : line))
    .map((line) => withoutInlineCommands(shownLine(line)));
  const rest = lines.length - shown.length;
  return [
    ...(fix.proven ? [] : ["- This edit is a guess:"]),
    "```diff",
    ...shown,
    ...(rest > 0 ? [`@@ and ${count(rest, "more line")}`] : []),
    "```",
  ];
}

function item(row: ReportedFinding): string {
  const commit = row.proof?.commit ? `, broken by ${shortCommit(row.proof.commit)}` : "";
  return [
    `- **${row.level}** \`${row.check}\` at ${codeSpan(locationText(row))}${commit}`,
    `- ${codeSpan(row.detail)}`,
    ...row.related.slice(0, 2).map((other) => `- ${codeSpan(`${locationText(other)}: ${other.label}`)}`),
    ...(row.fix ? diffBlock(row) : [`- To mend it: ${codeSpan(row.help)}`]),
  ].join("\n  ");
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
  const rest = rows.slice(items.length);
  const kinds = [...groupBy(rest, ({ check }) => check)].map(([check, { length }]) => `${number(length)} \`${check}\``);
  const more = `… and ${count(rest.length, "more finding")} (${kinds.join(", ")}); \`--all\` lists each.`;
  return [items.join("\n"), rest.length > 0 ? more : ""];
}

function listLine(lead: string, names: readonly string[], max: number): string | undefined {
  const listed = names.slice(0, max).map((name) => codeSpan(name.slice(0, 260)));
  const rest = names.length > max ? `, and ${number(names.length - max)} more` : "";
  return names.length > 0 ? `${lead}: ${listed.join(", ")}${rest}.` : undefined;
}

function section({ dir, verdict, outcome, gate, rows }: VaultResult, budget: number, all: boolean): string {
  const audit = "stores" in outcome ? outcome : undefined;
  const mended = (gate?.baseline?.mended ?? []).map(({ check, note }) => `${check} in ${note}`);
  const gap = historyLine(outcome);
  return [
    `## ${verdict.stamp}${dir === "." ? "" : ` in ${codeSpan(dir)}`}`,
    ...(audit ? filterLines(audit, codeSpan) : []),
    gap && `**${gap}**`,
    gate && `**Gate ${gate.ok ? "passed" : "failed"}**: ${gate.why}.`,
    ...findingList(rows.filter(isOpen), budget, all),
    audit && repairLine(audit, dir, codeSpan),
    audit?.change && (tokensLine(audit.change) ?? "Start-up tokens: no change."),
    listLine("Destinations that the configuration accepts", acceptedDestinations(outcome), MAX_DESTINATIONS),
    listLine("Mended since the baseline", mended, MAX_MENDED),
    `${scoreLine(outcome)}. ${audit ? checkedLine(audit) : `${coverageLine(outcome)}.`}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** A review comment on a pull request, or a job summary. */
export function markdown(results: readonly VaultResult[], all: boolean): string {
  const sections: string[] = [];
  let left = MAX_CHARACTERS;
  for (const result of results) {
    const text = section(result, LIST_CHARACTERS / results.length, all);
    left -= text.length + 2;
    if (!all && left < 0 && sections.length > 0) break;
    sections.push(text);
  }
  const rest = results.slice(sections.length);
  const rotten = rest.filter(({ verdict }) => verdict.stamp === "ROT DETECTED").length;
  const more = `## And ${count(rest.length, "more folder")}, ${number(rotten)} with rot; \`--all\` lists each`;
  return `${[MARKDOWN_MARK, ...sections, ...(rest.length > 0 ? [more] : [])].join("\n\n")}\n`;
}
