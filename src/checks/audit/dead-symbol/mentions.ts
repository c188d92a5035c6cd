import { anyOf, anyWord, matcher } from "../../../base/patterns.ts";
import { type Span, spanAt } from "../../../base/span.ts";
import { type Block, outline } from "../../../notes/markdown/outline.ts";
import { type Fact, memo, type Note, type SummaryField } from "../../../notes/note.ts";
import { packedList } from "../../../notes/packed.ts";
import { currentBlocks, type Passage, passages, type Standing, standingOf } from "../../support/passages.ts";
import { rememberOf } from "../../support/remember.ts";
import { NOT_NOW } from "../../support/standing-cues.ts";
import { isCode, languageOf } from "./code-files.ts";

/** A word that may be a name in the code: an identifier, a `--flag`, or a module with its dots. */
export interface Mention extends Span {
  readonly name: string;
}

const MAX_REPEATS = 5;
const MAX_LENGTH = 80;
/** A flag, or identifiers with what joins them. Neither is part of a path, a longer word, a template or a wildcard. */
const WORD = /(?<![\w/\\.}>-])(?:--[a-z][a-z\d-]*|[A-Za-z_]\w*(?:(?:\.|::|#|->)[A-Za-z_]\w*)*)/g;
const GOES_ON = /^(?:[\\{]|[/-]\S|\*[^*]|\.\.\.|…)/;
const HINT = /[`_|]|--|[a-z][A-Z]/;
const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/;
const MODULE = /^[a-z_][a-z\d_]*(?:\.[a-z_][a-z\d_]*)+/;
const DATA_FILE = /\.(?:json[c5]?|ya?ml|toml|txt|html?|xml|css|ini|cfg|conf|sql|ps1|\w{0,2}proj|com|org|io|dev|ai)$/;
const PLACED_IN = /^(?:\([^()`]{0,80}\))?`(?: \w{1,12})?? (?:in |from |\()`([\w./-]{3,200})(?::\d+)?`/;
const VALUE = /((?:`"?|\| )(?:[a-z-]{1,30}\/)?)([a-z][a-z\d]{0,20}(?:-[a-z\d]{1,20}){1,5})(?="?`| {1,60}\|)/g;
/** Beside these words, a value only shows how such values are spelled. */
const SHOWS_FORM = /\bslugs?\b|\b(?:pattern|format)\)/i;
const MAX_DIAGRAM = 30_000;
const DRAWN_ENTRY = /^([ │├└─|]{0,60}[\w./-]{1,80}(?:\.[a-z]{1,5}|\/)(?: {2}| [#←—-]))(.{1,200})/gm;
const REMARKED = /(?<![\w/.-])[A-Za-z_]\w{4,79}(?![\w/*{-]|\.\w)/g;
const MAX_SAMPLE = 8000;
const SOURCE_FENCE =
  /^(?:[jt]sx?|(?:java|type)script|py(?:thon)?|go|rust|java|kotlin|c(?:s|sharp|pp)?|ruby|php|swift|dart)$/;
const CALLED =
  /(?<![\w-])(?<!(?:def|function|func|fn|fun|class) |func \([^()\n]{1,80}\) |(?:private|public|protected) [\w<>]{1,40} )[A-Za-z_]\w{4,79}(?=\()/g;
const SAMPLE_TEST = /\b(?:it|test)\(["'`]|@Test\b|\bdef test_|\bfunc Test|#\[test\]/;
/** Any sample may make up a `fetchData`. */
const THREE_WORDS = /[a-z\d][A-Z_]\w*[a-z\d][A-Z_]/;
const COUNTEREXAMPLE = matcher(/❌/, `(?://|#).{0,12}${anyWord`bad, wrong, before, old, avoid, never, don't, was`}`);
/** A write-up of a bug tells how the code was. */
const INCIDENT = matcher(
  String.raw`^\W{0,4}${anyOf`symptoms?, (?:root )?cause, bug, problem, issue, fix, solution`}\W{0,3}:`,
);
const MOMENT =
  /(?<!(?:[uU]pdated|[mM]odified)\W{1,5})20\d\d-\d\d-\d\d|\b(?=\d{0,11}[a-f])(?=[a-f]{0,11}\d)[\da-f]{7,12}\b|\.[a-z]{1,4}:\d+/;

const passagesWithNames: Fact<readonly Passage[]> = memo((note) => passages(note, HINT));

function* mentionsIn(note: Note, { text, start: base, shell }: Passage): Iterable<Mention> {
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const end = index + word.length;
    const isPlain = text[index - 1] !== "`" && text[end] !== "(" && word[0] !== "-" && !word.includes(".");
    if (word.length < 5 || word.length > 2 * MAX_LENGTH || (isPlain && !COMPOUND.test(word))) continue;
    if (GOES_ON.test(text.slice(end, end + 3)) || /[-_]$/.test(word)) continue;
    // A variable that a command expands belongs to the shell.
    if (shell && text[index - 1] === "$") continue;
    // A marker in a comment lives in Markdown, which is not searched.
    if (text.endsWith("<!-- ", index)) continue;
    if (word.includes(".") && (languageOf(word) || !isCode(word) || DATA_FILE.test(word))) continue;
    const at = (name: string, offset: number): Mention => {
      const start = base + index + offset;
      return { name, start, end: start + name.length };
    };
    const inCode = shell || spanAt(outline(note).codeSpans, base + index) !== undefined;
    if (word[0] === "-") {
      if (inCode) yield at(word, 0);
      continue;
    }
    const module = inCode ? MODULE.exec(word)?.[0] : undefined;
    if (module && !/\w/.test(word.charAt(module.length))) yield at(module, 0);
    const isAlone = text[index - 1] === "`" && (text[end] === "(" || (text[end] === "`" && /^[A-Z]/.test(word)));
    // A host names a server's tool as mcp__server__tool.
    const server = /^mcp__\w+__/.exec(word)?.[0].length ?? 0;
    for (const { 0: name, index: offset } of word.slice(server).matchAll(/\w+/g)) {
      const isDistinctive = COMPOUND.test(name) || isAlone;
      if (isDistinctive && name.length >= 5 && name.length <= MAX_LENGTH) yield at(name, server + offset);
    }
  }
}

/** What a sample of code calls or constructs. A sample that shows what not to do is left out. */
function* mentionsInSample({ text }: Note, { start, end, lang }: Block): Iterable<Mention> {
  const code = end - start <= MAX_SAMPLE && SOURCE_FENCE.test(lang) ? text.slice(start, end) : "";
  if (COUNTEREXAMPLE.test(code)) return;
  for (const { 0: name, index } of code.matchAll(CALLED))
    if (THREE_WORDS.test(name)) yield { name, start: start + index, end: start + index + name.length };
}

/** A value with hyphens, such as a model or a mode, that is a whole code span or a whole cell. */
function* valuesIn({ text, start: base, shell }: Passage): Iterable<Mention> {
  if (shell || SHOWS_FORM.test(text)) return;
  for (const { 1: lead = "", 2: name = "", index } of text.matchAll(VALUE))
    yield { name, start: base + index + lead.length, end: base + index + lead.length + name.length };
}

/** The names in the remarks of a tree diagram. */
function* mentionsInDiagram({ text }: Note, { kind, start, end }: Block): Iterable<Mention> {
  if (kind !== "code" || end - start > MAX_DIAGRAM) return;
  for (const { 1: entry = "", 2: remark = "", index } of text.slice(start, end).matchAll(DRAWN_ENTRY)) {
    if (NOT_NOW.test(remark)) continue;
    for (const { 0: name, index: offset } of remark.matchAll(REMARKED)) {
      const at = start + index + entry.length + offset;
      if (COMPOUND.test(name)) yield { name, start: at, end: at + name.length };
    }
  }
}

function findMentions(note: Note): Mention[] {
  const counts = new Map<string, number>();
  const inProse = passagesWithNames(note).flatMap((passage) => [...mentionsIn(note, passage), ...valuesIn(passage)]);
  const inSamples = currentBlocks(note, "code").flatMap((block) => [
    ...(block.lang ? mentionsInSample(note, block) : []),
    ...mentionsInDiagram(note, block),
  ]);
  return [...inProse, ...inSamples].filter(({ name }) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return (counts.get(name) as number) <= MAX_REPEATS;
  });
}

