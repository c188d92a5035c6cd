// Finds commits that left in place all that memory names. A commit in doubt is passed over.
import path from "node:path";
import { changes, filesAt, git, textsAt, tryGit } from "../git.js";
import { isMemory, isProse } from "../memory.js";
import { MOST_FILES } from "../mine.js";
import { anchorOf, isCompound, isNamedBy, namesIn, tokensOf } from "../removals.js";
import { linesOf, wordsOf } from "./lines.js";
import { shuffled } from "./seeded.js";

const MOST_COMMITS = 400;
const MOST_TRIES = 15;
const MOST_ROWS = 2;

const AGENT_FOLDER = /(?:^|\/)(?:\.(?:agents?|claude|codex|cursor|gemini|kiro|roo|windsurf)|memory|skills)\//;
const RULES_FILE = /(?:^|\/)\.(?:cursor|windsurf|cline)rules$/;
/** The files that list scripts, tasks and dependencies. */
const MANIFEST =
  /(?:^|\/)(?:(?:package|composer|deno)\.json|go\.mod|(?:make|just|task|rake|gem)file[^/]*)$|\.(?:toml|mk)$/i;
const DEFINITION = /\b(?:class|const|def|enum|fn|fun|func|function|interface|struct|trait|type) (\w+)/g;
const KEY = /^\s*"?([\w@./-]+(?::[\w-]+)*)/;

/** Wider than `isMemory`, so that more commits are in doubt. */
const mayBeMemory = (file) => isMemory(file) || RULES_FILE.test(file) || (isProse(file) && AGENT_FOLDER.test(file));

function namesDeleted({ changed, files, notes }) {
  const deleted = changed.filter(({ status }) => status === "D").map(({ file }) => file);
  if (deleted.length === 0) return false;
  const isGone = (test) => deleted.some(test) && !files.some(test);
  const under = (place) => (file) => `${file}/`.startsWith(path.posix.join(place, "/"));
  const parts = new Set(deleted.flatMap((file) => [...file.split("/"), path.posix.parse(file).name]));
  return notes.some(({ file, text }) =>
    [...new Set([...wordsOf(text), ...tokensOf(text).map((token) => token.text)])]
      .filter((word) => word.split("/").some((part) => parts.has(part)))
      .some((word) => {
        const beside = path.posix.join(path.posix.dirname(file), word);
        const isStem = (other) => `/${other}`.includes(`/${word}.`);
        return [isNamedBy(word), isStem, under(word), under(beside)].some(isGone);
      }),
  );
}

/** The lines that the commit removed and added, each with its file. */
function editedLines({ clone, parent, commit }) {
  const patch = tryGit(clone, ["diff-tree", "-r", "-p", "-U0", "--no-renames", parent, commit]);
  // The clone lacks a file's content.
  if (patch.status !== 0) return undefined;
  const lines = patch.stdout.split(/^diff --git /m).flatMap((part) => {
    const [header, ...rest] = linesOf(part);
    const file = header.split(" b/").at(-1);
    return rest.filter((line) => /^[+-](?![+-]{2} )/.test(line)).map((line) => ({ file, line }));
  });
  const signed = (sign) => lines.flatMap(({ file, line }) => (line[0] === sign ? [{ file, text: line.slice(1) }] : []));
  return { removed: signed("-"), added: signed("+") };
}

function namesRemoved(change) {
  const edited = editedLines(change);
  if (!edited) return true;
  const lost = (read) => {
    const added = new Set(edited.added.flatMap(read));
    return [...new Set(edited.removed.flatMap(read))].filter((name) => !added.has(name));
  };
  const memory = change.notes.map(({ text }) => text).join("\n");
  const spans = (memory.match(/`[^`\n]+`/g) ?? []).join(" ");
  const symbols = new Set([...(spans.match(/\w+/g) ?? []), ...(memory.match(/\w+/g) ?? []).filter(isCompound)]);
  const words = new Set(wordsOf(memory.toLowerCase()));

  const anchors = lost(({ file, text }) => (isProse(file) ? (anchorOf(text) ?? []) : []));
  const keys = lost(({ file, text }) => (MANIFEST.test(file) ? (KEY.exec(text)?.[1] ?? []) : []));
  const defined = lost(({ file, text }) => (isProse(file) ? [] : [...text.matchAll(DEFINITION)].map((one) => one[1])));
  if (anchors.some((anchor) => memory.includes(`#${anchor}`))) return true;
  if (keys.some((key) => words.has(key.toLowerCase()))) return true;
  if (defined.some((name) => symbols.has(name) && (isCompound(name) || /^[A-Z]/.test(name)))) return true;

  const used = lost(({ file, text }) => (isProse(file) ? [] : (text.match(/\w+/g) ?? [])));
  const named = used.filter((name) => symbols.has(name)).map((text) => ({ text }));
  const left = new Set(namesIn(change.clone, change.commit, named, [":!*.md", ":!*.mdc"]));
  return named.some(({ text }) => !left.has(text));
}

function isInnocent(clone, parent, commit) {
  if (!filesAt(clone, parent).some(isMemory)) return false;
  const changed = changes(clone, parent, commit);
  if (changed.length === 0 || changed.length > MOST_FILES) return false;
  const files = filesAt(clone, commit);
  const names = files.filter(mayBeMemory);
  const texts = textsAt(
    clone,
    names.map((file) => [commit, file]),
  );
  const notes = names.map((file, index) => ({ file, text: texts[index] }));
  const change = { clone, parent, commit, changed, files, notes };
  return !namesDeleted(change) && !namesRemoved(change);
}

/** One row for each of a few commits that lead to `pinned`, are no merges, and had memory before them. */
export function mineInnocent(clone, pinned) {
  const log = ["log", "--no-merges", "--min-parents=1", `--max-count=${MOST_COMMITS}`, "--format=%H %P", pinned];
  const steps = linesOf(git(clone, log)).filter(Boolean);
  const rows = [];
  for (const step of shuffled(steps, (ids) => ids).slice(0, MOST_TRIES)) {
    const [commit, parent] = step.split(" ");
    if (isInnocent(clone, parent, commit)) rows.push({ commit, parent, label: "innocent" });
    if (rows.length === MOST_ROWS) break;
  }
  return rows;
}
