// A scorer with one chosen flaw: node mutant-scorer.js FLAW [--deep] --json DIR
import { parseArgs } from "node:util";
import { verify } from "../../../dist/index.js";

const [flaw, ...args] = process.argv.slice(2);
const flags = { deep: { type: "boolean" }, json: { type: "boolean" }, signer: { type: "string" } };
const { values, positionals } = parseArgs({
  args,
  allowPositionals: true,
  options: flaw === "no-today" ? flags : { ...flags, today: { type: "string" } },
});
const report = await verify(positionals[0], flaw === "ignores-today" ? { ...values, today: undefined } : values);

function rescore(round) {
  const fails = report.findings.filter(({ level }) => level === "fail");
  const penalty = Math.min(15, round(100 * ((report.findings.length - fails.length) / report.notes) * 0.3));
  report.score = Math.max(0, round(100 * (1 - new Set(fails.map(({ note }) => note)).size / report.notes)) - penalty);
}

if (flaw === "rounding") rescore(Math.round);
if (flaw === "no-bad-status") report.findings = report.findings.filter(({ check }) => check !== "bad_status");
if (flaw === "case-sensitive" && !report.findings.length) {
  report.findings.push({ level: "warn", check: "bad_status", note: "x.md", detail: "Active is no status" });
}
if (flaw === "extra-key") report.elapsed = 1;
process.stdout.write(JSON.stringify(report));
process.exitCode = report.ok || flaw === "exit-code" ? 0 : 1;