export const nameMentions: SummaryField<readonly Mention[]> = packedList(
  "name-mentions",
  findMentions,
  ({ start, name }) => [start, name] as const,
  ([start, name]) => ({ start, end: start + name.length, name }),
);

/** How the sentence means a name. This opens the note, so it is asked only about a name that is about to be reported. */
export function standingAt(note: Note, mention: Span): Standing {
  return rememberOf([note], `standing ${mention.start} ${mention.end}`, () => readStanding(note, mention));
}

function readStanding(note: Note, mention: Span): Standing {
  const passage = spanAt(passagesWithNames(note), mention.start);
  if (!passage) return "hedged";
  if (INCIDENT.test(passage.text)) return "not-current";
  const { start, end } = spanAt(outline(note).codeSpans, mention.start) ?? mention;
  return standingOf(passage, start - passage.start, end - passage.start);
}

/** Whether a note tells of work at some time, as one does that cites a day, a commit or a line of a file. */
export const isNarrative: Fact<boolean> = memo((note) => note.role === "note" && MOMENT.test(note.text));

/** Whether a name is in prose, and not in a sample of code, a command or a diagram. */
export function isInProse(note: Note, { start }: Span): boolean {
  return rememberOf([note], `prose ${start}`, () => spanAt(passagesWithNames(note), start)?.shell === false);
}

/** A sample of a test shows how tests are written, whatever it happens to test. */
export function isInSampleTest(note: Note, { start }: Span): boolean {
  const block = spanAt(outline(note).blocks, start);
  return block?.kind === "code" && SAMPLE_TEST.test(note.text.slice(block.start, block.end));
}

export const lineUpTo = (text: string, at: number): string =>
  text
    .slice(Math.max(0, at - 400), at)
    .split("\n")
    .at(-1) ?? "";

/** Whether a name opens an item of a list or a row of a table. */
export function isListed({ text }: Note, { start }: Span): boolean {
  return /^ {0,12}(?:[-*+|]|\d{1,3}\.) \*{0,2}`$/.test(lineUpTo(text, start));
}

/** Whether a name is in a diagram's remark on a file, which says what that file holds. */
export function isDrawn({ text }: Note, { end }: Span): boolean {
  return lineUpTo(text, end).search(DRAWN_ENTRY) === 0;
}

/** The file that the sentence puts a name in, as in "`quote()` in `src/fares.ts`". */
export function placedIn({ text }: Note, { end }: Span): string | undefined {
  return PLACED_IN.exec(text.slice(end, end + 320))?.[1];
}
