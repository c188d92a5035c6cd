import { spanAt } from "../../../base/span.ts";
import { outline } from "../../../notes/markdown/outline.ts";
import type { Note, SummaryField } from "../../../notes/note.ts";
import { packedList } from "../../../notes/packed.ts";
import { type Passage, passages, wordsAround } from "../../support/passages.ts";
import {
  CITING,
  isBranchOrState,
  isPlaceholder,
  isPresentedAsAbsent,
  MAKES_FILES,
  OUTPUT_BEFORE,
} from "./path-cues.ts";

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
// Starting at the dot lets the search skip over letters.
const MAY_BE_PATH = /[/\\]|\.(?<=\w\.)[A-Za-z]/;
const SIGN = new RegExp(MAY_BE_PATH, "g");
const SHAPE = /^\/?[\p{L}\p{N}_.([][\p{L}\p{N}_.+()[\]/-]*$/u;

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

function* mentionsIn(note: Note, passage: Passage, from: string | undefined): Iterable<PathMention> {
  const { text, shell } = passage;
  if (text.startsWith("[ ]") || (shell && MAKES_FILES.test(text))) return;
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
  for (const passage of passages(note, MAY_BE_PATH)) {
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
