import { spanAt } from "../../../base/span.ts";
import { outline } from "../../../notes/markdown/outline.ts";
import type { Note, SummaryField } from "../../../notes/note.ts";
import { packedList } from "../../../notes/packed.ts";
import { NOT_HERE_NOW, type Passage, passages, wordsAround } from "../../support/passages.ts";

/** Something shaped like a path, which a note presents as existing. */
export interface PathMention {
  readonly start: number;
  readonly end: number;
  /** With forward slashes, and without a line number. */
  readonly path: string;
  /** `code` is a whole code span; `command` is one word of a command. */
  readonly form: "code" | "command" | "prose";
  /** Where a `cd` had led. */
  readonly from?: string;
  /** The reader is sent to it, as by "see". */
  readonly cited?: true;
}

const WORD_BREAK = /[\s`"'|,;，。、：（）“”—]/;
const MAY_BE_PATH = /[/\\]|\w\.[A-Za-z]/;
const SIGN = new RegExp(MAY_BE_PATH, "g");
const SHAPE = /^\/?[\p{L}\p{N}_.([][\p{L}\p{N}_.+()[\]/-]*$/u;
const PLACEHOLDER =
  /\.\.\.|\/\/|(?:^|[/_.-])(?:foo|bar|baz|xxx+|xyz|nnn*|yyyy|your|my|some|example|sample|placeholder)(?:$|[/_.-])|path\/to|(?:^|\/)new[-_](?:file|feature|workflow|script|module|component|page|test)\b|(?:^|\/)(?:file(?:name)?\d?|name|script|[a-z]|(?:component|feature|module|service|class|skill)[_-]?name|(?:kebab|snake|camel|pascal)[_-]?case)\.\w|(?:^|\/)\w+[_-]name\//i;
const CAPITAL_PLACEHOLDER = /(?:^|\/)(?:My|Your|Foo|Some)[A-Z]|[/_-](?:N{1,4}|X{1,4}|ID|DATE|NAME)(?:$|[/_.-])/;
const EXAMPLE_BEFORE =
  /\b(?:e\.g|eg|examples?|for instance|such as|like|say|imagine|suppose|naming|named)\b|\b(?:pattern|convention|format|instead):|例如/i;
const ABSENT_BEFORE =
  /\b(?:(?:creat(?:e|es|ing)|generat(?:e|es|ed|ing)|emits?|produces?|outputs?|scaffolds?|(?:writes?|written|wrote|saves?|saved|logs?|exports?|extract(?:ed)?)(?: \S{1,20}){0,3} (?:to|in|into|as)|delete|remove|instead of|rather than)\b[^.]{0,40}|(?:add|adding|write|writes|new|no|not|never|without|old|legacy|former|was|were|had|branch|branches|import|imports|package|module|a|an|(?:not|n't|never) (?:use|add|have|in))(?: (?:a|an|the|new|separate|file|files|in|at))*[\s:(§,]{0,20}(?:(?:or|and) )?)$/i;
const ABSENT_AFTER =
  /^(?:,? (?:and |or )?§){0,5}[\s)]{0,3}(?:\((?:new|old|create|generated|future|legacy)|(?:is|are|gets?) (?:\w{1,12} )?(?:generated|created|written|produced)|(?:was|were|branch|package|library|module name|repo|repository)\b|(?:→|->|=>))|\b(?:for example|at run ?time|on first run)\b/i;
const MOVED =
  /\b(?:renamed?|moved?|replaced|replaces|migrated|merged into|split|ported|converted|became|consolidated)\b/i;
const NEW_HOME = /\b(?:to|by|into|now(?: \w{1,9}){0,2})\s{0,3}$/i;
const CITING =
  /\b(?:see|read|consult|refer to|follow|(?:documented|described|details|explained|defined|listed) (?:are )?in)\W{0,3}$/i;
const MAKES_FILES =
  /(?:^|[\s;&|])(?:mkdir|touch|rm|rmdir|mv|tee|echo|printf|curl|wget|ssh|scp|gh|New-Item|Remove-Item|Write-Host|git (?!add|diff|log|blame)|docker (?:run|exec|pull|push)|kubectl exec|\w+ (?:install|add|get|new|init|create|generate)(?! -r)(?<!git add))\b|\[ |\btest -|Test-Path/;
const OUTPUT_BEFORE =
  /(?:>|\s-o|-{1,2}(?:out|dest|log|report|save)[\w-]{0,12}|\b(?:cp|ln|Copy-Item) (?:-\w+ )?\S+)[\s="']{1,4}$/i;
const BRANCH_SHAPE = /^(?:docs?|tests?|ci|build|feat|features?|fix|chore|release|refactor|perf|style)\/[\w-]+$/;
const ABOUT_BRANCHES =
  /\b(?:branch(?:es)?|PRs?|pull requests?|push(?:ed)? to|check(?:ed)? ?out|rebased?|merged?|worktree)\b/i;
const DATA_FILE = /\.(?:jsonl?|ya?ml|txt|csv|log|md)$/;
const STATE_FILE = /[-_./](?:state|cache)\.jsonl?$/;
const WRITTEN_BEFORE =
  /\b(?:track|tracks|stores?|records?|persist(?:s|ed)?|append(?:s|ed)?|cache[sd]?|dump(?:s|ed)?|(?:state|progress) (?:is )?(?:kept|stored|tracked))(?: \S{1,20}){0,4} (?:to|in|into|at) $|\bstate file\W{0,4}$/i;

export function isPlaceholder(path: string): boolean {
  return PLACEHOLDER.test(path) || CAPITAL_PLACEHOLDER.test(path);
}

/** A git branch, or a file that is there only once something has written it. */
function isBranchOrState(path: string, before: string, after: string): boolean {
  if (BRANCH_SHAPE.test(path)) return ABOUT_BRANCHES.test(`${before} ${after}`);
  return STATE_FILE.test(path) || (DATA_FILE.test(path) && WRITTEN_BEFORE.test(before));
}

function pathLikeWords(text: string): { word: string; index: number }[] {
  const words: { word: string; index: number }[] = [];
  SIGN.lastIndex = 0;
  for (let match = SIGN.exec(text); match; match = SIGN.exec(text)) {
    let index = match.index;
    while (index > 0 && !WORD_BREAK.test(text.charAt(index - 1))) index--;
    const rest = text.slice(match.index).search(WORD_BREAK);
    SIGN.lastIndex = rest < 0 ? text.length : match.index + rest;
    words.push({ word: text.slice(index, SIGN.lastIndex), index });
  }
  return words;
}

/** The path within a word, and where it starts. */
function pathIn(word: string): { offset: number; written: string } | undefined {
  if (word.length > 300 || !MAY_BE_PATH.test(word)) return undefined;
  const offset = /^(?:--?[\w-]+=|\*\*(?![/.])|\*(?=\w.*\*\W*$)|[([](?![\w.]+[)\]]\/))*/.exec(word)?.[0].length ?? 0;
  const rest = word.slice(offset);
  let end = rest.search(/#|::|:[\dA-Za-z_]/);
  if (end < 0) end = rest.length;
  const closers = word.startsWith("*") ? ".:!?)]*" : ".:!?)]";
  while (end > 0 && closers.includes(rest.charAt(end - 1))) end--;
  const written = rest.slice(0, end);
  return MAY_BE_PATH.test(written) && !rest.includes("...") ? { offset, written } : undefined;
}

function isPresentedAsAbsent(before: string, after: string): boolean {
  const sentence = `${before}§${after}`;
  if (EXAMPLE_BEFORE.test(before) || NOT_HERE_NOW.test(sentence)) return true;
  if (MOVED.test(sentence)) return !(NEW_HOME.test(before) && /\b(?:moved|renamed|replaced|now)\b/i.test(before));
  return ABSENT_BEFORE.test(before.slice(-90)) || ABSENT_AFTER.test(after);
}

function* mentionsIn(note: Note, passage: Passage, from: string | undefined): Iterable<PathMention> {
  const { text, shell } = passage;
  if (!MAY_BE_PATH.test(text) || text.startsWith("[ ]") || (shell && MAKES_FILES.test(text))) return;
  for (const { word, index } of pathLikeWords(text)) {
    const found = pathIn(word);
    const path = found?.written.replaceAll("\\_", "_").replaceAll("\\", "/");
    if (!found || !path || !SHAPE.test(path) || isPlaceholder(path)) continue;
    const start = passage.start + index + found.offset;
    const end = start + found.written.length;
    const span = shell ? undefined : spanAt(outline(note).codeSpans, start);
    const whole = span ? text.slice(span.start - passage.start, span.end - passage.start) : text;
    const alone = span !== undefined && whole.replaceAll("`", "").trim() === word;
    const form = alone ? "code" : span || shell ? "command" : "prose";
    if (form === "command" && OUTPUT_BEFORE.test(text.slice(Math.max(0, index - 120), index + found.offset))) continue;
    // The start of a path with a space in it, or the rest of one that starts with a variable.
    const opens = /[`"']/.test(text.charAt(index - 1));
    if (
      form === "command" &&
      opens &&
      (path.startsWith("/") || (text[index + word.length] === " " && !/\.\w+$/.test(path)))
    )
      continue;
    if (shell) {
      yield { start, end, path, form, ...(from === undefined ? {} : { from }) };
      continue;
    }
    if (span && !alone && (MAKES_FILES.test(whole.slice(1)) || /[({]|\b(?:import|from|cd)\b/.test(whole))) continue;
    const outer = span ?? { start, end };
    // A link's label is judged by its target.
    if (text[outer.end - passage.start] === " " && note.text[outer.end] === "]") continue;
    const { before, after } = wordsAround(passage, outer.start - passage.start, outer.end - passage.start);
    if (!isPresentedAsAbsent(before, after) && !isBranchOrState(path, before, after))
      yield { start, end, path, form, ...(CITING.test(before) ? { cited: true } : {}) };
  }
}

function findMentions(note: Note): PathMention[] {
  if (!MAY_BE_PATH.test(note.text)) return [];
  const found: PathMention[] = [];
  let moved: { block: Passage["block"]; to: string } | undefined;
  for (const passage of passages(note)) {
    if (!passage.shell && !MAY_BE_PATH.test(passage.text)) continue;
    if (moved?.block !== passage.block) moved = undefined;
    const to = passage.shell ? /(?:^|[\s(])(?:cd|git clone) +["']?([^\s;&"']+)/.exec(passage.text)?.[1] : undefined;
    for (const mention of mentionsIn(note, passage, to === undefined ? moved?.to : to))
      found.push(mention.path === to ? { ...mention, from: moved?.to ?? "." } : mention);
    if (to !== undefined) moved = { block: passage.block, to };
  }
  return found;
}

const FORMS = ["code", "command", "prose"] as const;

type Packed = readonly [
  start: number,
  length: number,
  form: number,
  path: string,
  extras?: Pick<PathMention, "from" | "cited">,
];

export const pathMentions: SummaryField<readonly PathMention[]> = packedList(
  "path-mentions",
  findMentions,
  ({ start, end, form, path, ...extras }): Packed => {
    const packed = [start, end - start, FORMS.indexOf(form), path] as const;
    return extras.from === undefined && !extras.cited ? packed : [...packed, extras];
  },
  ([start, length, form, path, extras]) => ({
    start,
    end: start + length,
    form: FORMS[form] as PathMention["form"],
    path,
    ...extras,
  }),
);
