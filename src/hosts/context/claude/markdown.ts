// How Claude Code reads one file: its frontmatter, its comments and its imports.

import type { Nodes } from "mdast";
import { cached } from "../../../base/cached.ts";
import { parseData } from "../../../base/data.ts";
import { markdownLimit, unlessPastLimit } from "../../../base/limits.ts";
import { blankOut, type Span } from "../../../base/span.ts";
import { descend, parseCommonMark, spanOf } from "../../../notes/markdown/parse.ts";
import { type Header, headerOf, headerWithRetry } from "../header.ts";
import type { ImportSyntax, WrittenImport } from "../imports.ts";
import { plainOf, without } from "../text.ts";

const TEXT_TYPES = new Set(
  `adoc asciidoc astro bash bat c cc cfg cjs clj cljc cljs cmake cmd conf config cpp cs css csv cts cxx dart diff edn ejs
  elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp hrl hs htm html hxx ini jade java js json jsx
  kt kts latex less lhs lock log lua make makefile md mjs ml mli mts org patch php pl pm properties proto ps1 pug py pyi
  pyw r rake rb rs rst sass sbt scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml yml zsh`.split(
    /\s+/,
  ),
);
const OPENING = /^\ufeff?---[^\S\n]*\n/;
/** After white space, a quote's mark or an escaped character, or at the start of a run of text. */
const IMPORT = /(?<=^|\s|\n {0,3}>|\\[!-/:-@[-`{-~])@((?:[\w./-]|~\/)(?:\\ |[^\s\\]){0,1000})/g;
/** With CRLF line ends, the host does not repair a value that opens a list, a map, a string, an alias or an anchor. */
const OPENS_YAML = /^(?:\[[^\]]*$|\{[^}]*$|["'|>&]|\*\w)/;

/** When YAML fails, the host quotes such values and tries again. */
function quotes(value: string, indent: string): boolean {
  if (indent !== "" || /^(["']).*\1$/.test(value) || !/[{}[\]*&#!|>%@`]|: /.test(value)) return false;
  return !(value.startsWith("[") && Array.isArray(parseData(value, "yaml")));
}

/** The host ends frontmatter at the next three dashes, even within a line. */
function frontmatterOf(text: string): { readonly yaml: Span; readonly end: number } | undefined {
  const start = OPENING.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf("---", start);
  if (start === undefined || end < 0) return undefined;
  return { yaml: { start, end }, end: text.length - text.slice(end + 3).trimStart().length };
}

/** Frontmatter that the host cannot repair gives it no values at all. */
export function claudeHeader(text: string): Header {
  const block = frontmatterOf(text);
  if (!block) return { ...headerOf(text), hasMark: false };
  const source = text.slice(0, block.yaml.end).replace(/^\t+/gm, (tabs) => " ".repeat(tabs.length));
  const header = headerWithRetry(
    `${source}\n---\n`,
    (value, indent) => quotes(value, indent) && !(source.includes("\r") && OPENS_YAML.test(value)),
  );
  if (header.state === "valid") return { ...header, bodyStart: block.end };
  return { ...header, state: "broken", bodyStart: block.end, value: () => undefined, text: () => "" };
}

interface Body {
  readonly text: string;
  /** The places that `read` finds in the body's blocks. `name` tells one reader from another, for the cache. */
  places<T>(name: string, read: (blocks: readonly Nodes[]) => T[]): readonly T[];
  original(span: Span): Span;
}

function bodyOf(written: string): Body {
  const offset = frontmatterOf(written)?.end ?? 0;
  const { text, original } = plainOf(written.slice(offset));
  return {
    text,
    places: (name, read) =>
      unlessPastLimit(() =>
        cached([name, text], () => (markdownLimit(text) ? [] : read(parseCommonMark(text).children))),
      ),
    original(span) {
      const { start, end } = original(span);
      return { start: offset + start, end: offset + end };
    },
  };
}

