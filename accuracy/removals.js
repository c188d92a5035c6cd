// Which of the tokens that a note dropped did the same commit remove from the code?
import path from "node:path";
import { filesAt, textAt, tryGit } from "./git.js";
import { isProse } from "./memory.js";

const WORD = /[\w@.[\]/-]+/g;
const CODE_SPAN = /`[^`]+`/g;
const COMMAND = /\b(?:(?:npm|pnpm|yarn|bun) run|pnpm|yarn|make|just) ([\w:-]+)/g;
const ANCHOR = /[\w./-]*#[\p{L}\p{N}_-]+(?=\))/gu;
const TASK_FILE = /(?:^|\/)(?:package\.json|Makefile|[Jj]ustfile)$/;

const withoutEnd = (word) => word.slice(0, [...word].findLastIndex((char) => char !== ".") + 1);
/** Two words joined as code joins them, since a plain word may be prose. */
export const isCompound = (name) => name.length >= 6 && /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/.test(name);

/** The paths, scripts and names that a line of a note may hold. */
export function tokensOf(line) {
  const paths = (line.match(WORD) ?? []).map(withoutEnd).filter((word) => /\w\/|\w\.\w/.test(word));
  const scripts = [...line.matchAll(COMMAND)].map((match) => match[1]);
  const spans = (line.match(CODE_SPAN) ?? []).filter((span) => !span.includes("/"));
  const names = spans.flatMap((span) => span.match(/[\w-]+/g) ?? []).filter((name) => /^\w+$/.test(name));
  return [
    ...paths.map((text) => ({ kind: "path", text })),
    ...scripts.map((text) => ({ kind: "script", text })),
    ...names.filter(isCompound).map((text) => ({ kind: "name", text })),
  ];
}

/** A note may give only the end of a path, or a folder in it. */
export function isNamedBy(text) {
  const part = path.posix.join("/", text, "/");
  return (file) => `/${file}/`.includes(part);
}

function removedPaths({ clone, fix, code }, tokens) {
  const deleted = code.filter(({ status }) => status === "D").map(({ file }) => file);
  const candidates = tokens.filter(({ text }) => deleted.some(isNamedBy(text)));
  if (candidates.length === 0) return [];
  const left = filesAt(clone, fix);
  return candidates.filter(({ text }) => !left.some(isNamedBy(text)));
}

function tasksIn(clone, commit, file) {
  const text = textAt(clone, commit, file);
  if (!file.endsWith(".json"))
    return text.split("\n").flatMap((line) => /^([\w-]+)(?: [^:]*)?:(?!=)/.exec(line)?.[1] ?? []);
  try {
    return Object.keys(JSON.parse(text).scripts ?? {});
  } catch {
    return [];
  }
}

function removedScripts({ clone, commit, fix, code }, tokens) {
  const files = code.map(({ file }) => file).filter((file) => TASK_FILE.test(file));
  const [before, after] = [commit, fix].map((at) => files.flatMap((file) => tasksIn(clone, at, file)));
  return tokens.filter(({ text }) => before.includes(text) && !after.includes(text));
}

export function namesIn(clone, commit, tokens, pathspecs) {
  if (tokens.length === 0 || pathspecs.length === 0) return [];
  const input = tokens.map(({ text }) => `${text}\n`).join("");
  return tryGit(clone, ["grep", "-ohwIF", "-f", "-", commit, "--", ...pathspecs], { input }).stdout.split("\n");
}

function removedNames({ clone, commit, fix, code }, tokens) {
  const changed = code.flatMap(({ file }) => (isProse(file) ? [] : [`:(literal)${file}`]));
  const before = namesIn(clone, commit, tokens, changed);
  const candidates = tokens.filter(({ text }) => before.includes(text));
  const after = namesIn(clone, fix, candidates, [":!*.md", ":!*.mdc"]);
  return candidates.filter(({ text }) => !after.includes(text));
}

/** The links of a line that lead to a heading. */
export const headingsOf = (line) =>
  line.includes("#") ? (line.match(ANCHOR) ?? []).map((text) => ({ kind: "heading", text })) : [];

/** The anchor that GitHub gives a line, if it is a heading. */
export const anchorOf = (line) =>
  /^#+ (.+)/
    .exec(line)?.[1]
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

function removedHeadings({ clone, commit, fix, code }, tokens) {
  return tokens.filter(({ text }) => {
    const [target, anchor] = text.split("#");
    const has = (at, file) => textAt(clone, at, file).split("\n").map(anchorOf).includes(anchor);
    const edited = code.filter(({ file, status }) => target && status === "M" && isNamedBy(target)(file));
    return edited.some(({ file }) => has(commit, file) && !has(fix, file));
  });
}

/** `change` is the step from `commit` to `fix` in `clone`, with the files of `code` that it touched. */
export function removedTokens(change, tokens) {
  const tests = { script: removedScripts, name: removedNames, path: removedPaths, heading: removedHeadings };
  return Object.entries(tests).flatMap(([kind, removed]) => {
    const own = tokens.filter((token) => token.kind === kind);
    return own.length > 0 ? removed(change, own) : [];
  });
}
