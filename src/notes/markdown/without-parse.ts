// What is sure of a note's Markdown without parsing all of it. Tests hold these to the whole parse.
import { spanAt } from "../../base/span.ts";
import { fences } from "../frontmatter/fences.ts";
import { memo, Note } from "../note.ts";
import { nonProse } from "./code.ts";

const FENCE_OR_TAG = /\n( {0,3})(`{3,}|~{3,}|<)([^\n]*)/g;

/** Whether the line after the line feed at `offset` surely lies in no code fence and no HTML. */
export function isOutsideFences(text: string, bodyStart: number, offset: number): boolean {
  const before = bodyStart > 0 ? text.slice(bodyStart - 1, offset) : `\n${text.slice(0, offset)}`;
  let open: string | undefined;
  FENCE_OR_TAG.lastIndex = 0;
  for (let line = FENCE_OR_TAG.exec(before); line; line = FENCE_OR_TAG.exec(before)) {
    const { 1: indent, 2: mark = "", 3: rest = "" } = line;
    if (open !== undefined) {
      if (mark.startsWith(open) && /^[ \t]*$/.test(rest)) open = undefined;
    } else if (indent !== "" || mark === "<" || rest.includes("`")) return false;
    else open = mark;
  }
  return open === undefined;
}

const DEFINITION = /\]:(?<=^[-+*>\d.) \t]*\[(?:[^[\]]|\\[[\]]){0,999}\]:)/m;
/** A closing tag, or the definition of a reference, can change what is code in another block. */
const reachesAcross = memo(({ text }) => DEFINITION.test(text) || /<\/(?:code|pre)/i.test(text));
const MAX_PARSED = 2000;
/** What can take a backtick for its own: an escape, a tag, a bare address, or a link's destination or title. */
const MAY_TAKE_BACKTICK = /\\`|<|`(?<=(?::\/\/|www\.)[^\s`]*`)|\]\((?![^\s`()]*\))/i;
/** In a table, a bar ends the cell and any code in it. */
const TABLE_RULE = /^[ \t>]*[|:-][-|: \t]*$/m;
const ONE_LINE_CODE = /(?<!`)`[^`\n]+`(?!`)/g;

/** The last line before `offset` that follows a blank one and is not indented. It ends every list and quote. */
function freshStart(text: string, bodyStart: number, offset: number): number {
  let blank = text.lastIndexOf("\n\n", offset);
  while (blank > bodyStart && /[\s<]/.test(text.charAt(blank + 2))) blank = text.lastIndexOf("\n\n", blank - 1);
  return blank > bodyStart ? blank + 2 : bodyStart;
}

/** Undefined unless the only code that could hold the offset lies between single backticks on one line. */
function isPlainlyCode(blocks: string, offset: number): boolean | undefined {
  const before = blocks.slice(0, offset);
  if (/```|~~~/.test(before) || /\t| {4}/.test(before.slice(before.lastIndexOf("\n") + 1))) return undefined;
  if (!before.includes("`") || !blocks.includes("`", offset)) return false;
  if (MAY_TAKE_BACKTICK.test(blocks) || TABLE_RULE.test(blocks)) return undefined;
  const marked = blocks.replace(ONE_LINE_CODE, ({ length }) => "\0".repeat(length));
  return marked.includes("`") ? undefined : marked[offset] === "\0";
}

/** Whether an offset lies in code, judged from the blocks around it. Undefined where that takes the whole note. */
export function isCodeNearby(note: Note, offset: number): boolean | undefined {
  const [{ text }, { bodyStart }] = [note, fences(note)];
  if (offset < bodyStart || reachesAcross(note)) return undefined;
  const start = freshStart(text, bodyStart, offset);
  if (start > bodyStart && !isOutsideFences(text, bodyStart, start - 1)) return undefined;
  const end = text.indexOf("\n\n", offset);
  const blocks = text.slice(start, end < 0 ? text.length : end);
  const plainly = isPlainlyCode(blocks, offset - start);
  if (plainly !== undefined || blocks.length > MAX_PARSED) return plainly;
  // A heading goes first, so that a rule is not taken for frontmatter.
  const lead = "#\n";
  return spanAt(nonProse(Note.ofText("", lead + blocks)).code, lead.length + offset - start) !== undefined;
}
