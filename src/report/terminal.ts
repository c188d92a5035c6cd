import { byCodePoint } from "../base/compare.ts";
import { groupBy } from "../base/group.ts";
import { count } from "../base/numbers.ts";
import type { Coverage, Outcome, VerifyOutcome } from "../engine/outcome.ts";
import { type Verdict, verdictOf } from "../score/score.ts";
import type { View } from "./diagnostic.ts";
import { ALL, findingList, hiddenLines, type Room, selection } from "./finding-list.ts";
import { scoreLine } from "./sheet.ts";
import { wrap } from "./style.ts";

const USUAL_ROOM: Room = { inNote: 3, notes: 10 };

function coverageLines({ style }: View, { coverage, notes }: Outcome): string[] {
  const ran = coverage.filter(({ status }) => status === "ran").length;
  const lines = [`${ran} of ${coverage.length} checks had something to look at in ${count(notes, "note")}.`];
  const rest = coverage.filter((entry): entry is Exclude<Coverage, { status: "ran" }> => entry.status !== "ran");
  for (const [reason, entries] of groupBy(rest, ({ reason }) => reason)) {
    const lead = entries[0]?.status === "notApplicable" ? "  nothing to check: " : "  not run: ";
    lines.push(
      ...wrap(`${entries.map(({ check }) => check).join(", ")} (${reason})`, lead).map((line) => style.dim(line)),
    );
  }
  return lines;
}

export function stampLine({ ok, stamp }: Pick<Verdict, "ok" | "stamp">, { style }: View): string {
  return style.bold((ok ? style.green : style.red)(stamp));
}

/** The report for a person. With `all`, nothing collapses. */
export function terminalReport(outcome: VerifyOutcome, view: View, all: boolean): string {
  const items = [...outcome.findings, ...outcome.info].sort((a, b) => byCodePoint(a.note, b.note));
  const room = all ? ALL : USUAL_ROOM;
  const { shown, hidden } = selection(items, room);
  return [
    ...findingList(view, shown, room),
    ...hiddenLines(view, hidden),
    ...coverageLines(view, outcome),
    ...(outcome.hint ? ["", view.style.cyan(outcome.hint)] : []),
    "",
    stampLine(verdictOf(outcome), view),
    scoreLine(outcome),
    "",
  ].join("\n");
}
