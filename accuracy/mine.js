// Finds commits that took a path, a script or a name out of the code and out of the memory at once.
import { changes, git } from "./git.js";
import { isMemory, MEMORY_PATHSPECS } from "./memory.js";
import { removedTokens, tokensOf } from "./removals.js";

const MOST_COMMITS = 60;
/** A larger change is a rewrite or an import, which says little about one line. */
export const MOST_FILES = 200;
const MOST_CASES = 3;
export const TASK_ITEM = /^\s*[-*] \[[ xX]\]/;

/** The tokens that the note had at `commit` and has nowhere at `fix`, each with its old line. */
function droppedTokens(clone, commit, fix, note) {
  const [before, after] = [commit, fix].map((at) => git(clone, ["cat-file", "blob", `${at}:${note}`]));
  const kept = new Set(
    after
      .split("\n")
      .flatMap(tokensOf)
      .map(({ text }) => text),
  );
  // A task such as "delete X" was a plan, and the commit carried it out.
  const tokens = before
    .split("\n")
    .flatMap((text, index) =>
      TASK_ITEM.test(text) ? [] : tokensOf(text).map((token) => ({ ...token, note, line: index + 1 })),
    );
  return tokens.filter(({ kind, text }) => !kept.has(text) && (kind === "script" || !after.includes(text)));
}

/** At most one line of each kind, since the lines of one commit mostly stand or fall together. */
function casesOf(clone, commit, fix) {
  const changed = changes(clone, commit, fix);
  const code = changed.filter(({ file }) => !isMemory(file));
  if (code.length === 0 || changed.length > MOST_FILES) return [];
  const notes = changed.filter(({ file, status, mode }) => isMemory(file) && status === "M" && mode.startsWith("100"));
  const dropped = notes.flatMap(({ file }) => droppedTokens(clone, commit, fix, file));
  const cases = [];
  for (const { note, line, kind } of removedTokens({ clone, commit, fix, code }, dropped))
    if (!cases.some((other) => other.kind === kind || (other.note === note && other.line === line)))
      cases.push({ note, line, kind });
  return cases;
}

/** The rows of mined.jsonl for one repository, from the newest commits that lead to its pinned one. */
export function mine(clone, { repo, commit: pinned, set }) {
  const log = ["log", "--first-parent", "--min-parents=1", `--max-count=${MOST_COMMITS}`, "--format=%H %P", pinned];
  const steps = git(clone, [...log, "--", ...MEMORY_PATHSPECS]).split("\n");
  const rows = [];
  for (const [fix, commit] of steps.filter(Boolean).map((step) => step.split(" "))) {
    for (const { note, line, kind } of casesOf(clone, commit, fix))
      rows.push({ repo, commit, note, line, label: "mined", kind, fix, set });
    if (rows.length >= MOST_CASES) break;
  }
  return rows.slice(0, MOST_CASES);
}
