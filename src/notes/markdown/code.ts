import { mergeSpans, type Span, spanOfMatch } from "../../base/span.ts";
import { fences } from "../frontmatter/fences.ts";
import { type Fact, memo } from "../note.ts";
import { spanOf, tree, visit } from "./parse.ts";

const COMMENT_OR_CODE_TAG = /<!--.*?(?:-->|$)|<(\/?)(?:code|pre)(?=[\s>])/gis;
const BACKTICKED = /(?<!`)(`{1,3})(?!`)[^\n]*?(?<!`)\1(?!`)/g;

/** The parts of a note that are not prose. Each list is sorted and disjoint. */
export interface NonProse {
  /** Code of every kind: fenced, indented, inline, `<code>` and `<pre>`, and backticks in the frontmatter. */
  readonly code: readonly Span[];
  readonly comments: readonly Span[];
}

export const nonProse: Fact<NonProse> = memo((note) => {
  const { text } = note;
  const code = [...text.slice(0, fences(note).bodyStart).matchAll(BACKTICKED)].map((match) => spanOfMatch(match));
  const comments: Span[] = [];
  const openTags: number[] = [];
  visit(tree(note), (node) => {
    if (node.type === "code" || node.type === "inlineCode") code.push(spanOf(node));
    // A tag that its paragraph never closes must not hide the rest of the note.
    if (node.type === "paragraph") openTags.length = 0;
    if (node.type !== "html") return;
    const { start, end } = spanOf(node);
    for (const match of text.slice(start, end).matchAll(COMMENT_OR_CODE_TAG)) {
      const at = spanOfMatch(match, start);
      if (match[1] === undefined) comments.push(at);
      else if (match[1] === "") openTags.push(at.start);
      else code.push({ start: openTags.pop() ?? at.start, end: at.end });
    }
  });
  return { code: mergeSpans(code), comments };
});

/** Code and comments together: text that only shows or hides something, and states nothing. */
export const inertSpans: Fact<readonly Span[]> = memo((note) => {
  const { code, comments } = nonProse(note);
  return mergeSpans([...code, ...comments]);
});
