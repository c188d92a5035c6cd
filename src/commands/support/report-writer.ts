import { RotbenchError } from "../../base/errors.ts";
import { printable, printableJson, withoutCommands } from "../../base/escape.ts";
import type { AuditOutcome } from "../../engine/audit-outcome.ts";
import type { Outcome, VerifyOutcome } from "../../engine/outcome.ts";
import type { FORMATTERS } from "../../report/formats/index.ts";
import { auditReport, standardReport } from "../../report/formats/json.ts";
import type { FormatName } from "../../report/formats/names.ts";
import { textReport } from "../../report/formats/text.ts";
import { resultOf, type VaultResult } from "../../report/result.ts";
import { styleFor } from "../../report/style.ts";
import { gateLine, gateOf, type Thresholds } from "../../score/exit-code.ts";
import { destination, isStdout } from "./destination.ts";
import { allowCommands, wantsColour } from "./output.ts";

export interface ReportRequest {
  readonly format: FormatName;
  readonly output: string | undefined;
}

interface ReportOptions {
  readonly dirs: readonly string[];
  readonly thresholds: Thresholds;
  readonly all: boolean;
  readonly formatters: typeof FORMATTERS | undefined;
}

interface ReportWriter {
  add(dir: string, outcome: AuditOutcome | VerifyOutcome): Promise<void>;
  close(): Promise<void>;
}

function notesIn({ findings, info }: Outcome): string[] {
  const items = [...findings, ...info].flatMap((item) => [item, ...item.related]);
  return [...items, ...findings.flatMap(({ fix }) => fix?.edits ?? [])].map(({ note }) => note);
}

/** Writes one report. Text and JSON go out as each vault is checked, and the other formats at the end. */
export function reportWriter({ format, output }: ReportRequest, options: ReportOptions): ReportWriter {
  const { dirs, thresholds, all, formatters } = options;
  const several = dirs.length > 1;
  const style = styleFor(wantsColour() && output === undefined);
  const formatter = format === "text" || format === "json" ? undefined : formatters?.[format];
  if (formatter?.single && several) throw new RotbenchError(`--format ${format} takes one folder`);
  const out = destination(output, dirs);
  if (format === "github" && isStdout(output)) allowCommands();
  const results: VaultResult[] = [];

  function streamed(dir: string, outcome: AuditOutcome | VerifyOutcome): string {
    if (format === "json") {
      const report = "stores" in outcome ? auditReport(outcome, thresholds) : standardReport(outcome);
      return `${several ? printableJson({ vault: dir, ...report }) : printableJson(report, 2)}\n`;
    }
    const gate = gateOf(outcome, thresholds);
    const report = textReport(outcome, { dir: outcome.dir ?? dir, style }, all) + (gate ? `${gateLine(gate)}\n` : "");
    // A later CI step often prints a report that was written to a file.
    return withoutCommands(several ? `${style.bold(`== ${printable(dir)}`)}\n\n${report}\n` : report);
  }

  return {
    async add(dir, outcome) {
      const root = outcome.dir ?? dir;
      out.addSources(root, notesIn(outcome));
      if (formatter) results.push(resultOf(root, outcome, thresholds));
      else await out.write(streamed(dir, outcome));
    },
    async close() {
      const [first, ...others] = results;
      if (formatter && first) await out.write(formatter.write([first, ...others], all));
      out.close();
    },
  };
}
