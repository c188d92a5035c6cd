import { deletion } from "../../../base/edits.ts";
import { anyWord, matcher } from "../../../base/patterns.ts";
import { countUpTo, mergeSpans, type Span, spanOfMatch } from "../../../base/span.ts";
import { fences } from "../../../notes/frontmatter/fences.ts";
import { type Block, blockAt, headingText, outline } from "../../../notes/markdown/outline.ts";
import type { Note, Role } from "../../../notes/note.ts";
import { memo } from "../../../notes/note.ts";
import { hasMoment } from "../../../notes/words/moments.ts";
import { terms, wordSet, wordsOf } from "../../../notes/words/terms.ts";
import { inPlace, type Repairer } from "../../support/repair.ts";
import { repeats } from "./repeats.ts";

const LOG_WORDS = wordSet(`
  journal journals diary diaries ledger history record records entry entries event events session sessions transcript
  timeline tracker tracking tally activity minutes daily weekly monthly day week date today yesterday morning evening
  night monday tuesday wednesday thursday friday saturday sunday`);
const LOG_WORD = /^log(?:book)?s?$|(?:work|change|dev|food|med|day)logs?$/;
/** When the note itself was written says nothing of what it holds. */
const OWN_DATE = /^\s*(?:created|updated|modified|last[_-]?\w+)\w*:.*/gim;
const RULE_OR_STATE = /\b(?:always|never|must|should|do not|don['’]t|is|are|needs?|prefers?|uses?)\b/i;
const ENTRY = /^[-*+] \[(?:\[|[^\]\n]*\]\()/;
const EVENT = matcher(
  /\d/,
  anyWord`\w+[^\We]ed, was, were, had, did, done, took, taken, gave, given, got, ate, drank, fed, paid, sent, bought,
    sold, spent, ran, went, made, met, now, again, another, today`,
);

/** Whether a note is a dated record, or anything in its path, fields or headings suggests a log, or it holds a date. */
function mayBeLog(note: Note, role: Role): boolean {
  if (role !== "note" && role !== "index" && role !== "instructions") return true;
  const { bodyStart } = fences(note);
  const headings = outline(note).blocks.flatMap((block) => (block.kind === "heading" ? headingText(note, block) : []));
  const labels = [note.path, note.text.slice(0, bodyStart).replace(OWN_DATE, ""), ...headings].join("\n");
  const namesLog = terms(labels.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")).some(
    (word) => LOG_WORDS.has(word) || LOG_WORD.test(word) || /^(?:19|20)\d\d(?:\d\d){0,2}$/.test(word),
  );
  return namesLog || hasMoment(labels) || hasMoment(note.text.slice(bodyStart));
}

/** Whether a passage gives a rule or a state, which says no more for being said again. An event or an amount does. */
function isStanding(passage: string, role: Role): boolean {
  if (EVENT.test(passage)) return false;
  return role === "instructions" || (role === "index" && ENTRY.test(passage)) || RULE_OR_STATE.test(passage);
}

/** A line of the body that is neither blank nor a rule. A block that cannot be cut, such as code, is one line. */
interface Line extends Span {
  readonly text: string;
  readonly block: Block | undefined;
}

/** The lines from `start`, up to but not including `end`. */
type Run = Span;

const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/;
const BULLET = /^[-*+] /;
const STEP = /^[\s>]*\d+[.)] /;
const LEADS_ON = /[:：][\s*_]*$/;
/** The longest repeated stretch that is looked for, in lines. */
const LONGEST = 500;

const linesOf = memo((note): Line[] => {
  const { bodyStart } = fences(note);
  const lines: Line[] = [];
  for (const match of note.text.slice(bodyStart).matchAll(/[^\n]+/g)) {
    const [text] = match;
    const span = spanOfMatch(match, bodyStart);
    const block = blockAt(note, span.start + text.trimEnd().length - 1);
    const last = lines.at(-1);
    if (text.trim() === "" || (!block && RULE.test(text))) continue;
    if (block && block === last?.block && block.kind !== "paragraph")
      lines[lines.length - 1] = { ...last, end: span.end, text: note.text.slice(last.start, span.end) };
    else lines.push({ ...span, text, block });
  }
  return lines;
});

function areEqual(lines: readonly Line[], first: number, second: number, length: number): boolean {
  for (let i = 0; i < length; i++)
    if (!lines[second + i] || lines[first + i]?.text !== lines[second + i]?.text) return false;
  return true;
}

/** Whether lines say all that they say in one copy, and leave what follows under the same heading or item. */
function isSelfContained(run: readonly Line[]): boolean {
  const [first] = run;
  // Steps may be the same and each count.
  if (!first?.block || STEP.test(first.text)) return false;
  const { level, kind } = first.block;
  const indent = first.text.search(/\S/);
  const isBelowFirst = ({ block, text }: Line): boolean =>
    block?.kind === "heading" ? level > 0 && block.level >= level : text.search(/\S/) >= indent;
  return (
    (kind === "heading" || kind === "paragraph") && run.every(isBelowFirst) && !LEADS_ON.test(run.at(-1)?.text ?? "")
  );
}

/** The copies that follow straight on a stretch that holds the line `at`, and that starts no earlier than `floor`. */
function copiesInARow(lines: readonly Line[], at: number, floor: number): Run | undefined {
  for (let period = 1; period <= LONGEST && at + period < lines.length; period++) {
    let back = 0;
    while (back < period && at - back >= floor && areEqual(lines, at - back, at - back + period, 1)) back++;
    for (let start = at - back + 1; start <= at; start++) {
      let end = start + period;
      while (areEqual(lines, start, end, period)) end += period;
      if (end === start + period) break;
      const [head, next] = [lines[start]?.block, lines[start + period]?.block];
      const takesWholeBlocks =
        head === next || (head !== lines[start - 1]?.block && lines[end - 1]?.block !== lines[end]?.block);
      if (takesWholeBlocks && isSelfContained(lines.slice(start, start + period)))
        return { start: start + period, end };
    }
  }
  return undefined;
}

function subjects(lines: readonly Line[]): Set<string> {
  return new Set(lines.flatMap(({ text }) => wordsOf(text).flatMap(({ isFiller, stem }) => (isFiller ? [] : stem))));
}

/** Whether a bullet only says again what an earlier one of the same plain list said, with nothing on it in between. */
function restates(lines: readonly Line[], earlier: number, later: number): boolean {
  const list = lines.slice(earlier, later + 1);
  const after = lines[later + 1]?.block;
  const isPlain = ({ text }: Line): boolean => BULLET.test(text) && !LEADS_ON.test(text);
  const hasMore = after !== undefined && [after, after.parent].includes(lines[later]?.block);
  if (hasMore || !areEqual(lines, earlier, later, 1) || !list.every(isPlain)) return false;
  const own = subjects(list.slice(0, 1));
  return ![...subjects(list.filter(({ text }) => text !== list[0]?.text))].some((word) => own.has(word));
}

/** Removes the exact copies of a passage that add nothing, and keeps the first. */
export const dropCopies: Repairer = inPlace(["repeated_block"], (note, offset, { vault }) => {
  const { role } = vault.member(note);
  // In a log, three equal entries are three events, and a repair would lose two.
  if (mayBeLog(note, role)) return undefined;
  const lines = linesOf(note);
  const places = repeats(note).find(([first]) => first?.start === offset) ?? [];
  const indexes = places.map((place) => countUpTo(lines, place.start, ({ start }) => start) - 1);
  const runs: Run[] = [];
  for (const [i, at] of indexes.entries()) {
    const floor = runs.at(-1)?.end ?? 0;
    if (at < floor) continue;
    const earlier = indexes[i - 1];
    const isAgain = earlier !== undefined && restates(lines, earlier, at);
    const run = isAgain ? { start: at, end: at + 1 } : copiesInARow(lines, at, floor);
    if (run && isStanding(note.text.slice(lines[run.start]?.start, lines[run.end - 1]?.end), role)) runs.push(run);
  }
  // From the end of the line before, so that the gap before a copy goes with it and the file ends as it did.
  const spans = runs.map(({ start, end }) => ({ start: lines[start - 1]?.end ?? 0, end: lines[end - 1]?.end ?? 0 }));
  return { edits: mergeSpans(spans).map(deletion) };
});
