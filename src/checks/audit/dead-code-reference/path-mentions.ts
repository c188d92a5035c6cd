import { joinPath } from "../../../base/paths.ts";
import { type Span, spanAt } from "../../../base/span.ts";
import { outline } from "../../../notes/markdown/outline.ts";
import type { Note, SummaryField } from "../../../notes/note.ts";
import { packedList } from "../../../notes/packed.ts";
import { type Passage, passages, standingOf, wordsAround } from "../../support/passages.ts";
import { isMappedTo, LEGACY_BEFORE, MAKES_FILES, mayBeMade, OUTPUT_BEFORE, takesSample } from "./path-cues.ts";
import { ABSOLUTE, GIT_REF, KNOWN_FILE, LOCAL_ONLY, NAMESPACE, PRODUCT } from "./path-shapes.ts";

/** Something shaped like a path, in a part of a note that speaks of the present. */
export interface PathMention extends Span {
  /** With forward slashes, and without a line number. */
  readonly path: string;
  /** `code` is a whole code span, and `item` one that opens a list item or a row. `command` is one word of a command. */
  readonly form: "code" | "item" | "command" | "prose" | "tree";
  /**
   * What is `hedged` stands among examples, or may be no path. What is `illustrative` need not exist, by its own
   * sentence or command: it is an example, optional, an output or another project's.
   */
  readonly stance: (typeof STANCES)[number];
  /** Where a `cd` had led. */
  readonly from?: string;
}

