// What `audit` and `verify` share: check each vault, write the reports, and set the exit code.

import path from "node:path";
import { NoMemoryError, RotbenchError } from "../../base/errors.ts";
import type { AuditOutcome } from "../../engine/audit-outcome.ts";
import type { VerifyOutcome } from "../../engine/outcome.ts";
import type { RunOptions } from "../../engine/run.ts";
import type { FORMATTERS } from "../../report/formats/index.ts";
import { type FormatName, formatOfFile } from "../../report/formats/names.ts";
import { historyLine, scoreLine } from "../../report/result.ts";
import { exitCode, gateLine, gateOf, missedThreshold } from "../../score/exit-code.ts";
import { verdictOf } from "../../score/score.ts";
import { readToday } from "../../vault/run-context.ts";
import type { Arguments } from "./command.ts";
import { isStdout } from "./destination.ts";
import type { REPORT_FLAGS } from "./options.ts";
import { complain, exitWith, tell } from "./output.ts";
import { withProgress } from "./progress.ts";
import { type ReportRequest, reportWriter } from "./report-writer.ts";

/** The formats that show a finding's edit. The text report of a change says that there is one. */
const WITH_FIXES: FormatName[] = ["json", "sarif", "markdown", "html"];

interface AuditArguments {
  readonly "allow-no-memory"?: boolean | undefined;
  readonly since?: string | undefined;
  readonly staged?: boolean | undefined;
}

type ReportArguments = Arguments<typeof REPORT_FLAGS>;

export type VaultCheck<T> = (dir: string, options: RunOptions & { withGraph: boolean; withFixes: boolean }) => T;

export function vaultsOf({ operands }: ReportArguments): readonly string[] {
  return operands.length > 0 ? operands : ["."];
}

export function formatOf({ json, format, output }: ReportArguments): FormatName {
  if (json && format !== undefined && format !== "json")
    throw new RotbenchError(`--json and --format ${format} ask for different reports`);
  return format ?? (json ? "json" : (formatOfFile(output ?? "") ?? "text"));
}

/** The main report, and then those of `--also`. */
function reportsOf(argv: ReportArguments): ReportRequest[] {
  const reports = [{ format: formatOf(argv), output: argv.output }, ...(argv.also ?? [])];
  const places = reports.map(({ output }) => (isStdout(output) ? "stdout" : path.resolve(output)));
  const shared = places.find((place, i) => places.indexOf(place) < i);
  if (shared) throw new RotbenchError(`two reports would be written to ${shared}`);
  return reports;
}

/** A vault that cannot be checked does not stop the rest, and the exit code is the worst. Text and JSON need no `formatters`. */
export async function checkVaults(
  argv: ReportArguments & AuditArguments,
  check: VaultCheck<AuditOutcome | VerifyOutcome>,
  formatters?: typeof FORMATTERS,
): Promise<void> {
  const { output, all = false } = argv;
  const dirs = vaultsOf(argv);
  const thresholds = { minScore: argv["min-score"], maxWarnings: argv["max-warnings"] };
  const reports = reportsOf(argv);
  const writers = reports.map((report) => reportWriter(report, { dirs, thresholds, all, formatters }));
  const showsFixes: FormatName[] = argv.since !== undefined || argv.staged ? [...WITH_FIXES, "text"] : WITH_FIXES;
  const wanted = {
    withGraph: reports.some(({ format }) => format === "html"),
    withFixes: reports.some(({ format }) => showsFixes.includes(format)),
  };
  readToday(argv.today);

  for (const dir of dirs) {
    try {
      const outcome = withProgress((onProgress) => check(dir, { onProgress, ...wanted }));
      const gate = gateOf(outcome, thresholds);
      const prefix = dirs.length > 1 ? `${dir}: ` : "";
      for (const { path, why, beyond } of outcome.skipped) if (!beyond) tell(`${prefix}skipped ${path}: ${why}`);
      exitWith(exitCode(outcome, thresholds));
      for (const writer of writers) await writer.add(dir, outcome);
      if (output !== undefined) tell(`${prefix}${verdictOf(outcome).stamp}: ${scoreLine(outcome)}`);
      const gap = historyLine(outcome);
      if (gap && output !== undefined) tell(prefix + gap);
      const why = gate && output !== undefined ? gateLine(gate) : missedThreshold(outcome, thresholds);
      if (why) tell(prefix + why);
    } catch (error) {
      if (error instanceof NoMemoryError && argv["allow-no-memory"]) tell(error.message);
      else complain(error);
    }
  }
  for (const writer of writers) await writer.close();
}
