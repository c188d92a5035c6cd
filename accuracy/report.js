// The tables of a run, and its targets.
import { table } from "../bench/table.js";

export const count = (rows, test) => rows.filter(test).length;
export const share = (part, all) => (all === 0 ? "-" : `${Math.floor((100 * part) / all)}%`);
const isRight = ({ label }) => label === "true";
const isWrong = ({ label }) => label === "false";
const isReported = ({ reported }) => reported;

/** A mined state is not one that its owner ever had, so it counts for recall alone. */
const realStates = (results) => results.filter(({ codeOf }) => !codeOf);
const findingsOf = (results) => realStates(results).flatMap(({ findings }) => findings);
const labelsOf = (results, ...wanted) =>
  results.flatMap(({ labels }) => labels).filter(({ label }) => wanted.includes(label));

/** One row of cells for each distinct `key`, in order. */
export function grouped(rows, key, cells) {
  const names = [...new Set(rows.map((row) => key(row).join("\n")))].sort();
  const members = (name) => rows.filter((row) => key(row).join("\n") === name);
  return names.map((name) => [...name.split("\n"), ...cells(members(name)).map(String)]);
}

function precisionTable(results) {
  const cells = (findings) => {
    const [right, wrong] = [count(findings, isRight), count(findings, isWrong)];
    return [findings.length, right, wrong, findings.length - right - wrong, share(right, right + wrong)];
  };
  const body = grouped(findingsOf(results), ({ check, level }) => [check, level], cells);
  return table(["check", "level", "findings", "right", "wrong", "unlabelled", "precision"], body);
}

function recallTable(results) {
  const cells = (rows) => [rows.length, count(rows, isReported), share(count(rows, isReported), rows.length)];
  const body = grouped(labelsOf(results, "provable", "unprovable", "mined"), ({ label, kind }) => [label, kind], cells);
  return table(["fixes", "kind", "lines", "found", "recall"], body);
}

/** Each target with what was reached. One that has nothing to go on has no `met`. */
export function targetsOf(results) {
  const target = (name, percent, rows, test) => {
    const part = count(rows, test);
    const met = rows.length === 0 ? undefined : 100 * part >= percent * rows.length;
    return { name, percent, part, all: rows.length, met };
  };
  const judged = (level) => findingsOf(results).filter((finding) => finding.level === level && finding.label);
  const failing = realStates(results)
    .map(({ findings }) => findings.filter(({ level, label }) => level === "fail" && label))
    .filter((fails) => fails.length > 0);
  return [
    target("labelled fails that are right", 98, judged("fail"), isRight),
    target("labelled warnings that are right", 90, judged("warn"), isRight),
    target("failed checkouts that have a right fail", 100, failing, (fails) => fails.some(isRight)),
    target("right findings that are still reported", 90, labelsOf(results, "true"), isReported),
    target("provable fixes that are found", 75, labelsOf(results, "provable"), isReported),
  ];
}

function targetTable(results) {
  const body = targetsOf(results).map(({ name, percent, part, all, met }) => [
    name,
    `${part} of ${all}`,
    share(part, all),
    `${percent}%`,
    met === undefined ? "no labels" : met ? "met" : "missed",
  ]);
  return table(["measure", "count", "share", "target", "result"], body);
}

/** The labelled lines on which rotbench and the label disagree. */
function mistakes(results) {
  return labelsOf(results, "true", "false", "provable", "mined")
    .filter((row) => isWrong(row) === row.reported)
    .map((row) => {
      const place = `${row.repo} ${row.commit.slice(0, 9)} ${row.note}${row.line ? `:${row.line}` : ""}`;
      return `${isWrong(row) ? "false alarm" : "missed"}: ${place} (${row.label}, ${row.kind})`;
    });
}

export function render(results, { verbose }) {
  const repositories = new Set(results.map(({ repo }) => repo)).size;
  const errors = results.filter(({ error }) => error);
  const sections = [
    [`Repositories: ${repositories}. Checkouts: ${results.length}.`],
    precisionTable(results),
    recallTable(results),
    targetTable(results),
    verbose ? mistakes(results) : [],
    errors.map(({ repo, commit, error }) => `not audited: ${repo} ${commit.slice(0, 9)}: ${error}`),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [`${lines.join("\n")}\n`] : [])).join("\n");
}

export const unlabelled = (results) =>
  realStates(results).flatMap(({ repo, commit, findings }) =>
    findings.filter(({ label }) => !label).map((finding) => ({ repo, commit, ...finding })),
  );
