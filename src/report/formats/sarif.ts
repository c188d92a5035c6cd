import { printable, printableJson } from "../../base/escape.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { groupBy } from "../../base/group.ts";
import { packageVersion } from "../../base/lazy.ts";
import { number } from "../../base/numbers.ts";
import { checksOf } from "../../engine/catalogue.ts";
import { historyLine, type Location, type ReportedFinding, type VaultResult } from "../result.ts";
import { publicChange, publicCoverage } from "./json.ts";

/** GitHub rejects a run with more. */
const MAX_RESULTS = 25_000;
const MAX_RELATED = 100;
const LEVELS = { fail: "error", warn: "warning" } as const;

/** Braces would make a placeholder, and `[text](target)` a link (SARIF 3.11.5 and 3.11.6). */
function message(text: string): { text: string } {
  const plain = printable(text).replace(/[{}]/g, "$&$&");
  return { text: plain.includes("](") ? plain.replace(/[\\[\]]/g, "\\$&") : plain };
}

function uriOf(file: string): string {
  const encoded = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return Buffer.from(pathBytes(file))
    .toString("latin1")
    .replace(/[^\w./~-]/g, encoded);
}

/** GitHub wants a place for every result, so one about the whole vault is put on its folder. */
function physicalLocation({ file, place }: Location, { prefix }: VaultResult): object {
  const { line = 1, column = 1, excerpt } = (file !== undefined && place) || {};
  return {
    artifactLocation: { uri: uriOf(file ?? (prefix || ".")), uriBaseId: "%SRCROOT%" },
    region: { startLine: line, startColumn: column, endLine: line, endColumn: column + (excerpt?.marked.length ?? 0) },
  };
}

/** Undefined if an edit is to a file that has no path in the repository. */
function sarifFix({ fix }: ReportedFinding): object | undefined {
  if (!fix || fix.edits.some(({ file }) => file === undefined)) return undefined;
  return {
    description: { text: fix.proven ? "The repair that `rotbench fix --apply` makes." : "A guess, to be reviewed." },
    artifactChanges: [...groupBy(fix.edits, ({ file = "" }) => file)].map(([file, edits]) => ({
      artifactLocation: { uri: uriOf(file), uriBaseId: "%SRCROOT%" },
      replacements: edits.map(({ line, column, endLine, endColumn, text }) => ({
        deletedRegion: { startLine: line, startColumn: column, endLine, endColumn },
        insertedContent: { text },
      })),
    })),
    properties: { proven: fix.proven },
  };
}

function sarifResult(row: ReportedFinding, result: VaultResult, ruleIndex: number): object {
  const related = row.related.slice(0, MAX_RELATED).map((other, i) => ({
    id: i + 1,
    physicalLocation: physicalLocation(other, result),
    message: message(other.label),
  }));
  const fix = sarifFix(row);
  return {
    ruleId: row.check,
    ruleIndex,
    level: LEVELS[row.level],
    message: message(`${row.file === undefined ? `${row.note}: ` : ""}${row.detail}. Help: ${row.help}.`),
    locations: [{ physicalLocation: physicalLocation(row, result) }],
    ...(related.length > 0 && { relatedLocations: related }),
    partialFingerprints: { "rotbench/v1": row.fingerprint },
    ...(fix && { fixes: [fix] }),
    ...(row.proof && { properties: { proof: row.proof } }),
    ...(result.gate?.baseline && { baselineState: row.baselined ? "unchanged" : "new" }),
    ...(row.waived !== undefined && {
      suppressions: [{ kind: row.baselined ? "external" : "inSource", justification: printable(row.waived) }],
    }),
  };
}

/** One run for all the folders, since GitHub takes one run a tool and category. */
export function sarif(results: readonly VaultResult[]): string {
  const verb = results[0]?.verb ?? "audit";
  const checks = checksOf(verb);
  const indexes = new Map(checks.map(({ check }, index) => [check.id, index]));
  const urgency = ({ waived, level }: ReportedFinding): number => (waived !== undefined ? 2 : level === "warn" ? 1 : 0);
  const all = results
    .flatMap((result) => result.rows.map((row) => ({ row, result })))
    .sort((a, b) => urgency(a.row) - urgency(b.row));
  const cut = `only the ${number(MAX_RESULTS)} most serious of ${number(all.length)} findings are listed`;
  const notifications = [
    ...new Set(results.flatMap(({ outcome }) => historyLine(outcome) ?? [])),
    ...(all.length > MAX_RESULTS ? [cut] : []),
  ].map((text) => ({ level: "warning", message: message(text) }));
  const run = {
    tool: {
      driver: {
        name: "rotbench",
        version: packageVersion(),
        rules: checks.map(({ check: { id, summary, why, help }, weight }) => ({
          id,
          shortDescription: { text: summary },
          fullDescription: { text: `${summary} ${why}` },
          help: { text: `${why} To mend it: ${help}. \`rotbench explain ${id}\` shows an example.` },
          defaultConfiguration: { level: weight.startsWith("fail") ? "error" : "warning" },
        })),
      },
    },
    columnKind: "utf16CodeUnits",
    results: all.slice(0, MAX_RESULTS).map(({ row, result }) => sarifResult(row, result, indexes.get(row.check) ?? -1)),
    ...(notifications.length > 0 && {
      invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    }),
    properties: {
      scores: results.map(({ prefix, gate, verdict: { ok, score, stamp }, outcome }) => ({
        vault: prefix || ".",
        ok,
        score,
        ...("stores" in outcome && {
          stamp,
          claims: outcome.claims,
          history_gap: outcome.historyGap,
          only: outcome.only,
        }),
        ...("stores" in outcome && outcome.change && { change: publicChange(outcome.change) }),
        ...(gate && { gate: { ok: gate.ok, why: gate.why } }),
        notes: outcome.notes,
        rotbench_version: outcome.version,
        coverage: publicCoverage(outcome),
      })),
    },
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return `${printableJson(log, 2)}\n`;
}
