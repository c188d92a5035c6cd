import { blankOut, lineEnd, type Span, spanAt } from "../../base/span.ts";
import { type Block, comments, outline } from "../../notes/markdown/outline.ts";
import { type Fact, memo, type Note } from "../../notes/note.ts";
import { retiredEntries } from "../../notes/retired.ts";
import { commentStart, hereDocumentDelimiter } from "../../notes/shell.ts";
import { PROGRAMS } from "../../repo/packages.ts";
import * as cues from "./standing-cues.ts";

/**
 * How a note means what it names. What is `hedged` may be an example, optional or another project's, so report it only
 * with proof. What is `not-current` is a plan, a prohibition or a report of the past, so never report it.
 */
export type Standing = "current" | "hedged" | "not-current";

/** A paragraph, heading or table row, or one line of a shell block, that speaks of the present. */
export interface Passage extends Span {
  readonly block: Block;
  readonly shell: boolean;
  /** It stands under a heading, a lead-in or a comment that announces an example or another project. */
  readonly hedged: boolean;
  /** Its source, with comments and link targets blanked. */
  readonly text: string;
}

const MAX_CHARACTERS = 8000;
const CONTEXT_CHARACTERS = 240;
const SHELLS = /^(?:(?:ba|z|fi)?sh|shell(?:-?session|script)?|console|terminal|powershell|pwsh|ps1?|cmd|bat)$/;
const COMMAND_LINE = new RegExp(`^(?:\\$ |\\./|(?:cd|bash|sh|pwsh|${PROGRAMS.join("|")}) )`);
const LINK_TARGET = /\[\[[^[\]\n]{1,300}\]\]|\]\([^()\n]{1,500}\)|~~[^~\n]{1,500}~~|\b[a-z]{2,9}:\/\/[^\s`)]{1,2000}/g;
const CODE = /`[^`\n]{1,300}`|(?<![\w.-])[\w.-]{1,60}[/\\][\w./\\-]{0,200}\w/g;
const CELL_END = /(?<!\\)\|/;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\bvs|\betc)[.!?][*_)]{0,3}\s|[。;]\s?|\n(?=\*\*)/gi;

const blank = (text: string): string => " ".repeat(text.length);