/** The comments in a block of HTML that starts with one. */
function commentsIn(text: string, block: Span): Span[] {
  const source = text.slice(block.start, block.end);
  const comments: Span[] = [];
  for (let start = source.search(/(?<=^ *)<!--/); start >= 0; ) {
    const close = source.indexOf("-->", start + 4);
    if (close < 0) break;
    comments.push({ start: block.start + start, end: block.start + close + 3 });
    start = source.indexOf("<!--", close + 3);
  }
  return comments;
}

/** Frontmatter, and comments that are blocks of their own. */
function strippedSpans(written: string): Span[] {
  const end = frontmatterOf(written)?.end;
  const frontmatter = end === undefined ? [] : [{ start: 0, end }];
  if (!written.includes("<!--")) return frontmatter;
  const { text, places, original } = bodyOf(written);
  const stripped = (node: Nodes): Span | Span[] => {
    const block = spanOf(node);
    const spans = node.type === "html" ? commentsIn(text, block) : [];
    if (spans.length === 0 || blankOut(text, block, spans).trim() !== "") return spans;
    let { end } = block;
    while (text[end] === "\n") end++;
    return { start: text.lastIndexOf("\n", block.start) + 1, end };
  };
  const comments = places("stripped comments", (blocks) => blocks.flatMap(stripped));
  return [...frontmatter, ...comments.map(original)];
}

function importsIn(source: string, base: number): WrittenImport[] {
  return [...source.matchAll(IMPORT)].map(({ 1: run = "", index }) => ({
    at: { start: base + index, end: base + index + 1 + run.length },
    path: (run.split("#", 1)[0] as string).replaceAll("\\ ", " "),
  }));
}

/** A stretch that the host searches for imports, less its comments. */
interface Searched extends Span {
  readonly holes: readonly Span[];
  readonly isInert?: true;
}

function searchedIn(text: string, blocks: readonly Nodes[]): Searched[] {
  const searched: Searched[] = [];
  for (const block of blocks) {
    descend(block, false, (node, inItem) => {
      const span = spanOf(node);
      // The host searches a list item's source as well as its runs of text, and so sees into its code spans.
      if (node.type === "paragraph" && inItem) searched.push({ ...span, holes: [], isInert: true });
      const holes = node.type === "html" ? commentsIn(text, span) : [];
      if (node.type === "text" || holes.length > 0) searched.push({ ...span, holes });
      return node.type === "listItem";
    });
  }
  return searched.filter(({ start, end }) => text.slice(start, end).includes("@"));
}

function find(written: string): WrittenImport[] {
  if (!written.includes("@") || !/(?<![a-zA-Z\d])@[\w./~-]/.test(written)) return [];
  const { text, places, original } = bodyOf(written);
  const found = new Map<number, WrittenImport>();
  for (const span of places("searched for imports", (blocks) => searchedIn(text, blocks)))
    for (const one of importsIn(blankOut(text, span, span.holes), span.start)) {
      const alternative = found.get(one.at.start)?.path ?? one.path;
      if (span.isInert) found.set(one.at.start, { ...one, isInert: true });
      else found.set(one.at.start, alternative === one.path ? one : { ...one, alternative });
    }
  return [...found.values()].sort((a, b) => a.at.start - b.at.start).map((one) => ({ ...one, at: original(one.at) }));
}

export const CLAUDE_IMPORTS = {
  find,
  hops: 4,
  fromHome: true,
  fromRealPath: true,
  forgives: /(?<=\.md)[.,;:!?)\]}]+$/i,
  takes(path: string): boolean {
    const type = /[^/]\.([^./]+)$/.exec(path)?.[1];
    return type === undefined || TEXT_TYPES.has(type.toLowerCase());
  },
  prepare(text: string): { readonly sent: string; readonly stripped: readonly Span[] } {
    const stripped = strippedSpans(text);
    return { sent: without(text, stripped).trim(), stripped };
  },
} satisfies ImportSyntax;
