import type { Report, SpecVersion } from "../../api.ts";
import type { BreakitManifest, Case, ExpectedReport } from "./kit.ts";

const label = ({ level, check, note }: ExpectedReport["findings"][number]): string => `${level} ${check} on ${note}`;

/** Findings are compared in any order, and without their `detail`, which each scorer words for itself. */
function* againstReport(expected: ExpectedReport, report: Report): Generator<string> {
  const extra = report.findings.map(label);
  for (const wanted of expected.findings.map(label)) {
    if (extra.includes(wanted)) extra.splice(extra.indexOf(wanted), 1);
    else yield `missing: ${wanted}`;
  }
  for (const finding of extra) yield `unexpected: ${finding}`;
  for (const key of ["notes", "score", "ok"] as const) {
    if (report[key] !== expected[key]) yield `${key} is ${report[key]}, not ${expected[key]}`;
  }
}

function* againstVerdict(
  { verdict, must = [], mustNot = [] }: BreakitManifest,
  report: Report,
  passed: boolean,
): Generator<string> {
  if (passed !== (verdict === "sound")) yield `a ${verdict} vault is stamped ${report.stamp}`;
  for (const { check, note } of must) {
    const found = report.findings.some((finding) => finding.check === check && (note ?? finding.note) === finding.note);
    if (!found) yield `missing: ${check}${note ? ` on ${note}` : ""}`;
  }
  for (const finding of report.findings) {
    if (mustNot.includes("*") || mustNot.includes(finding.check)) yield `unexpected: ${label(finding)}`;
  }
}

/** Every way in which a scorer's answer to a case is wrong. */
export function problemsWith(kitCase: Case, version: SpecVersion, report: Report, exitCode: number): string[] {
  // The departure `signer-exit-code`. The standard exits 0 here, so either code conforms.
  const failsSigner =
    exitCode === 1 &&
    !!kitCase.manifest.signer &&
    report.findings.some(({ check }) => check === "provenance_integrity");
  const passed = report.ok && !failsSigner;
  const problems = [
    ...(kitCase.kind === "fixture"
      ? againstReport(kitCase.expected, report)
      : againstVerdict(kitCase.manifest, report, passed)),
  ];
  if (report.rotbench_version !== version)
    problems.push(`rotbench_version is ${report.rotbench_version}, not ${version}`);
  if (exitCode !== (passed ? 0 : 1)) problems.push(`the exit code is ${exitCode} where ok is ${report.ok}`);
  return problems;
}