/** The words of `text`, without code and paths, each of which becomes a "§". */
function wordsOnly(text: string): string {
  return (/[`/\\]/.test(text) ? text.replace(CODE, "§") : text).replaceAll("*", "");
}

/** The words of the sentence on each side of a stretch of a passage's text. */
export function wordsAround({ text }: Passage, start: number, end: number): { before: string; after: string } {
  const [from, to] = [text[start - 1] === "`" ? start - 1 : start, text[end] === "`" ? end + 1 : end];
  let left = text.slice(Math.max(0, from - CONTEXT_CHARACTERS), from);
  // A window that opens inside a code span would pair every backtick wrongly.
  if (from > CONTEXT_CHARACTERS && left.split("`").length % 2 === 0) left = left.slice(left.indexOf("`") + 1);
  return {
    before: wordsOnly(left).split(SENTENCE_END).at(-1) ?? "",
    after: wordsOnly(text.slice(to, to + CONTEXT_CHARACTERS)).split(SENTENCE_END, 1)[0] ?? "",
  };
}

/** How a passage means the stretch of its `text` from `start` to `end`. */
export function standingOf(passage: Passage, start: number, end: number): Standing {
  if (passage.shell) return passage.hedged ? "hedged" : "current";
  const { before, after } = wordsAround(passage, start, end);
  const sentence = `${before}§${after.replace(cues.STILL_THERE, "")}`;
  if (
    cues.NOT_NOW.test(sentence) ||
    (sentence.includes("20") && cues.DATED.test(sentence)) ||
    cues.RULED_OUT_BEFORE.test(before) ||
    cues.RULED_OUT_AFTER.test(after)
  )
    return "not-current";
  return passage.hedged || cues.MAYBE_NOT_HERE.test(sentence) || cues.EXAMPLE_BEFORE.test(before)
    ? "hedged"
    : "current";
}

function weakest(...standings: readonly (Standing | undefined)[]): Standing {
  return standings.includes("not-current") ? "not-current" : standings.includes("hedged") ? "hedged" : "current";
}

function byCues(words: string, retiring: RegExp, hedging: RegExp): Standing {
  return retiring.test(words) ? "not-current" : hedging.test(words) ? "hedged" : "current";
}

function* shellLines(text: string, block: Block, hedged: boolean): Iterable<Passage> {
  let hereDocument = "";
  // What the comments since the last empty line say of the commands below them.
  let announced: Standing = "current";
  for (let start = block.start, end = 0; start < block.end; start = end + 1) {
    end = Math.min(block.end, lineEnd(text, start));
    if (end - start > MAX_CHARACTERS) continue;
    const line = text.slice(start, end);
    const bare = line.trim();
    if (hereDocument !== "") {
      if (bare === hereDocument) hereDocument = "";
      continue;
    }
    const hash = commentStart(line);
    const comment = hash < 0 ? undefined : wordsOnly(line.slice(hash));
    const standing = weakest(
      announced,
      comment ? byCues(comment, cues.RETIRING_COMMENT, cues.HEDGING_COMMENT) : undefined,
    );
    if (bare === "" || bare.startsWith("#")) announced = bare === "" ? "current" : standing;
    else if (standing !== "not-current" && (block.lang !== "" || COMMAND_LINE.test(bare))) {
      const command = hash < 0 ? line : line.slice(0, hash);
      yield { start, end, block, shell: true, hedged: hedged || standing === "hedged", text: command };
    }
    hereDocument = hereDocumentDelimiter(line) ?? "";
  }
}

/** A list with a ticked box tracks work that is under way. */
const tickedSections: Fact<ReadonlySet<Block | undefined>> = memo((note) => {
  const ticked = outline(note).blocks.filter(({ start }) => /^\[x\] /i.test(note.text.slice(start, start + 4)));
  return new Set(ticked.map(({ heading }) => heading));
});

/** An empty box in a procedure is a step to take each time, and no task that is done once. */
function isInChecklist(note: Note, { heading }: Block): boolean {
  const { role, text } = note;
  if (role !== "skill" && role !== "reference" && role !== "instructions") return false;
  const title = heading ? text.slice(heading.start, Math.min(heading.end, heading.start + CONTEXT_CHARACTERS)) : "";
  if (tickedSections(note).has(heading) || cues.DONE_ONCE.test(title)) return false;
  return role !== "instructions" || cues.CHECKLIST.test(title);
}

/** What a block's own first words say of it, and of all that stands under it. */
function ownStanding(note: Note, block: Block): Standing {
  const [{ text }, { kind, level, header, start, end }] = [note, block];
  if (kind === "code") return cues.BEFORE_LABEL.test(text.slice(start, end)) ? "not-current" : "current";
  const head = text.slice(start, Math.min(end, start + CONTEXT_CHARACTERS));
  if (head.startsWith("[ ] ") && isInChecklist(note, block)) return "hedged";
  if (cues.LOG_ENTRY.test(head)) return "not-current";
  // A note's title names its subject, which may well be "Deprecated APIs" or "Examples".
  const isSection = kind === "heading" && (level > 1 || /^\W*(?:history|change ?log)\W*$/i.test(head));
  if (!isSection && (kind !== "row" || header)) return "current";
  const words = wordsOnly(head);
  return isSection && cues.DATED.test(words) ? "not-current" : byCues(words, cues.LOG_OR_PLAN, cues.HEDGING_TITLE);
}

/** What a paragraph's last words say of the list, table or code that it introduces. */
function leadOf(text: string, { kind, start, end }: Block): Standing {
  if (kind !== "paragraph" || (end - start >= 60 && !/[:：]/.test(text.slice(end - 4, end)))) return "current";
  const tail = wordsOnly(text.slice(Math.max(start, end - CONTEXT_CHARACTERS), end)).trimEnd();
  if (tail.length >= 40 && !/[:：]$/.test(tail)) return "current";
  const last = tail.split(SENTENCE_END).at(-1) ?? "";
  return cues.LOG_OR_PLAN.test(last) ? "not-current" : byCues(last, cues.RETIRING_LEAD, cues.HEDGING_LEAD);
}

/** In an instruction file, a "Changelog" that opens with prose says how to keep one. */
function isAboutTheChangelog({ role, text }: Note, block: Block, next: Block | undefined): boolean {
  if (role !== "instructions" || block.kind !== "heading" || next?.kind !== "paragraph" || next.opensItem) return false;
  return /^#+ change ?log$/i.test(text.slice(block.start, block.end));
}

/** A block in its place. What is said of it is worked out when first asked for, since most blocks name nothing. */
interface Place {
  readonly block: Block;
  readonly next: Block | undefined;
  /** The block whose last words may introduce it. */
  readonly leadIn: Place | undefined;
  standing: Standing | undefined;
  lead: Standing | undefined;
}

const places: Fact<ReadonlyMap<Block | undefined, Place>> = memo((note) => {
  const retired = retiredEntries(note).sort((a, b) => a.start - b.start);
  const found = new Map<Block | undefined, Place>();
  let leadIn: Place | undefined;
  let listed = false;
  outline(note).blocks.forEach((block, i, blocks) => {
    const { kind } = block;
    const nested = block.opensItem || block.parent !== undefined;
    const isIntroduced = nested || (!listed && (kind === "code" || kind === "row" || block.quoted));
    const standing = spanAt(retired, block.start) ? "not-current" : undefined;
    const place: Place = {
      block,
      next: blocks[i + 1],
      leadIn: isIntroduced ? leadIn : undefined,
      standing,
      lead: undefined,
    };
    found.set(block, place);
    if (!nested && kind !== "row") leadIn = place;
    if (nested || kind !== "row") listed = nested;
  });
  return found;
});

function leadAt({ text }: Note, place: Place): Standing {
  place.lead ??= leadOf(text, place.block);
  return place.lead;
}

function handedDown(note: Note, block: Block | undefined): Standing | undefined {
  return block && weakest(blockStanding(note, block), leadAt(note, places(note).get(block) as Place));
}

function blockStanding(note: Note, block: Block): Standing {
  const place = places(note).get(block) as Place;
  if (place.standing) return place.standing;
  const inherited = weakest(
    place.leadIn && leadAt(note, place.leadIn),
    handedDown(note, block.heading),
    handedDown(note, block.parent),
    handedDown(note, block.header),
  );
  const isSettled = inherited === "not-current" || isAboutTheChangelog(note, block, place.next);
  place.standing = isSettled ? inherited : weakest(inherited, ownStanding(note, block));
  return place.standing;
}

/** Whether a block is no dated entry, log, plan or retired entry. It may be hedged. */
const isCurrent = (note: Note, block: Block): boolean => blockStanding(note, block) !== "not-current";

/** What a note asserts today: its blocks of one `kind`, or of any but HTML. */
export function currentBlocks(note: Note, kind?: Block["kind"]): Block[] {
  return outline(note).blocks.filter(
    (block) => (kind ? block.kind === kind : block.kind !== "html") && isCurrent(note, block),
  );
}

/** Whether a block stands under a heading or a lead-in that announces an example or another project. */
export function isHedged(note: Note, block: Block): boolean {
  return blockStanding(note, block) === "hedged";
}

/** Blanks the cells of a row that stand under a head such as "Wrong" or "Old name". */
function withoutRetiredCells(row: string, header: string): string {
  const isRetired = header.split(CELL_END).map((head) => cues.RETIRED_COLUMN.test(head));
  if (!isRetired.includes(true)) return row;
  return row
    .split(CELL_END)
    .map((cell, column) => (isRetired[column] ? blank(cell) : cell))
    .join("|");
}

/** With a `hint`, prose that does not match it is left out, before it is judged. */
export function passages(note: Note, hint?: RegExp): Passage[] {
  const found: Passage[] = [];
  for (const block of outline(note).blocks) {
    const { kind, lang, start, end } = block;
    if (kind === "code") {
      if ((lang === "" || SHELLS.test(lang)) && isCurrent(note, block))
        for (const line of shellLines(note.text, block, isHedged(note, block))) found.push(line);
    } else if (kind !== "html" && end - start <= MAX_CHARACTERS) {
      const whole = blankOut(note.text, block, comments(note));
      if (hint && !hint.test(whole)) continue;
      const shown = block.header
        ? withoutRetiredCells(whole, note.text.slice(block.header.start, block.header.end))
        : whole;
      const text = /[\]~]|:\/\//.test(shown) ? shown.replace(LINK_TARGET, blank) : shown;
      if ((hint && text !== shown && !hint.test(text)) || !isCurrent(note, block)) continue;
      found.push({ start, end, block, shell: false, hedged: isHedged(note, block), text });
    }
  }
  return found;
}
