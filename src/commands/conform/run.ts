import os from "node:os";
import type { SpecVersion } from "../../api.ts";
import { RotbenchError } from "../../base/errors.ts";
import { readToday } from "../../vault/run-context.ts";
import { problemsWith } from "./compare.ts";
import { type Case, holdsUnder, loadKit } from "./kit.ts";
import { type Calling, probe } from "./probe.ts";
import { type Answer, ask } from "./scorer.ts";
import { inCaseFolder } from "./scratch.ts";
import { stage } from "./stage.ts";

export type Group = "required" | "departures" | "open";

export interface CaseResult {
  readonly id: string;
  readonly group: Group;
  readonly departure?: string;
  readonly why: string;
  readonly passed: boolean;
  readonly problems: readonly string[];
}

export type Scorecard = Readonly<Record<Group, { readonly passed: number; readonly failed: number }>> & {
  readonly ok: boolean;
  readonly spec: SpecVersion;
  readonly command: readonly string[];
  readonly dates: "pinned" | "shifted";
  readonly cases: readonly CaseResult[];
};

export interface ConformOptions {
  readonly spec: SpecVersion | undefined;
  readonly only: string | undefined;
  readonly seconds: number;
  readonly onProgress: ((done: number, total: number) => void) | undefined;
}

/** After this many timeouts in a row, waiting for the other cases would tell nothing more. */
const MAX_TIMEOUTS = 6;

function groupOf(kitCase: Case): Group {
  if (kitCase.kind === "breakit" && kitCase.manifest.open) return "open";
  return kitCase.manifest.departure ? "departures" : "required";
}

async function askAbout(kitCase: Case, calling: Calling, seconds: number): Promise<Answer> {
  const { command, takesToday } = calling;
  const { today, deep, signer } = kitCase.manifest;
  const day = readToday(undefined);
  const answer = await inCaseFolder((scratch) => {
    const { vault, PATH } = stage(kitCase, scratch, takesToday ? 0 : day - readToday(today));
    const flags = [deep && ["--deep"], signer && ["--signer", signer], takesToday && ["--today", today]].flatMap(
      (flag) => flag || [],
    );
    return ask([...command, ...flags, "--json", vault], PATH, seconds);
  });
  // Past midnight, the shifted dates are a day out.
  return takesToday || readToday(undefined) === day ? answer : askAbout(kitCase, calling, seconds);
}

export async function conform(
  command: readonly string[],
  { spec, only = "", seconds, onProgress }: ConformOptions,
): Promise<Scorecard> {
  const kit = loadKit();
  const calling = await probe(command, spec, seconds);
  const chosen = kit.filter((kitCase) => kitCase.id.includes(only) && holdsUnder(kitCase, calling.version));
  if (chosen.length === 0) throw new RotbenchError(`no ${calling.version} case has "${only}" in its name`);
  const cases: CaseResult[] = [];
  const queue = chosen.entries();
  let done = 0;
  let timeouts = calling.hung ? MAX_TIMEOUTS - 1 : 0;

  async function problemsOf(kitCase: Case): Promise<string[]> {
    if (timeouts >= MAX_TIMEOUTS) return ["not run: the scorer keeps timing out"];
    const answer = await askAbout(kitCase, calling, seconds);
    timeouts = answer.kind === "timeout" ? timeouts + 1 : 0;
    return answer.kind === "report"
      ? problemsWith(kitCase, calling.version, answer.report, answer.exitCode)
      : [answer.problem];
  }

  async function work(): Promise<void> {
    for (const [index, kitCase] of queue) {
      const problems = await problemsOf(kitCase);
      const { departure, why } = kitCase.manifest;
      cases[index] = {
        id: kitCase.id,
        group: groupOf(kitCase),
        ...(departure && { departure }),
        why,
        passed: problems.length === 0,
        problems,
      };
      done += 1;
      onProgress?.(done, chosen.length);
    }
  }

  await Promise.all(Array.from({ length: Math.min(8, os.availableParallelism()) }, work));
  const tally = (group: Group): Scorecard[Group] => {
    const members = cases.filter((result) => result.group === group);
    const passed = members.filter((result) => result.passed).length;
    return { passed, failed: members.length - passed };
  };
  const required = tally("required");
  return {
    ok: required.failed === 0,
    spec: calling.version,
    command: calling.command,
    dates: calling.takesToday ? "pinned" : "shifted",
    required,
    departures: tally("departures"),
    open: tally("open"),
    cases,
  };
}
