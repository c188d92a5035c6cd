import type { Nodes } from "mdast";
import { countUpTo, lineEnd, type Span, spanAt } from "../../base/span.ts";
import { fences } from "../frontmatter/fences.ts";
import { type Fact, memo, type Note } from "../note.ts";
import { type Block, type Outline, OutlineBuilder, TOP, within } from "./outline-builder.ts";
import { scannedOutline } from "./outline-scan.ts";
import { descend, parseBody, spanOf, tree } from "./parse.ts";

export type { Block, MarkdownLink, Outline } from "./outline-builder.ts";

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

/** The outline as the parser gives it, which is what it means. */
export function parsedOutline(note: Note, source?: string): Outline {
  const { text } = note;
  const built = new OutlineBuilder();
  descend(source === undefined ? tree(note) : parseBody(source, fences(note)), TOP, (node, context) => {
    const { start, end } = spanOf(node);
    const kind = KINDS[node.type];
    if (kind && start >= (built.blocks.at(-1)?.end ?? 0)) {
      const opensItem = context.item !== undefined && context.item.first === undefined;
      const box = opensItem ? TASK_BOX_BEFORE.exec(text.slice(Math.max(0, start - 8), start)) : null;
      const lang = node.type === "code" ? (node.lang?.toLowerCase() ?? "") : "";
      built.add(kind, start - (box?.[0].length ?? 0), end, context, node.type === "heading" ? node.depth : 0, lang);
    } else if (node.type === "inlineCode") built.codeSpans.push({ start, end });
    else if (
      node.type === "image" ||
      node.type === "definition" ||
      (node.type === "link" && text[start] === "[" && end > 0)
    ) {
      built.links.push({ start, end, kind: node.type, url: node.url });
    }
    if (node.type === "blockquote") return within("quote", context);
    if (node.type === "listItem") return within("item", context);
    return node.type === "table" ? within("table", context) : context;
  });
  return built;
}

export const outline: Fact<Outline> = memo((note) => {
  const source = unwrapped(note);
  const scanned = source === undefined ? scannedOutline(note) : undefined;
  return scanned ?? parsedOutline(note, source);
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
