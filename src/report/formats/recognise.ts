// Tells a report that we wrote from any other file, even one that quotes a report or adds to one.
import { isRecord } from "../../base/fs/data-file.ts";
import { EMPTY_GITLAB_REPORT } from "./gitlab.ts";

/** How to know a format that is not JSON. */
interface Shape {
  /** Matches the start of the text. */
  readonly start: RegExp;
  /** Matches the last line. Only the heading of another folder's report may follow such a line. */
  readonly end: RegExp;
  /** Each line matches one of these, where the format is plain enough to tell. */
  readonly lines?: readonly RegExp[];
}

const CHECKED_LINE = /^Checked [\d,]+ (?:note|record)s?(?:: [\d,]+ claims?, [\d,]+ holds?)?\.$/;
const SCORE_LINE = /^(?:Audit|RotBench) \d+\/100 \(\d+ fail \/ .*\)$/;
/** What may come after a folder's last line: its gate, or the next folder in text, Markdown or workflow commands. */
const CONTINUATION = /^(?:Gate (?:passed|failed): |== |## |::)/;

const SHAPES: Readonly<Record<string, Shape>> = {
  text: {
    start:
      /^(?:== .*\n\n)?(?:Checked \d.*\.\n(?:(?:Filtered|Compared) .*\n)*\n)?(?:.*\n {2}(?:(?:fail|warn) \w+|note): |Read \d.* as |Start-up tokens: |\d+ of \d+ checks had |\d.* mended since the baseline )/,
    end: new RegExp(`${SCORE_LINE.source}|^Gate (?:passed|failed): `),
  },
  markdown: {
    start: /^<!-- rotbench report -->\n/,
    end: /^(?:(?:Audit|RotBench) \d+\/100 \([^)]*\)\. .*\.|## And \d.* lists each|\d+ of \d+ checks had something to look at\.(?: Not run: `.*`\.)?)$/,
    lines: [
      /^<!-- rotbench report -->$/,
      /^## (?:MEMORY INTACT|NEEDS REVIEW|ROT DETECTED)(?: in `.*`)?$/,
      /^(?:Compared with|Filtered to|Start-up tokens:|`rotbench fix --apply(?: --since \w{1,64})?`,?) .*\.$/,
      /^\*\*History is missing, .*\.\*\*$/,
      /^\*\*Gate (?:passed|failed)\*\*: .*\.$/,
      /^(?:- \*\*(?:fail|warn)\*\*| {2}-(?: To mend it:)?) `.*`(?:, broken by \w+)?$/,
      /^ {2}- This edit is a guess:$/,
      /^… and \d.* lists each\.$/,
      /^(?:Mended since the baseline|Destinations that the configuration accepts): `.*[.…]$/,
      // Only a report that an earlier release left has these.
      CHECKED_LINE,
      SCORE_LINE,
      /^\| (?:Level|---|fail|warn) \|.* \|$/,
      /^`rotbench explain CHECK` says how to mend a finding\.$/,
    ],
  },
  github: {
    start: /^::/,
    end: /^::(?:error|warning|notice) title=rotbench::/,
    lines: [/^::(?:error|warning) (?:file|title)=/],
  },
  html: { start: /^<!doctype html>\n(?:<.*\n){6}<title>.*\/100: rotbench (?:audit|verify) /, end: /^<\/html>$/ },
  junit: { start: /^<\?xml .*\n<testsuites name="rotbench" /, end: /^<\/testsuites>$/ },
  badge: { start: /^<svg [^>]* aria-label="(?:memory audit|RotBench \S+): \d+\/100, /, end: /^<\/svg>$/ },
  inventory: {
    start: /^(?:Store\s+Layout +Notes |Not searched: |No agent memory found )/,
    end: /^(?:No agent memory found|[\d,]+ stores?) in .*\.$/,
  },
};

/** An edit in a Markdown report. */
const DIFF_BLOCK = /^ {2}```diff\n(?: {2}[-+@].*\n){1,20} {2}```$/gm;

const REGISTER_START = /^version: 1\ndate: .*\ntool:\n {2}name: rotbench\n/;
/** One of the register's own keys, or an indented line that is no comment. */
const REGISTER_LINE = /^(?:(?:version|date|tool|searched|gates|decisions|stores|unsearched):| +[^ #])/;

function hasShape(text: string, lines: readonly string[], { start, end, lines: allowed }: Shape): boolean {
  if (!start.test(text)) return false;
  return lines.every((line, i) => {
    const next = lines[i + 1];
    if (end.test(line)) return next === undefined || CONTINUATION.test(next);
    return next !== undefined && (allowed?.some((pattern) => pattern.test(line)) ?? true);
  });
}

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
  if (Array.isArray(data)) return data.length > 0 ? data.every(isGitlabIssue) : text === EMPTY_GITLAB_REPORT;
  if (!isRecord(data)) return false;
  const { runs, findings, stores } = data;
  if (Array.isArray(runs))
    return runs.length > 0 && runs.every((run) => isRecord(run) && isRecord(run.tool) && isOurTool(run.tool.driver));
  return "rotbench_version" in data ? Array.isArray(findings) : isOurTool(data.tool) && Array.isArray(stores);
}

export function isOwnReport(written: string): boolean {
  const text = written.replaceAll("\r\n", "\n").replace(DIFF_BLOCK, "").trimEnd();
  const lines = text.split("\n").filter((line) => line !== "");
  return (
    Object.values(SHAPES).some((shape) => hasShape(text, lines, shape)) ||
    (REGISTER_START.test(text) && lines.every((line) => REGISTER_LINE.test(line))) ||
    isJsonReport(text) ||
    (lines.length > 1 && lines.every(isJsonReport))
  );
}
