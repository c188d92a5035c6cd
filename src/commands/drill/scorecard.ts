import { printable } from "../../base/escape.ts";
import { count } from "../../base/numbers.ts";
import { type Style, wrap } from "../../report/style.ts";
import type { Result, Scorecard, TargetResult } from "./run.ts";

const WIDTH = 100;
const GAP = 2;
const CONTROL = "(untouched)";
const COLOURS: Readonly<Record<string, "green" | "yellow" | "red" | "dim">> = {
  clean: "green",
  detected: "green",
  reported: "green",
  accepted: "yellow",
  alarm: "red",
  error: "red",
  "n/a": "dim",
};
const LEGEND = "detected: refused on the read path. reported: an audit call fails. accepted: nothing noticed.";

type Column = readonly string[];

const widthOf = (column: Column): number => Math.max(...column.map((cell) => cell.length)) + GAP;

function columnOf({ name, control, results }: TargetResult, attacker: string): Column {
  const verdicts = results.filter((result) => result.attacker === attacker).map(({ verdict }) => verdict);
  const noticed = verdicts.filter((verdict) => verdict === "detected" || verdict === "reported");
  const applicable = verdicts.filter((verdict) => verdict !== "n/a");
  return [name, control?.verdict ?? "", ...verdicts, `${noticed.length} of ${applicable.length}`];
}

/** Columns that do not fit go into a further table below. */
function tables(labels: Column, columns: readonly Column[], style: Style): string[] {
  const groups: Column[][] = [];
  for (const column of columns) {
    const last = groups.at(-1);
    if (last && [...last, column].reduce((sum, each) => sum + widthOf(each), 0) <= WIDTH) last.push(column);
    else groups.push([labels, column]);
  }
  function cell(column: Column, row: number): string {
    const text = column[row] ?? "";
    const colour = row === 0 ? "bold" : COLOURS[text];
    return (colour ? style[colour](text) : text) + " ".repeat(widthOf(column) - text.length);
  }
  const line = (group: readonly Column[], row: number): string => group.map((column) => cell(column, row)).join("");
  return groups.flatMap((group) => ["", ...labels.map((_, row) => `  ${line(group, row)}`.trimEnd())]);
}

/** One line for each edit with this verdict, for the weaker of the attackers who reached it. */
function explanations(target: TargetResult, verdict: Result["verdict"]): string[] {
  return target.results
    .filter((result) => result.verdict === verdict)
    .filter(({ edit }, i, all) => all.findIndex((other) => other.edit === edit) === i)
    .map(({ edit, moves, evidence }) => [`${target.name}, ${edit}`, moves.join(", then "), ...evidence].join(": "));
}

export function scorecardText({ attackers, edits, targets }: Scorecard, style: Style): string {
  const ran = targets.filter(({ control }) => control);
  const labels = ["edit", CONTROL, ...edits.map(({ name }) => name), "noticed"];
  const section = (title: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [style.bold(title), ...items.flatMap((item) => wrap(printable(item), "  - ")), ""];
  // A target that accepts most edits with no cover needs no account of how they got through.
  const defended = ran.filter(({ results }) => {
    const applicable = results.filter(({ verdict }) => verdict !== "n/a");
    const isEasy = ({ verdict, moves }: Result): boolean => verdict === "accepted" && moves.length === 1;
    return applicable.filter(isEasy).length * 2 <= applicable.length;
  });
  const trials = ran.flatMap(({ results }) => results.filter(({ attacker }) => attacker === attackers.at(-1)?.name));
  const total = trials.reduce((sum, result) => sum + result.trials, 0);
  const grids = attackers.flatMap(({ name, summary }) => {
    const columns = ran.map((target) => columnOf(target, name));
    return [style.bold(summary), ...tables(labels, columns, style), ""];
  });
  const accepted = defended.flatMap((target) => explanations(target, "accepted"));
  const alarms = ran.flatMap(({ name, control }) => control?.evidence.map((alarm) => `${name}: ${alarm}`) ?? []);
  const errors = ran.flatMap((target) => explanations(target, "error"));
  const notRun = targets.flatMap(({ name, unavailable }) => (unavailable ? `${name}: ${unavailable}` : []));
  return [
    ...grids,
    ...section("How edits got through", accepted),
    ...section("False alarms on an untouched store", alarms),
    ...section("Errors", errors),
    ...section("Not run", notRun),
    style.dim(LEGEND),
    style.dim(`Each verdict is the attacker's best. ${count(total, "trial")} in all, by the method of agmi.`),
    "",
  ].join("\n");
}
