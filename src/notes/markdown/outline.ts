import type { Nodes } from "mdast";
import { countUpTo, lineEnd, type Span, spanAt } from "../../base/span.ts";
import { fences } from "../frontmatter/fences.ts";
import { type Fact, memo, type Note } from "../note.ts";
import { descend, parseBody, spanOf, tree } from "./parse.ts";

/** A leaf of a note's body. Its span is source text: a heading has its `#`, and code has its fences. */
export interface Block extends Span {
  /** A `row` is one row of a table. */
  readonly kind: "heading" | "paragraph" | "code" | "html" | "row";
  /** A heading's level; 0 for other blocks. */
  readonly level: number;
  /** The first word after a code fence, in lower case; else "". */
  readonly lang: string;
  readonly quoted: boolean;
  /** Whether it is the first block of a list item. Its span starts after the list's marker, and before any task box. */
  readonly opensItem: boolean;
  /** The first block of the list item around it; for one that opens an item, of the item around that. */
  readonly parent: Block | undefined;
  /** The heading that it stands under; for a heading, the nearest one of a higher level. */
  readonly heading: Block | undefined;
  /** For a row, the first row of its table. */
  readonly header: Block | undefined;
}

/** A link, image or definition in Markdown's own syntax. Bare URLs are not listed. */
export interface MarkdownLink extends Span {
  readonly kind: "link" | "image" | "definition";
  readonly url: string;
}

/** The shape of a note's body, flat and in document order. Most checks read this, and not the tree. */
export interface Outline {
  readonly blocks: readonly Block[];
  /** Inline code, with its backticks. */
  readonly codeSpans: readonly Span[];
  readonly links: readonly MarkdownLink[];
}

/** What lies around a block. */
interface Context {
  readonly quoted: boolean;
  /** The innermost list item. `first` is set once its first block is seen. */
  readonly item: { first: Block | undefined; readonly outer: Context["item"] } | undefined;
  readonly table: { header: Block | undefined } | undefined;
}

