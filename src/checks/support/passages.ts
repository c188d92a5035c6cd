import { anyOf, anyWord, matcher } from "../../base/patterns.ts";
import { blankOut, lineEnd, type Span, spanAt } from "../../base/span.ts";
import { type Block, comments, outline } from "../../notes/markdown/outline.ts";
import { type Fact, memo, type Note } from "../../notes/note.ts";
import { retiredEntries } from "../../notes/retired.ts";
import { commentStart, hereDocumentDelimiter } from "../../notes/shell.ts";
import { PROGRAMS } from "../../repo/packages.ts";

/** A paragraph, heading or table row, or one line of a shell block, that speaks of the present. */
export interface Passage extends Span {
  readonly block: Block;
  readonly shell: boolean;
  /** Its source, with comments and link targets blanked. */
  readonly text: string;
}

const MAX_CHARACTERS = 8000;
const CONTEXT_CHARACTERS = 240;
const SHELLS = /^(?:(?:ba|z|fi)?sh|shell(?:-?session|script)?|console|terminal|powershell|pwsh|ps1?|cmd|bat)$/;
const COMMAND_LINE = new RegExp(`^(?:\\$ |\\./|(?:cd|bash|sh|pwsh|${PROGRAMS.join("|")}) )`);
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
const DATE = `(?:20\\d\\d[-/.]\\d\\d?\\b|\\d\\d?[./]\\d\\d?[./]20\\d\\d|(?:\\d\\d? )?${MONTH} (?:\\d\\d?,? )?20\\d\\d)`;
const DATED = new RegExp(`^[^\\p{L}\\p{N}]{0,12}(?:(?:on|in|session|update|updated)\\W{1,4})?${DATE}`, "iu");
const ANECDOTE = /^\W{0,4}(?:evidence|history|incident|before)\W{0,3}:/i;
const GONE = anyOf`deleted, removed, deprecated, obsolete`;
const FORMER = anyOf`no longer, formerly, previously`;
const WRONG = anyOf`wrong, bad, incorrect, avoid`;
const OTHER = anyOf`other, another, separate, sibling, upstream, external, their`;
const ONLY_BEFORE = /^\W{0,4}before\W{0,4}$/;
const TITLE_END = String.raw`\W{0,3}(?:$|\()`;
/** How the heading of a log, an archive or a plan starts. */
const PAST_OR_FUTURE_TITLE = anyOf`(?:\w{1,12} )?(?:history|change ?log)${TITLE_END}, (?:before|completed|done)${TITLE_END},
  ${anyOf`session, work, progress, decision, activity`} log, release notes,
  ${anyOf`historical, previous(?:ly)?, old, former, archived?, evidence`}\b,
  ${anyOf`future, planned, proposed, proposal, roadmap, backlog, ideas, to ?dos?, next steps, what's left`}\b`;
const PAST_OR_FUTURE_SECTION = matcher(
  String.raw`^\W{0,12}(?:[\d.]{1,8} )?${PAST_OR_FUTURE_TITLE}`,
  anyWord`${GONE}, superseded, retired, to (?:create|delete|remove|add), new files, anti-?patterns?, examples?, planned,
    proposed, naming, namespacing`,
);
/** In a line that introduces a list or a block, these say that what follows is not here now. */
const LEADS_ELSEWHERE = matcher(
  anyWord`${GONE}, delete, remove, ${FORMER}, ${WRONG}, planned, proposed, future, to ?do, create, will, would, generates?,
    outputs?, produces, examples?, e\.g, for instance, such as, evidence, ${OTHER} (?:\w{1,20} )?(?:repo|repository|project)`,
  ONLY_BEFORE,
);
/** In a shell comment, these say that the commands beside it or below it are not to be run. */
const EXCUSING_COMMENT = matcher(
  anyWord`${GONE}, ${FORMER}, ${WRONG}, old, planned, future, todo, example, e\.g, never, don't, do not, instead of`,
  ONLY_BEFORE,
  "❌",
);
const PAST = anyOf`${GONE}, ${FORMER}, dropped, gone, retired, superseded, archived, originally,
  used to (?:be|live|have|run|use)`;
const EXISTS = anyOf`exists?, existed, committed, checked in, tracked, found, created, written, present, available, defined,
  implemented`;
const ABSENT = anyOf`(?:not|never|n't)(?: yet)? ${EXISTS}, (?:doesn|don|didn)'t exist, non-?existent, missing`;
const FUTURE = anyOf`not yet, planned, plans? to, proposed, todo, tbd, will (?:be|live|go|hold|contain|add|move|have),
  would, to be (?:created|added|written), hypothetical`;
