// Reads the outline of a note in everyday Markdown line by line, several times faster than a parser builds its tree.
// It gives up at anything rare or subtle: HTML, definitions, underlined headings, indented code, tabs, ragged tables.

import { codeAt, pastSpaces } from "../../base/code-at.ts";
import { lineEnd } from "../../base/span.ts";
import { fences } from "../frontmatter/fences.ts";
import { type Fact, memo } from "../note.ts";
import { type Context, type Outline, OutlineBuilder, TOP, within } from "./outline-builder.ts";
import { InlineScanner } from "./outline-inline.ts";
import { PLAIN_PATH_ONLY } from "./parse.ts";

/** An open quote, or a list item whose content is indented by `width`. */
interface Container {
  readonly width: number | "quote";
  readonly context: Context;
}

const MAY_OPEN = /[-*+_=#>`~|:<[\d\s]/y;
const RULE = /(?:(?:- *){3,99}|(?:\* *){3,99}|(?:_ *){3,99})(?=\n|$)/y;
const MARKER = /(?:[-*+]|\d{1,9}[.)])(?=[ \t\n]|$)/y;
const HEADING = /#{1,6}(?=[ \t\n]|$)/y;
const FENCE = /(`{3,}(?=[^`\n]*(?:\n|$))|~{3,}) *([^ \n]*)/y;
const UNDERLINE = /[-=|:*_][-=|:*_ \t]*(?=\n|$)/y;
const DELIMITER_ROW = /\|(?: *:?-+:? *\|){1,99}(?=\n|$)/y;
const UNUSUAL = /[<\s]|\[(?:[^[\]\\]{0,1000}(?:\]:|\\)|[ xX]\](?! \S)\s)/y;
const DEEPEST = 20;

class Scanner {
  readonly built = new OutlineBuilder();
  readonly #text: string;
  readonly #inline: InlineScanner;
  readonly #open: Container[] = [];
  /** `last` is where its last line starts, or -1 if that line cannot head a table. */
  #paragraph: { start: number; end: number; last: number; endBefore: number } | undefined;
  #followsParagraph = false;
  #fence: { start: number; mark: string; lang: string } | undefined;
  #table: { context: Context; columns: number } | undefined;

  constructor(text: string) {
    this.#text = text;
    this.#inline = new InlineScanner(text, this.built);
  }

