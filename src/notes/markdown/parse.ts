import vm from "node:vm";
import type { Nodes, Root } from "mdast";
import { errorCode } from "../../base/errors.ts";
import { load, once } from "../../base/lazy.ts";
import { LIMITS, LimitError, pastLimit } from "../../base/limits.ts";
import type { Span } from "../../base/span.ts";
import { type Fences, fences } from "../frontmatter/fences.ts";
import { type Fact, memo } from "../note.ts";

type Parser = (text: string, block: Fences) => Root;

interface NativeModule {
  markdownToMdast(text: string, options: { features: Record<string, boolean> }): Root;
}

// remark takes quadratic time on some input, and only a script's timeout can stop code that never yields.
function withinTimeLimit(parse: () => Root): Root {
  try {
    return vm.runInNewContext("parse()", { parse }, { timeout: LIMITS.plainParserSeconds * 1000 });
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT" && !(error instanceof RangeError)) throw error;
    throw new LimitError(pastLimit(LIMITS.plainParserSeconds, "seconds of parsing without the native parser"));
  }
}

/** remark wants the fence on the first line, and misreads what follows one that is never closed. Offsets stay put. */
function withFenceOnTop(text: string, block: Fences): string {
  if (block.kind === "none") return text;
  const { start, end } = block.opening;
  return (block.kind === "closed" ? "---".padEnd(end) : `${text.slice(0, start)}***`) + text.slice(end);
}

/** remark defines what a note means. */
const plainParser = once((): Parser => {
  const processor = load<typeof import("unified")>("unified")
    .unified()
    .use(load<typeof import("remark-parse")>("remark-parse").default)
    .use(load<typeof import("remark-frontmatter")>("remark-frontmatter").default)
    .use(load<typeof import("remark-gfm")>("remark-gfm").default);
  return (text, block) => {
    const parse = (): Root => processor.parse(withFenceOnTop(text, block));
    const root = text.length > 4096 ? withinTimeLimit(parse) : parse();
    return { ...root, children: root.children.filter(({ type }) => type !== "yaml") };
  };
});

/** satteri gives the same tree many times faster, where it is installed and has a build for this machine. */
const nativeParser = once((): Parser | undefined => {
  if (process.env.ROTBENCH_PARSER === "remark") return undefined;
  try {
    const { markdownToMdast } = load<NativeModule>("satteri");
    const options = { features: { gfm: true, frontmatter: false } };
    return (text, { bodyStart }) =>
      markdownToMdast(bodyStart === 0 ? text : `${" ".repeat(bodyStart - 1)}\n${text.slice(bodyStart)}`, options);
  } catch {
    return undefined;
  }
});

const HTML_HEADING = /^<h([1-6])>([^<\n]*)<\/h\1>/gim;
const LINE_OPENING_TAG =
  /^( {0,3})<(?!\/?(?:pre|code|script|style|textarea)\b)(\/[a-z][\w-]*>[ \t]*$|(?=\/?[a-z][\w-]*(?:\s|\/?>)))/gim;

/**
 * In CommonMark a line that starts with a tag, such as `<facts>` or `<details>`, makes raw HTML of all up to the next
 * blank line. An agent still reads the list that follows, so the tag is defused. Offsets stay put.
 */
function withoutHtmlBlocks(text: string): string {
  if (!text.includes("<")) return text;
  return text
    .replace(HTML_HEADING, (line, depth, title) => `${"#".repeat(depth)} ${title}`.padEnd(line.length))
    .replace(LINE_OPENING_TAG, (tag, indent, closingAlone) => (closingAlone ? " ".repeat(tag.length) : `${indent}=`));
}

/** The two parsers disagree on what follows a task box with nothing after it, so neither is shown one. */
function withoutEmptyTasks(text: string): string {
  return text.replace(/\[(?<=[ \t]\[)[ xX]\](?=[ \t]*$)/gm, "(_)");
}

export function parseBody(text: string, block: Fences): Root {
  return (nativeParser() ?? plainParser())(withoutEmptyTasks(withoutHtmlBlocks(text)), block);
}

const commonMarkParser = once((): ((text: string) => Root) => {
  if (nativeParser()) {
    const { markdownToMdast } = load<NativeModule>("satteri");
    return (text) => markdownToMdast(text, { features: { gfm: false, frontmatter: false } });
  }
  const processor = load<typeof import("unified")>("unified")
    .unified()
    .use(load<typeof import("remark-parse")>("remark-parse").default);
  return (text) => withinTimeLimit(() => processor.parse(text));
});

/** Plain CommonMark, HTML blocks and all, which is what a host's own parser sees. */
export function parseCommonMark(text: string): Root {
  return commonMarkParser()(text);
}

// A parse that ran out of time is remembered too, so that it is not tried again.
const parsed = memo((note): Root | LimitError => {
  try {
    return parseBody(note.text, fences(note));
  } catch (error) {
    if (error instanceof LimitError) return error;
    throw error;
  }
});

/** The mdast tree of a note's body. Only offsets are meaningful in its positions. */
export const tree: Fact<Root> = (note) => {
  const root = parsed(note);
  if (root instanceof LimitError) throw root;
  return root;
};

export function spanOf(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/**
 * Visits nodes in document order, without recursion. `enter` gets the state of the node's parent and returns that
 * for its children, or undefined to skip them.
 */
export function descend<State>(
  root: Nodes,
  initial: State,
  enter: (node: Nodes, state: State) => State | undefined,
): void {
  const nodes: Nodes[] = [root];
  const states: State[] = [initial];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    const state = enter(node, states.pop() as State);
    if (state === undefined || !("children" in node)) continue;
    for (let i = node.children.length - 1; i >= 0; i--) {
      nodes.push(node.children[i] as Nodes);
      states.push(state);
    }
  }
}

export function visit(root: Nodes, see: (node: Nodes) => void): void {
  descend(root, true, (node) => {
    see(node);
    return true;
  });
}

/** What a reader sees of a node: its text and code, without markup. */
export function plainText(root: Nodes): string {
  let text = "";
  visit(root, (node) => {
    if (node.type === "text" || node.type === "inlineCode") text += node.value;
    else if (node.type === "break") text += "\n";
  });
  return text;
}