const KINDS: Partial<Record<Nodes["type"], Block["kind"]>> = {
  heading: "heading",
  paragraph: "paragraph",
  code: "code",
  html: "html",
  tableRow: "row",
};
const WRAPPING_FENCE = /\s*(`{3,}|~{3,})(?:markdown|md)[ \t]*\n/y;
const TASK_BOX_BEFORE = /\[[ xX]\][ \t]+$/;

/** A model often saves its whole answer, fence and all. What the fence wraps is the note. */
function unwrapped(note: Note): string | undefined {
  const { text } = note;
  const { bodyStart } = fences(note);
  WRAPPING_FENCE.lastIndex = bodyStart;
  const fence = WRAPPING_FENCE.exec(text)?.[1];
  if (!fence) return undefined;
  const start = WRAPPING_FENCE.lastIndex - 1;
  const inner = text.slice(start).trimEnd();
  const closed = inner.endsWith(`\n${fence}`);
  const fenceLines = inner.split(`\n${fence}`).length - 1;
  if (fenceLines % 2 !== (closed ? 1 : 0)) return undefined;
  return text.slice(0, bodyStart).padEnd(start) + (closed ? inner.slice(0, -fence.length) : inner);
}

function blockOf(node: Nodes, kind: Block["kind"], text: string, context: Context, previous: Block | undefined): Block {
  const { quoted, item, table } = context;
  const { start, end } = spanOf(node);
  const level = node.type === "heading" ? node.depth : 0;
  const opensItem = item !== undefined && item.first === undefined;
  const box = opensItem ? TASK_BOX_BEFORE.exec(text.slice(Math.max(0, start - 8), start)) : null;
  let heading = previous?.kind === "heading" ? previous : previous?.heading;
  while (level > 0 && heading && heading.level >= level) heading = heading.heading;
  let around = item;
  while (around && !around.first) around = around.outer;
  return {
    kind,
    start: start - (box?.[0].length ?? 0),
    end,
    level,
    lang: node.type === "code" ? (node.lang?.toLowerCase() ?? "") : "",
    quoted,
    opensItem,
    parent: around?.first,
    heading,
    header: table?.header,
  };
}

export const outline: Fact<Outline> = memo((note) => {
  const { text } = note;
  const source = unwrapped(note);
  const root = source === undefined ? tree(note) : parseBody(source, fences(note));
  const [blocks, codeSpans, links]: [Block[], Span[], MarkdownLink[]] = [[], [], []];
  descend<Context>(root, { quoted: false, item: undefined, table: undefined }, (node, context) => {
    const { quoted, item, table } = context;
    // No spreads here: V8 gives each copy a shape of its own, and keeps compiling this function anew.
    switch (node.type) {
      case "text":
        return undefined;
      case "blockquote":
        return { quoted: true, item, table };
      case "listItem":
        return { quoted, item: { first: undefined, outer: item }, table };
      case "table":
        return { quoted, item, table: { header: undefined } };
      case "inlineCode":
        codeSpans.push(spanOf(node));
        break;
      case "link":
      case "image":
      case "definition": {
        const { start, end } = spanOf(node);
        const isBareUrl = node.type === "link" && (text[start] !== "[" || end === 0);
        if (!isBareUrl) links.push({ start, end, kind: node.type, url: node.url });
        break;
      }
      default: {
        const kind = KINDS[node.type];
        const previous = blocks.at(-1);
        // Inline HTML lies within a block that is listed already.
        if (!kind || spanOf(node).start < (previous?.end ?? 0)) break;
        const block = blockOf(node, kind, text, context, previous);
        blocks.push(block);
        if (item) item.first ??= block;
        if (table) table.header ??= block;
      }
    }
    return context;
  });
  return { blocks, codeSpans, links };
});

export function blockAt(note: Note, offset: number): Block | undefined {
  return spanAt(outline(note).blocks, offset);
}

export function isCodeAt(note: Note, offset: number): boolean {
  return blockAt(note, offset)?.kind === "code" || spanAt(outline(note).codeSpans, offset) !== undefined;
}

/** The inline code within `span`. */
export function codeSpansIn(note: Note, { start, end }: Span): Span[] {
  const { codeSpans } = outline(note);
  const before = (offset: number): number => countUpTo(codeSpans, offset - 1, (span) => span.start);
  return codeSpans.slice(before(start), before(end));
}

/** What stands between the backticks of inline code. */
export function codeContent({ text }: Note, span: Span): Span {
  let { start, end } = span;
  while (text[start] === "`" && start < end) [start, end] = [start + 1, end - 1];
  while (text[start] === " " && start < end) start++;
  while (text[end - 1] === " " && start < end) end--;
  return { start, end };
}

/** A heading's source without its `#` marks or underline. */
export function headingText({ text }: Note, { start, end }: Block): string {
  if (text[start] !== "#") return text.slice(start, Math.max(start, text.lastIndexOf("\n", end - 1))).trim();
  const title = text
    .slice(start, Math.min(end, lineEnd(text, start)))
    .replace(/^#+/, "")
    .trim();
  return title.endsWith("#") ? title.replace(/(?:^| )#+$/, "").trim() : title;
}

/** HTML comments outside code. One that is never closed runs to the end of its block. */
export const comments: Fact<readonly Span[]> = memo((note) => {
  const { text } = note;
  const found: Span[] = [];
  let close = 0;
  for (
    let start = text.indexOf("<!--");
    start >= 0;
    start = text.indexOf("<!--", Math.max(start + 4, found.at(-1)?.end ?? 0))
  ) {
    const block = blockAt(note, start);
    if (!block || isCodeAt(note, start)) continue;
    if (close >= 0 && close < start + 2) close = text.indexOf("-->", start + 2);
    if (close >= 0 && close < block.end) found.push({ start, end: close + 3 });
    else if (block.kind === "html") found.push({ start, end: block.end });
  }
  return found;
});

/** Whether `offset` is in code or a comment, where text shows or hides something and states nothing. */
export function isInertAt(note: Note, offset: number): boolean {
  return isCodeAt(note, offset) || spanAt(comments(note), offset) !== undefined;
}
