import os from "node:os";
import type { SpecVersion } from "../../api.ts";
import { RotbenchError } from "../../base/errors.ts";
import { inScratchFolder } from "../../base/fs/scratch.ts";
import { readToday } from "../../vault/run-context.ts";
import { problemsWith } from "./compare.ts";
import { appliesTo, type Case, loadKit } from "./kit.ts";
import { type Invocation, probe } from "./probe.ts";
import { type Answer, runScorer } from "./scorer.ts";
import { setUpCase } from "./set-up.ts";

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

async function runCase(kitCase: Case, invocation: Invocation, seconds: number): Promise<Answer> {
  const { command, takesToday } = invocation;
  const { today, deep, signer } = kitCase.manifest;
  const day = readToday(undefined);
  const answer = await inScratchFolder((scratch) => {
    const { vault, PATH } = setUpCase(kitCase, scratch, takesToday ? 0 : day - readToday(today));
    const flags = [deep && ["--deep"], signer && ["--signer", signer], takesToday && ["--today", today]].flatMap(
      (flag) => flag || [],
    );
    return runScorer([...command, ...flags, "--json", vault], PATH, seconds);
  });
  // Past midnight, the shifted dates are a day out.
  return takesToday || readToday(undefined) === day ? answer : runCase(kitCase, invocation, seconds);
}

export async function conform(
  command: readonly string[],
  { spec, only = "", seconds, onProgress }: ConformOptions,
): Promise<Scorecard> {
  const kit = loadKit();
  const invocation = await probe(command, spec, seconds);
  const chosen = kit.filter((kitCase) => kitCase.id.includes(only) && appliesTo(kitCase, invocation.version));
  if (chosen.length === 0) throw new RotbenchError(`no ${invocation.version} case has "${only}" in its name`);
  const cases: CaseResult[] = [];
  const queue = chosen.entries();
  let done = 0;
  let timeouts = invocation.hung ? MAX_TIMEOUTS - 1 : 0;

  async function problemsOf(kitCase: Case): Promise<string[]> {
    if (timeouts >= MAX_TIMEOUTS) return ["not run: the scorer keeps timing out"];
    const answer = await runCase(kitCase, invocation, seconds);
    timeouts = answer.kind === "timeout" ? timeouts + 1 : 0;
    return answer.kind === "report"
      ? problemsWith(kitCase, invocation.version, answer.report, answer.exitCode)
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
    spec: invocation.version,
    command: invocation.command,
    dates: invocation.takesToday ? "pinned" : "shifted",
    required,
    departures: tally("departures"),
    open: tally("open"),
    cases,
  };
}