  get #context(): Context {
    return this.#open.at(-1)?.context ?? TOP;
  }

  /** Like each method below, returns false to give up. */
  finish(): boolean {
    return !this.#fence && this.#close(0);
  }

  line(start: number, end: number): boolean {
    const text = this.#text;
    let [at, depth, first] = [start, 0, pastSpaces(text, start)];
    for (const { width } of this.#open) {
      if (width === "quote") {
        if (text[first] !== ">" || first - at > 3) break;
        at = first + (text[first + 1] === " " ? 2 : 1);
        first = pastSpaces(text, at);
      } else if (first - at >= width) at += width;
      else if (first < end) break;
      depth++;
    }
    this.#followsParagraph = this.#paragraph !== undefined;
    if (this.#fence) return depth === this.#open.length && this.#fenced(at, first, end);
    return first === end ? this.#close(depth) : this.#content(at, first, end, depth);
  }

  /** The rest of a line that lies in `depth` of the open containers. It is indented from `at` to `first`. */
  #content(at: number, first: number, end: number, depth: number): boolean {
    const text = this.#text;
    const isLazy = depth < this.#open.length;
    if (first - at > 3) return !!this.#paragraph && !this.#sees(MAY_OPEN, first) && this.#words(first, end, depth);
    if (!this.#sees(MAY_OPEN, first)) return this.#words(first, end, depth);
    if (this.#sees(UNUSUAL, first) || depth > DEEPEST) return false;
    if (this.#sees(UNDERLINE, first)) {
      if (this.#paragraph && !isLazy && this.#sees(DELIMITER_ROW, first)) return this.#openTable(first, end);
      return this.#sees(RULE, first) && !(this.#paragraph && !isLazy && text[first] === "-") && this.#close(depth);
    }
    if (text[first] === ">") {
      const inner = first + (text[first + 1] === " " ? 2 : 1);
      const next = pastSpaces(text, inner);
      if (!this.#close(depth)) return false;
      this.#open.push({ width: "quote", context: within("quote", this.#context) });
      return next === end || this.#content(inner, next, end, depth + 1);
    }
    if (this.#sees(MARKER, first)) {
      const after = MARKER.lastIndex;
      const next = pastSpaces(text, after);
      // Only a list that starts at 1 may interrupt a paragraph.
      const startsLater = after - first > 2 || (after - first === 2 && text[first] !== "1");
      const followsItem = isLazy && this.#open[depth]?.width !== "quote";
      if (startsLater && this.#followsParagraph && !followsItem) return false;
      if (next === end || next === after || next - after > 4 || !this.#close(depth)) return false;
      this.#open.push({ width: next - at, context: within("item", this.#context) });
      return this.#content(next, next, end, depth + 1);
    }
    if (this.#sees(HEADING, first)) {
      const level = HEADING.lastIndex - first;
      if (codeAt(text, end - 1) <= 32 || !this.#close(depth)) return false;
      this.built.add("heading", first, end, this.#context, level);
      return this.#inline.scan(first, end);
    }
    FENCE.lastIndex = first;
    const fence = FENCE.exec(text);
    if (fence) {
      const [, mark = "", lang = ""] = fence;
      if (/[\s\\&]/.test(lang) || !this.#close(depth)) return false;
      this.#fence = { start: first, mark, lang: lang.toLowerCase() };
      return true;
    }
    return this.#table && !isLazy ? this.#row(first, end) : this.#words(first, end, depth);
  }

  #words(start: number, end: number, depth: number): boolean {
    if (this.#table) return false;
    const paragraph = this.#paragraph;
    if (!paragraph) {
      this.#close(depth);
      this.#paragraph = { start, end, last: start, endBefore: start };
    } else {
      paragraph.endBefore = paragraph.end;
      paragraph.end = end;
      paragraph.last = depth === this.#open.length ? start : -1;
    }
    return true;
  }

  #fenced(at: number, first: number, end: number): boolean {
    const text = this.#text;
    if (!this.#fence || (text[first] === "\t" && this.#open.length > 0)) return false;
    const { start, mark, lang } = this.#fence;
    if (first - at > 3 || !text.startsWith(mark, first)) return true;
    let after = first;
    while (text[after] === mark[0]) after++;
    if (after < end) return text.slice(after, end).trim() !== "";
    this.built.add("code", start, end, this.#context, 0, lang);
    this.#fence = undefined;
    return true;
  }

  /** The last line of the open paragraph turns out to head a table. */
  #openTable(start: number, end: number): boolean {
    const paragraph = this.#paragraph;
    if (!paragraph || paragraph.last < 0) return false;
    const { last, end: headerEnd } = paragraph;
    this.#paragraph = last === paragraph.start ? undefined : { ...paragraph, end: paragraph.endBefore };
    if (!this.#close(this.#open.length)) return false;
    this.#table = {
      context: within("table", this.#context),
      columns: this.#text.slice(start, end).split("|").length - 2,
    };
    return this.#row(last, headerEnd);
  }

  #row(start: number, end: number): boolean {
    const text = this.#text;
    if (!this.#table || text[start] !== "|" || text[end - 1] !== "|") return false;
    this.built.add("row", start, end, this.#table.context);
    let [cell, cells] = [start + 1, 0];
    for (let bar = start; bar < end - 1; ) {
      bar = text.indexOf("|", bar + 1);
      if (text[bar - 1] === "\\") {
        if (text[bar - 2] === "\\" || text.slice(cell, bar).includes("](") || bar - cell > 1000) return false;
        continue;
      }
      if (!this.#inline.scan(cell, bar)) return false;
      [cell, cells] = [bar + 1, cells + 1];
    }
    return cell === end && cells === this.#table.columns;
  }

  /** Ends the open paragraph or table, and all containers but the outer `depth`. */
  #close(depth: number): boolean {
    const paragraph = this.#paragraph;
    if (paragraph) this.built.add("paragraph", paragraph.start, paragraph.end, this.#context);
    this.#paragraph = this.#table = undefined;
    while (this.#open.length > depth) this.#open.pop();
    return !paragraph || this.#inline.scan(paragraph.start, paragraph.end);
  }

  #sees(pattern: RegExp, at: number): boolean {
    pattern.lastIndex = at;
    return pattern.test(this.#text);
  }
}

/** Undefined if the note needs a parser. */
export function scanOutline(text: string, bodyStart: number): Outline | undefined {
  if (PLAIN_PATH_ONLY) return undefined;
  if (text.includes("\r") || text.includes("\0")) return undefined;
  const scanner = new Scanner(text);
  for (let start = bodyStart, end = 0; start < text.length; start = end + 1) {
    end = lineEnd(text, start);
    if (!scanner.line(start, end)) return undefined;
  }
  return scanner.finish() ? scanner.built : undefined;
}

export const scannedOutline: Fact<Outline | undefined> = memo((note) => scanOutline(note.text, fences(note).bodyStart));
