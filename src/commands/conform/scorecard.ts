import { printable } from "../../base/escape.ts";
import { groupBy } from "../../base/group.ts";
import { count } from "../../base/numbers.ts";
import { type Style, wrap } from "../../report/style.ts";
import type { CaseResult, Group, Scorecard } from "./run.ts";

const TITLES: Readonly<Record<Group, string>> = {
  required: "Required by the standard",
  departures: "Our departures",
  open: "Open breaks",
};
const ASIDES: Readonly<Record<Group, string>> = {
  required: "",
  departures: "optional: see spec/departures.md",
  open: "the standard itself gets these wrong",
};
const MAX_PROBLEMS = 6;

/** Cases that failed in the very same way, as with a scorer that crashes, are told once. */
function failureLines(failed: readonly CaseResult[], style: Style): string[] {
  return [...groupBy(failed, ({ problems }) => problems.join("\n")).values()].flatMap((alike) => {
    const [{ id, why, problems }] = alike as [CaseResult];
    const lines = problems.slice(0, MAX_PROBLEMS).map((problem) => `    ${printable(problem)}`);
    if (problems.length > MAX_PROBLEMS) lines.push(`    … and ${problems.length - MAX_PROBLEMS} more`);
    const others = alike.length > 1 ? ` and ${count(alike.length - 1, "other case")}` : "";
    return [`  ${style.red(id)}${others}`, ...wrap(why, "    ").map((line) => style.dim(line)), ...lines];
  });
}

export function scorecardText(card: Scorecard, style: Style): string {
  const failed = groupBy(
    card.cases.filter(({ passed }) => !passed),
    ({ group }) => group,
  );
  const lines = [`${style.bold(printable(card.command.join(" ")))} against RotBench ${card.spec}`];
  if (card.dates === "shifted") lines.push(style.dim("--today had no effect on it, so the cases' dates were shifted."));
  const required = failed.get("required");
  if (required) lines.push("", style.bold("Fails what the standard requires:"), ...failureLines(required, style));
  const departures = [...new Set(failed.get("departures")?.map(({ departure }) => departure))];
  if (departures.length > 0)
    lines.push("", style.bold("Does not follow these departures of ours:"), ...wrap(departures.join(", "), "  "));
  lines.push("");
  for (const group of ["required", "departures", "open"] as const) {
    const { passed, failed } = card[group];
    lines.push(
      `${TITLES[group].padEnd(26)}${`${passed}/${passed + failed}`.padStart(7)}  ${style.dim(ASIDES[group])}`.trimEnd(),
    );
  }
  return [...lines, "", style.bold(card.ok ? style.green("CONFORMS") : style.red("DOES NOT CONFORM")), ""].join("\n");
}
