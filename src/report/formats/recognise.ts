// Tells a report that we wrote from any other file, even one that quotes a report.
import { isRecord } from "../../base/fs/data-file.ts";
import { MARKDOWN_MARK } from "./markdown.ts";

/** How the html, junit and badge formats and the register begin. */
const OPENINGS = [
  /^<!doctype html>\n(?:<.*\n){6}<title>.*\/100: rotbench (?:audit|verify) /,
  /^<\?xml .*\n<testsuites name="rotbench" /,
  /^<svg [^>]* aria-label="(?:memory audit|RotBench \S+): \d+\/100, /,
  /^version: 1\ndate: .*\ntool:\n {2}name: rotbench\n/,
];

/** Text is told by both its ends, since a report may have been added to a log. Then the inventory's table, and github. */
const ENDS = [
  [
    /^(?:== .*\n\n)?(?:.*\n {2}(?:(?:fail|warn) \w+|note): |Read \d.* as |\d+ of \d+ checks had |\d.* mended since the baseline )/,
    /^(?:Audit|RotBench) \d+\/100 \(\d+ fail \/ .*\)$|^Gate (?:passed|failed): /,
  ],
  [
    /^(?:Store\s+Layout +Notes |Not searched: |No agent memory found )/,
    /^(?:No agent memory found|[\d,]+ stores?) in .*\.$/,
  ],
  [/^::(?:error|warning|notice) (?:file|title)=/, /^::(?:error|notice) title=rotbench::/],
] as const;

const isOurTool = (tool: unknown): boolean => isRecord(tool) && tool.name === "rotbench";

function isGitlabIssue(issue: unknown): boolean {
  if (!isRecord(issue) || Object.keys(issue).join() !== "description,check_name,fingerprint,severity,location")
    return false;
  return /^[a-z_]+ [\da-f]{32}$/.test(`${issue.check_name} ${issue.fingerprint}`);
}

function isJsonReport(text: string): boolean {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return false;
  }
  if (Array.isArray(data)) return data.every(isGitlabIssue);
  if (!isRecord(data)) return false;
  const { runs, findings, stores } = data;
  if (Array.isArray(runs))
    return runs.length > 0 && runs.every((run) => isRecord(run) && isRecord(run.tool) && isOurTool(run.tool.driver));
  return "rotbench_version" in data ? Array.isArray(findings) : isOurTool(data.tool) && Array.isArray(stores);
}

export function isOwnReport(written: string): boolean {
  const text = written.replaceAll("\r\n", "\n").trimEnd();
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  return (
    text.startsWith(MARKDOWN_MARK) ||
    OPENINGS.some((opening) => opening.test(text)) ||
    ENDS.some(([first, last]) => first.test(text) && last.test(lastLine)) ||
    isJsonReport(text) ||
    text.split("\n").every(isJsonReport)
  );
}
