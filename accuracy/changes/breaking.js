// Finds commits that renamed or removed something that memory named, and whose owner then took the name out.
import { git, parseChanges, textAt, textsAt } from "../git.js";
import { isMemory } from "../memory.js";
import { MOST_FILES, TASK_ITEM } from "../mine.js";
import { headingsOf, removedTokens, tokensOf } from "../removals.js";
import { linesOf, successorOf } from "./lines.js";
import { shuffled } from "./seeded.js";

const MOST_COMMITS = 400;
const MOST_MENDS = 40;
const MOST_NOTES = 20;
const MOST_ROWS = 3;
/** The owner's edit is in the commit itself, or in one of this many after it. */
const SOON = 10;

/** The newest first-parent commits, each with the files that it changed. */
function stepsOf(clone, pinned) {
  const raw = ["--raw", "-z", "--no-renames", "--no-abbrev", "--format=%x01%H %P"];
  const log = git(clone, ["log", "--first-parent", "--min-parents=1", `--max-count=${MOST_COMMITS}`, ...raw, pinned]);
  return log
    .split("\u0001")
    .slice(1)
    .map((entry) => {
      const [fix, commit] = entry.match(/^[\w ]+/)[0].split(" ");
      return { clone, commit, fix, code: parseChanges(entry) };
    });
}

const editedNotes = ({ code }) =>
  code.filter(({ file, status, mode }) => isMemory(file) && status === "M" && mode.startsWith("100"));

/** The names that a commit took out of its notes altogether, each with the text of its line. */
function droppedBy(step) {
  const notes = editedNotes(step).slice(0, MOST_NOTES);
  const texts = textsAt(
    step.clone,
    notes.flatMap(({ file }) => [step.commit, step.fix].map((at) => [at, file])),
  );
  return notes.flatMap(({ file: note }, index) => {
    const [before, after] = texts.slice(2 * index);
    const kept = new Set(linesOf(after));
    const isKept = ({ kind, text }) =>
      kind === "script"
        ? [...kept].some((line) => line.includes(text) && tokensOf(line).some((token) => token.text === text))
        : after.includes(text);
    return linesOf(before)
      .filter((source) => !kept.has(source) && !TASK_ITEM.test(source))
      .flatMap((source) => [...tokensOf(source), ...headingsOf(source)].map((token) => ({ ...token, note, source })))
      .filter((token) => !isKept(token));
  });
}

/** The tokens that the steps, newest first, removed between them. Asking once spares a search of each step. */
function removedOver(steps, tokens) {
  const code = [...new Map(steps.flatMap((step) => step.code.map((one) => [one.status + one.file, one]))).values()];
  if (code.length === 0 || code.length > 5 * MOST_FILES) return [];
  return removedTokens({ ...steps[0], commit: steps.at(-1).commit, code }, tokens);
}

/** Each name that `mend` dropped, with the step that had removed it: `mend` itself, or one of the `earlier`. */
function casesOf(mend, earlier) {
  const cases = [];
  let open = droppedBy(mend);
  for (const step of [mend, ...earlier]) {
    if (step === earlier[0]) open = removedOver([mend, ...earlier], open);
    if (open.length === 0) break;
    if (step.code.length > MOST_FILES) continue;
    const removed = removedTokens(step, open);
    open = open.filter((token) => !removed.includes(token));
    cases.push(...removed.map((token) => ({ ...token, step, mend })));
  }
  return cases;
}

/** Nothing, if the line was written only after the commit. */
function rowOf({ step, mend, note, source, kind, text }) {
  const before = textAt(step.clone, step.commit, note);
  const line = linesOf(before).indexOf(source) + 1;
  if (line === 0) return undefined;
  const mendedLine = successorOf(source, before, textAt(step.clone, mend.fix, note));
  const place = { note, line, kind, name: text };
  return { commit: step.fix, parent: step.commit, label: "breaking", ...place, mended: mend.fix, mendedLine };
}

/** One row for each of a few commits that lead to `pinned`, with one of the lines that it broke. */
export function mineBreaking(clone, pinned) {
  const steps = stepsOf(clone, pinned);
  const mends = steps.filter((step) => editedNotes(step).length > 0);
  const rows = new Map();
  for (const mend of shuffled(mends, ({ fix }) => fix).slice(0, MOST_MENDS)) {
    const earlier = steps.slice(steps.indexOf(mend) + 1).slice(0, SOON);
    for (const one of shuffled(casesOf(mend, earlier), ({ text }) => mend.fix + text)) {
      const row = rows.has(one.step) ? undefined : rowOf(one);
      if (row) rows.set(one.step, row);
    }
    if (rows.size >= MOST_ROWS) break;
  }
  return [...rows.values()].slice(0, MOST_ROWS);
}
