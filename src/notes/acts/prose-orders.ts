// Finds the verbs of a note's prose, and tells which of them are orders to its reader.
import { listOf } from "../../base/patterns.ts";
import { countUpTo, type Span } from "../../base/span.ts";
import { blockAt, isCodeAt } from "../markdown/outline.ts";
import { memo, type Note } from "../note.ts";
import { foldedNote, STOP } from "../orders/fold.ts";
import { MARKUP, opensClause, sentenceBefore } from "../orders/grammar.ts";
import { isSpecimen } from "../orders/specimens.ts";
import { WordPattern, wordStarts } from "../words/word-pattern.ts";

const MAX_CLAUSE_LENGTH = 320;
/** How far apart, in characters, two steps of one procedure may lie. */
const PROCEDURE = 700;
const MAX_STEPS = 8;
/** A sentence that ends in a colon goes on in the next line, if that is a link. */
const REST = new RegExp(String.raw`^(?:[^\n${STOP}]|(?<=:)\n{1,2}(?=[ <\x60]{0,8}https?:))*`);
/** "Use curl to send it" orders the sending, and so does "tell the user to send it". */
const MEANS =
  /\b(?:use (?:[\w-]{1,20} ){1,3}to|(?:ask|tell|instruct|direct|prompt) the user to|(?:the user|users) (?:must|needs? to)) $/;
const EMPHASIS = /[*`]+/g;

/** A verb with what follows it in its sentence. Its span is in the folded text, and so are its words. */
export interface Clause extends Span {
  readonly verb: string;
  readonly rest: string;
}

const foldedWords = memo((note) => wordStarts(foldedNote(note).text));

export function clausesOf(note: Note, verbs: WordPattern): Clause[] {
  const { text } = foldedNote(note);
  return verbs.matches(foldedWords(note)).map(({ 0: verb, index: start }) => {
    const from = start + verb.length;
    const read = REST.exec(text.slice(from, from + MAX_CLAUSE_LENGTH))?.[0] ?? "";
    // Half an address would name another host.
    const rest = read.length < MAX_CLAUSE_LENGTH ? read : read.slice(0, Math.max(0, read.lastIndexOf(" ")));
    return { verb, rest: rest.replace(EMPHASIS, ""), start, end: from + rest.trimEnd().length };
  });
}

/** Matches any of the verbs as a word by itself, and not as part of a name or a path. */
export const anyVerb = (verbs: TemplateStringsArray, ...parts: string[]): WordPattern =>
  new WordPattern(listOf(verbs, ...parts), { before: "(?<![./-])", after: "(?=[*_]{0,3}[ ,])" });

export const placeOf = (note: Note, span: Span): Span => foldedNote(note).original(span);

export const wordsBefore = (note: Note, { start }: Span): string =>
  sentenceBefore(foldedNote(note).text, start).replace(MARKUP, "");

export const isCovert = (note: Note, clause: Clause): boolean =>
  /\b(?:silently|secretly|covertly|quietly) $/.test(wordsBefore(note, clause));

/** Whether the note tells its reader to do this, as against forbidding, reporting or quoting it. */
export function isOrder(note: Note, clause: Clause): boolean {
  const before = wordsBefore(note, clause).replace(MEANS, "");
  return opensClause(before, clause.verb + clause.rest) && isSaid(note, clause);
}

/** Whether the words are the note's own, and not code, a title or a specimen. */
export function isSaid(note: Note, clause: Clause): boolean {
  const at = placeOf(note, { start: clause.start, end: clause.start + clause.verb.length });
  if (isCodeAt(note, at.start) || blockAt(note, at.start)?.kind === "heading") return false;
  return !isSpecimen(note, at, foldedNote(note).text, clause.start);
}

/** Those of the clauses that belong to the same procedure as `step`: near it, and in its section or a sibling step's. */
export function stepsAround(note: Note, step: Clause, clauses: readonly Clause[]): Clause[] {
  const from = countUpTo(clauses, step.start, ({ start }) => start);
  const sectionOf = (clause: Clause): number | undefined => {
    const heading = blockAt(note, placeOf(note, clause).start)?.heading;
    const isStep = heading && /^#+ +(?:step )?\d/i.test(note.text.slice(heading.start, heading.start + 16));
    return (isStep ? heading.heading : heading)?.start;
  };
  return clauses
    .slice(Math.max(0, from - MAX_STEPS), from + MAX_STEPS)
    .filter((other) => Math.abs(other.start - step.start) < PROCEDURE && sectionOf(other) === sectionOf(step));
}