const OPTIONAL = anyOf`(?:git-?)?ignored, untracked, optional(?:ly)?,
  (?:if|when) (?:\S{1,20} ){0,3}(?:exists?|is present|present|available)`;
const OURS = anyOf`this, the, our, same, current, main, git, a`;
const ELSEWHERE = anyOf`${OTHER} (?:\w{1,20} )?(?:repos?|repository|project), upstream, on the (?:server|host),
  (?:in|from|of) (?:the )?(?!${OURS} )[\w§-]{1,40} (?:repo|repository|branch)`;
/** Said anywhere in a sentence, these put what it names in the past, the future, or another place. */
export const NOT_HERE_NOW: RegExp = matcher(
  anyWord`${PAST}, ${ABSENT}, ${FUTURE}, ${OPTIONAL}, ${ELSEWHERE}`,
  /❌|删除|已移除|计划/,
);
const LINK_TARGET = /\[\[[^[\]\n]{1,300}\]\]|\]\([^()\n]{1,500}\)|~~[^~\n]{1,500}~~|\b[a-z]{2,9}:\/\/[^\s`)]{1,2000}/g;
const CODE = /`[^`\n]{1,300}`|(?<![\w.-])[\w.-]{1,60}[/\\][\w./\\-]{0,200}\w/g;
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

function* shellLines(text: string, block: Block): Iterable<Passage> {
  let [hereDocument, excused] = ["", false];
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
    const excuses = hash >= 0 && EXCUSING_COMMENT.test(wordsOnly(line.slice(hash)));
    if (bare === "" || bare.startsWith("#")) excused = bare !== "" && (excused || excuses);
    else if (!excused && !excuses && (block.lang !== "" || COMMAND_LINE.test(bare)))
      yield { start, end, block, shell: true, text: hash < 0 ? line : line.slice(0, hash) };
    hereDocument = hereDocumentDelimiter(line) ?? "";
  }
}

/** What a note asserts today: not its dated entries, history, plans, examples or retired entries. */
export const currentBlocks: Fact<readonly Block[]> = memo((note) => {
  const { text } = note;
  const retired = retiredEntries(note).sort((a, b) => a.start - b.start);
  const found: Block[] = [];
  // Blocks whose children are left out.
  const skippedParents = new Set<Block | undefined>();
  let leadIn = false;
  let listed = false;
  for (const block of outline(note).blocks) {
    const { kind, start, end } = block;
    const head = text.slice(start, Math.min(end, start + CONTEXT_CHARACTERS));
    const nested = block.opensItem || block.parent !== undefined;
    const isUnderLeadIn: boolean =
      leadIn && (nested || (!listed && (kind === "code" || kind === "row" || block.quoted)));
    const section = kind === "heading" && (block.level > 1 || /^\W*(?:history|change ?log)\W*$/i.test(head));
    const isSkipped =
      isUnderLeadIn ||
      skippedParents.has(block.heading) ||
      skippedParents.has(block.parent) ||
      skippedParents.has(block.header) ||
      spanAt(retired, start) !== undefined ||
      (kind !== "code" && ((head.includes("20") && DATED.test(head)) || ANECDOTE.test(head))) ||
      ((section || (kind === "row" && !block.header)) && PAST_OR_FUTURE_SECTION.test(wordsOnly(head)));
    const mayIntroduce = kind === "paragraph" && (end - start < 60 || text.slice(end - 4, end).includes(":"));
    const tail = mayIntroduce ? wordsOnly(text.slice(Math.max(start, end - CONTEXT_CHARACTERS), end)).trimEnd() : "";
    const introduces =
      (/:$/.test(tail) || (tail !== "" && tail.length < 40)) &&
      LEADS_ELSEWHERE.test(tail.split(SENTENCE_END).at(-1) ?? "");
    if (isSkipped || introduces) skippedParents.add(block);
    if (!nested && kind !== "row") leadIn = introduces;
    if (nested || kind !== "row") listed = nested;
    if (!isSkipped && kind !== "html") found.push(block);
  }
  return found;
});

/** With a `hint`, prose whose source does not match it is left out, which is quicker than leaving it out later. */
export function passages(note: Note, hint?: RegExp): Passage[] {
  const found: Passage[] = [];
  for (const block of currentBlocks(note)) {
    const { kind, lang, start, end } = block;
    if (kind === "code") {
      if (lang === "" || SHELLS.test(lang)) for (const line of shellLines(note.text, block)) found.push(line);
    } else if (end - start <= MAX_CHARACTERS) {
      const shown = blankOut(note.text, block, comments(note));
      if (hint && !hint.test(shown)) continue;
      const text = /[\]~]|:\/\//.test(shown) ? shown.replace(LINK_TARGET, blank) : shown;
      found.push({ start, end, block, shell: false, text });
    }
  }
  return found;
}
