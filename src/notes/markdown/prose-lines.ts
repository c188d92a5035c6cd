import { blankOut, lineEnd, type Span } from "../../base/span.ts";
import { field } from "../frontmatter/fields.ts";
import { type Fact, memo, type Note } from "../note.ts";
import { type Block, comments, headingText, outline } from "./outline.ts";

export interface Line extends Span {
  /** As long as the span. Comments are blanked. */
  readonly text: string;
}

const STOCK_TITLE = /^(?:overview|summary|definition|description|details|about|introduction|context|notes?|schema)$/i;

export const TASK = /^(?:\[.\]\s|(?:TODO|DOING|DONE|LATER)\b)/;

function splitLines(source: string, block: Block): Line[] {
  const lines: Line[] = [];
  for (let from = 0, to = 0; from < source.length; from = to + 1) {
    to = lineEnd(source, from);
    const line = source.slice(from, to);
    const text = line.trim();
    const start = block.start + from + (text.length === line.length ? 0 : line.length - line.trimStart().length);
    if (text) lines.push({ start, end: start + text.length, text });
  }
  return lines;
}

/** For each block of the outline, its lines that hold anything, trimmed. */
export const blockLines: Fact<readonly (readonly Line[])[]> = memo((note) => {
  const [{ text }, hidden] = [note, comments(note)];
  return outline(note).blocks.map((block) =>
    splitLines(hidden.length > 0 ? blankOut(text, block, hidden) : text.slice(block.start, block.end), block),
  );
});

/** The heading that opens a note, if it is of the first level. */
export function titleBlock(note: Note): Block | undefined {
  const [first] = outline(note).blocks;
  return first?.level === 1 ? first : undefined;
}

/** What a note calls itself; "" if nothing. */
export const titleOf = memo((note) => {
  const block = titleBlock(note);
  const heading = block && headingText(note, block);
  const title =
    field(note, "title")?.text ?? (heading && !STOCK_TITLE.test(heading) ? heading : field(note, "name")?.text);
  return (title ?? "").slice(0, 200);
});

/** The label and value of a line such as `**Port**: 80`. */
export function labelled(line: string): readonly [label: string, value: string] | undefined {
  if (!line.includes(":") && !line.includes("：")) return undefined;
  const match = /^([^:：.!?。`]{1,50})(?::[:*_]{0,2}(?:\s|$)|：)/.exec(line);
  return match ? [match[1] ?? "", line.slice(match[0].length).trim()] : undefined;
}

/** Whether a paragraph works as a heading: "On Windows:", a line in bold, or a few words above a list. */
export function isLead(source: string, next: Block | undefined): boolean {
  if (/[:：][*_]{0,2}$/.test(source.slice(-3))) return true;
  return (
    source.length < 80 && (/^\*\*[^*]+\*\*$/.test(source) || (next?.opensItem === true && !/[.!?。]$/.test(source)))
  );
}
