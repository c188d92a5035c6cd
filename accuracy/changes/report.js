// What a run over changes prints, and its targets.
import { table } from "../../bench/table.js";
import { count, grouped, share } from "../report.js";

const MOST_FINDINGS = 5;
const WIDTH = 300;
const VERDICTS = {
  agrees: "the owner's note has the new name",
  removed: "the owner removed the name or the line",
  untouched: "the owner did not touch it",
  contradicts: "the owner put another name there",
};

const labelled = (results, wanted) => results.filter(({ label }) => label === wanted);
const hasFailed = ({ failed }) => failed;

/** The text is a stranger's, and goes to a terminal. */
const indented = (name, text) =>
  `  ${name}: ${text
    .replace(/\p{Cc}/gu, " ")
    .trim()
    .slice(0, WIDTH)}`;

const findingLines = (findings) =>
  findings
    .slice(0, MOST_FINDINGS)
    .map(({ level, check, note, line, detail }) => indented(`${level} ${check}`, `${note}:${line} ${detail}`));

function verdictLines(result, where) {
  const { label, failed, isOnLine, findings, note, line, kind, name, old, owner, error } = result;
  if (error) return [`not measured: ${where}: ${error}`];
  const fails = findings.filter(({ level }) => level === "fail");
  if (label === "innocent") return failed ? [`false fail: ${where}`, ...findingLines(fails)] : [];
  if (failed && isOnLine) return [];
  return [
    `${failed ? "failed elsewhere" : "missed"}: ${where} ${note}:${line} (${kind} ${name})`,
    indented("line", old),
    indented("owner", owner || "(gone)"),
    ...findingLines(failed ? fails : findings),
  ];
}

/** Where rotbench and the owner disagree about one change. */
export function mistakesOf(result) {
  const where = `${result.repo} ${result.commit.slice(0, 9)}`;
  const editLines = result.edits
    .filter(({ verdict }) => verdict !== "agrees")
    .flatMap(({ verdict, note, line, old, made, owner }) => [
      `edit, ${verdict}: ${where} ${note}:${line}`,
      indented("line", old),
      indented("fix", made),
      ...(verdict === "untouched" ? [] : [indented("owner", owner || "(gone)")]),
    ]);
  return [...verdictLines(result, where), ...editLines].map((line) => `${line}\n`).join("");
}

export function changeTargets(results) {
  const target = (name, rows, test, bound, percent) => {
    const [part, all] = [count(rows, test), rows.length];
    const met = bound === "at least" ? 100 * part >= percent * all : 100 * part <= percent * all;
    return { name, part, all, goal: `${bound} ${percent}%`, met };
  };
  const edits = results.flatMap((result) => result.edits);
  return [
    target("breaking commits that fail", labelled(results, "breaking"), hasFailed, "at least", 90),
    target("innocent commits that fail", labelled(results, "innocent"), hasFailed, "at most", 1),
    target("edits that contradict the owner", edits, ({ verdict }) => verdict === "contradicts", "at most", 0),
  ];
}

export function renderChanges(results) {
  const counts = (rows) => [rows.length, count(rows, hasFailed), count(rows, ({ isOnLine }) => isOnLine)];
  const kinds = grouped(labelled(results, "breaking"), ({ kind }) => [kind], counts);
  const edits = results.flatMap((result) => result.edits);
  const verdicts = Object.entries(VERDICTS).map(([name, meaning]) => [
    name,
    meaning,
    String(count(edits, ({ verdict }) => verdict === name)),
  ]);
  const targets = changeTargets(results).map(({ name, part, all, goal, met }) => [
    name,
    `${part} of ${all}`,
    share(part, all),
    goal,
    all === 0 ? "no rows" : met ? "met" : "missed",
  ]);
  return [
    table(["kind", "breaking commits", "failed", "on the mined line"], kinds),
    table(["edit", "meaning", "count"], verdicts),
    table(["measure", "count", "share", "target", "result"], targets),
  ]
    .map((lines) => `\n${lines.join("\n")}\n`)
    .join("");
}