const STANCES = ["stated", "hedged", "illustrative"] as const;
const MAY_BE_PATH = /[/\\]|\.[A-Za-z]|file\b|\bcd /;
const WORD = /[^\s`"'|,;，。、：；（）「」“”—]+/g;
const SHAPE = /^\/?[\p{L}\p{N}_.([][\p{L}\p{N}_.+$()[\]/-]*$/u;
/** What may stand before the subject of an item: markup, or a label in bold. */
const OPENING = /^[|*\s]*$|^\*\*[^*]+\*\*:? $/;
const ASIDE = /^\([a-z][\w-]{0,40}(?:\/[\w-]{1,40}){1,6}\)/;
/** A glob in a prohibition guards whatever may come to match it. */
const FORBIDS = /\b(?:never|not)\b|n't\b/i;
const CD = /(?:^|[\s(`])(cd|git clone) +["']?([^\s;&"'`)]+)/;

/** The path within a word, and where it starts. */
function pathIn(word: string): { offset: number; written: string } {
  const offset = /^(?:--?[\w-]+=|\*\*(?![/.])|\*(?=\w.*\*\W*$)|[([](?![\w.]+[)\]]\/))*/.exec(word)?.[0].length ?? 0;
  const rest = word.slice(offset);
  let end = rest.search(/#|::|:[\dA-Za-z_]|(?<=\/)\.\.\.$|(?<=\/)\*\*(?:\/\*)?$/);
  if (end < 0) end = rest.length;
  const closers = word.startsWith("*") || /\.\w+\*\*\W?$/.test(word) ? ".:!?)]*" : ".:!?)]";
  while (end > 0 && closers.includes(rest.charAt(end - 1))) end--;
  return { offset, written: rest.slice(0, end) };
}

/** Prose uses slashes and dots for much else, so there a path needs a file's extension or a folder's last slash. */
function isShapedLikePath(path: string, form: PathMention["form"]): boolean {
  if (!SHAPE.test(path) || /\.\.\.|\/\//.test(path) || !/\p{L}/u.test(path)) return false;
  if (PRODUCT.test(path) || LOCAL_ONLY.test(path) || ABSOLUTE.test(path)) return false;
  if (KNOWN_FILE.test(path)) return path.lastIndexOf(".") !== 0;
  if (GIT_REF.test(path)) return false;
  return form === "prose" ? path.endsWith("/") : path.includes("/", 1) || /^\.[a-z][\w.-]{3}/.test(path);
}

/** Where the commands so far have led. */
interface Shell {
  readonly from?: string;
  /** They cloned another project. */
  readonly cloned?: boolean;
}

function* mentionsIn(note: Note, passage: Passage, shell: Shell): Iterable<PathMention> {
  const { text } = passage;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const isEntered = text.startsWith("cd ", index - 3) && !/\w/.test(text.charAt(index - 4));
    if (word.length > 300 || !(isEntered || MAY_BE_PATH.test(word))) continue;
    // In a table, a backslash before a bar escapes it.
    const { offset, written } = pathIn(text[index + word.length] === "|" ? word.replace(/\\$/, "") : word);
    if (!isEntered && NAMESPACE.test(written)) continue;
    const start = passage.start + index + offset;
    const end = start + written.length;
    const span = passage.shell ? undefined : spanAt(outline(note).codeSpans, start);
    const [opens, closes] = [(span?.start ?? start) - passage.start, (span?.end ?? end) - passage.start];
    const code = span ? text.slice(opens, closes).replaceAll("`", "").trim() : text;
    const form = span && code === word ? "code" : span || passage.shell ? "command" : "prose";
    const slashed = written.replaceAll("\\_", "_").replaceAll("\\", "/");
    const path = isEntered && form === "command" ? slashed.replace(/\/?$/, "/") : slashed;
    // "Billing (libs/billing)" gives a folder, and "(read/write)" does not. Only history tells them apart.
    const isAside = form === "prose" && !isShapedLikePath(path, form) && ASIDE.test(word);
    if (!isShapedLikePath(path, isAside ? "code" : form)) continue;
    // A note's title often gives the name that the note itself once had.
    if (passage.block.level === 1 && /^[^/]+\.mdc?$/.test(path)) continue;
    // A link's label is judged by its target.
    if (text[closes] === " " && note.text[passage.start + closes] === "]") continue;
    const { before, after } = passage.shell ? { before: "", after: "" } : wordsAround(passage, opens, closes);
    const standing = standingOf({ ...passage, hedged: false }, opens, closes);
    if (standing === "not-current" || LEGACY_BEFORE.test(before)) continue;
    const isIllustrative =
      standing === "hedged" ||
      shell.cloned === true ||
      (passage.shell && passage.hedged) ||
      (text.startsWith("**", end - passage.start) && path.endsWith("/") && FORBIDS.test(`${before}§${after}`)) ||
      mayBeMade(path, before, after) ||
      isMappedTo(text.slice(Math.max(0, opens - 140), opens));
    // Even among examples, the reader is not sent to a file that is made up.
    const isHedged = isAside || (passage.hedged && !/^\W*see\b/i.test(before));
    const stance = isIllustrative ? "illustrative" : isHedged ? "hedged" : "stated";
    if (form !== "command") {
      const isListed = passage.block.opensItem || passage.block.kind === "row";
      const isItem = form === "code" && isListed && opens < 80 && OPENING.test(text.slice(0, opens));
      yield { start, end, path, form: isItem ? "item" : form, stance };
      continue;
    }
    const lead = text.slice(Math.max(span ? opens : 0, index - 120), index + offset);
    const { from } = afterCommand(shell, lead);
    if (MAKES_FILES.test(code) || OUTPUT_BEFORE.test(lead) || /^[~/$]/.test(from ?? "")) continue;
    // The start of a path with a space in it, the rest of one that starts with a variable, or code that is no command.
    const isCut =
      /[`"']$/.test(lead) && (path.startsWith("/") || (text[index + word.length] === " " && !/\.\w+$/.test(path)));
    const isSource = span !== undefined && /[({]|\b(?:import|from)\b/.test(code);
    if (isCut) continue;
    const inCommand = isSource || takesSample(lead) ? "illustrative" : stance;
    yield { start, end, path, form, stance: inCommand, ...(from !== undefined && { from }) };
  }
}

function afterCommand(shell: Shell, command: string): Shell {
  const [, verb, to] = CD.exec(command) ?? [];
  if (to === undefined) return shell;
  if (verb !== "cd") return { ...shell, cloned: true };
  return { ...shell, from: to.startsWith("..") ? joinPath(shell.from ?? "", to) : to };
}

function findMentions(note: Note): PathMention[] {
  const found: PathMention[] = [];
  let block: Passage["block"] | undefined;
  let shell: Shell = {};
  for (const passage of MAY_BE_PATH.test(note.text) ? passages(note, MAY_BE_PATH) : []) {
    if (block !== passage.block) [block, shell] = [passage.block, {}];
    for (const mention of mentionsIn(note, passage, shell)) found.push(mention);
    if (passage.shell) shell = afterCommand(shell, passage.text);
  }
  return found;
}

const FORMS = ["code", "item", "command", "prose", "tree"] as const;

type Packed = readonly [start: number, length: number, form: number, stance: number, path: string, from?: string];

export const pathMentions: SummaryField<readonly PathMention[]> = packedList(
  "path-mentions",
  findMentions,
  ({ start, end, form, stance, path, from }): Packed => {
    const packed = [start, end - start, FORMS.indexOf(form), STANCES.indexOf(stance), path] as const;
    return from === undefined ? packed : [...packed, from];
  },
  ([start, length, form, stance, path, from]) => ({
    start,
    end: start + length,
    form: FORMS[form] as PathMention["form"],
    stance: STANCES[stance] as PathMention["stance"],
    path,
    ...(from !== undefined && { from }),
  }),
);
