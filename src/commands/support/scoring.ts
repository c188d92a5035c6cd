import { RotbenchError } from "../../base/errors.ts";
import { printable, printableJson, withoutCommands } from "../../base/escape.ts";
import type { AuditOutcome } from "../../engine/audit-outcome.ts";
import type { Outcome, VerifyOutcome } from "../../engine/outcome.ts";
import type { RunOptions } from "../../engine/run.ts";
import type { View } from "../../report/diagnostic.ts";
import { type FormatName, formatOfFile } from "../../report/formats/names.ts";
import { type Sheet, scoreLine, sheetOf } from "../../report/sheet.ts";
import { styleFor } from "../../report/style.ts";
import { exitCode, gateLine, gateOf, missedThreshold, type Thresholds } from "../../score/exit-code.ts";
import { verdictOf } from "../../score/score.ts";
import { readToday } from "../../vault/run-context.ts";
import { destination } from "./destination.ts";
import { afterDashes } from "./options.ts";
import { allowCommands, complain, exitWith, tell, wantsColour } from "./output.ts";
import { withProgress } from "./progress.ts";
import { whereaboutsOf } from "./whereabouts.ts";

type ScoringArguments = Readonly<Record<string, unknown>> & {
  readonly dirs: readonly string[] | undefined;
  readonly json: boolean | undefined;
  readonly format: FormatName | undefined;
  readonly output: string | undefined;
  readonly all: boolean | undefined;
  readonly today: string | undefined;
  readonly "min-score": number | undefined;
  readonly "max-warnings": number | undefined;
};

/** What tells `verify` from `audit`. */
interface Verb<O> {
  score(dir: string, onProgress: RunOptions["onProgress"]): O;
  json(outcome: O, thresholds: Thresholds): object;
  terminal(outcome: O, view: View, all: boolean): string;
}

export function foldersOf(argv: ScoringArguments): string[] {
  const named = [...(argv.dirs ?? []), ...afterDashes(argv)];
  return named.length > 0 ? named : ["."];
}

export function formatOf({ json, format, output }: ScoringArguments): FormatName {
  if (json && format !== undefined && format !== "json")
    throw new RotbenchError(`--json and --format ${format} ask for different reports`);
  return format ?? (json ? "json" : (formatOfFile(output ?? "") ?? "text"));
}

function notesIn({ findings, info }: Outcome): string[] {
  return [...findings, ...info].flatMap((item) => [item, ...item.related]).map(({ note }) => note);
}

/** Scores each folder in turn. One that cannot be scored does not stop the rest, and the exit code is the worst. */
export async function scoreFolders<O extends AuditOutcome | VerifyOutcome>(
  argv: ScoringArguments,
  { score, json, terminal }: Verb<O>,
): Promise<void> {
  const dirs = foldersOf(argv);
  const several = dirs.length > 1;
  const format = formatOf(argv);
  const thresholds = { minScore: argv["min-score"], maxWarnings: argv["max-warnings"] };
  const style = styleFor(wantsColour() && argv.output === undefined);
  const document =
    format === "text" || format === "json"
      ? undefined
      : (await import("../../report/formats/all.ts")).DOCUMENTS[format];
  if (document?.single && several) throw new RotbenchError(`--format ${format} takes one folder`);
  const out = destination(argv.output, dirs);
  if (format === "github") allowCommands();
  const sheets: Sheet[] = [];
  readToday(argv.today);

  function streamed(dir: string, outcome: O): string {
    if (format === "json") {
      const report = json(outcome, thresholds);
      return `${several ? printableJson({ vault: dir, ...report }) : printableJson(report, 2)}\n`;
    }
    const gate = gateOf(outcome, thresholds);
    const report = terminal(outcome, { dir, style }, argv.all ?? false) + (gate ? `${gateLine(gate)}\n` : "");
    // A report in a file is often printed by a later step.
    return withoutCommands(several ? `${style.bold(`== ${printable(dir)}`)}\n\n${report}\n` : report);
  }

  for (const dir of dirs) {
    try {
      const outcome = withProgress((onProgress) => score(dir, onProgress));
      const prefix = several ? `${dir}: ` : "";
      for (const { path, why } of outcome.skipped.filter(({ beyond }) => !beyond))
        tell(`${prefix}skipped ${path}: ${why}`);
      exitWith(exitCode(outcome, thresholds));
      out.tellsOf(dir, notesIn(outcome));
      if (document) sheets.push(sheetOf(dir, outcome, whereaboutsOf(dir), thresholds));
      else await out.write(streamed(dir, outcome));
      if (argv.output !== undefined) tell(`${prefix}${verdictOf(outcome).stamp}: ${scoreLine(outcome)}`);
      const gate = gateOf(outcome, thresholds);
      const why = gate && argv.output !== undefined ? gateLine(gate) : missedThreshold(outcome, thresholds);
      if (why) tell(prefix + why);
    } catch (error) {
      complain(error);
    }
  }
  const [first, ...others] = sheets;
  if (document && first) await out.write(document.write([first, ...others], argv.all ?? false));
  out.close();
}
