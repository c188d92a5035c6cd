import { blankOut, lineEnd, type Span } from "../../../base/span.ts";
import { type Block, comments, outline } from "../../../notes/markdown/outline.ts";
import type { Note } from "../../../notes/note.ts";

/** A paragraph, list item, heading, table row or line of code, by its words alone. */
export interface Passage {
  readonly at: Span;
  readonly words: string;
  /** It speaks of a host, or stands under a heading that does, so a copy for another host may rightly differ. */
  readonly isForHost: boolean;
}

const HOST =
  /\b(?:claude|anthropic|codex|openai|gemini|copilot|cursor|windsurf|cline|opencode|kiro|qwen|junie)|\bAGENTS\.md|\.(?:agents?|github)\/(?:skills|instructions|prompts|agents|rules)|(?:^|\s)@\S+\.md|#\[\[file:|\$ARGUMENTS|\{\{args/i;

/** The tools of one host, which a copy for another must call by other names. */
const TOOL =
  /\b(?:Ask\w*Question|Todo(?:Write|Read)|Web(?:Fetch|Search)|(?:Enter|Exit)PlanMode|CallMcpTool|mcp__|apply_patch|update_plan|subagent_type|[A-Z]\w+\W{0,2} tool\b)/;

/** Each host has its own endings for rules, and its own way to link to one. */
const FILE_SYNTAX = /\]\([^()\s]{0,300}\)|(?:\.instructions)?\.mdc?\b/g;

const CODE_COMMENT = /(?:^|\s)(?:\/\/|\/\*|\(\*|#|-- ).*/;

const TAILORED = new RegExp(
  `${TOOL.source}|\\b(?:Claude(?: Code)?|Codex|Gemini|Copilot|Cursor)[- ](?:specific|only)\\b`,
  "g",
);

/** The tools that a note names, and the hosts that it has a part for. */
export const tailoringOf = ({ text }: Note): string => [...new Set(text.match(TAILORED))].sort().join();

export function passagesOf(note: Note): Passage[] {
  const { text } = note;
  const isUnderHost = ({ heading }: Block): boolean =>
    !!heading && heading.level > 1 && (HOST.test(text.slice(heading.start, heading.end)) || isUnderHost(heading));
  return outline(note).blocks.flatMap((block) => {
    // A heading alone is no rule, and what stands under it may all be for one host.
    if (block.kind === "heading") return [];
    const source = blankOut(text, block, block.kind === "code" ? [] : comments(note));
    const parts = block.kind === "code" ? [...source.matchAll(/^(?!\s*(?:```|~~~)).+/gm)] : [{ 0: source, index: 0 }];
    return parts.flatMap(({ 0: part, index }) => {
      const words = (
        (block.kind === "code" ? part.replace(CODE_COMMENT, "") : part)
          .replace(FILE_SYNTAX, "")
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu) ?? []
      ).join(" ");
      const start = block.start + index;
      const at = { start, end: Math.min(block.end, lineEnd(text, start)) };
      return words === "" ? [] : { at, words, isForHost: HOST.test(part) || TOOL.test(part) || isUnderHost(block) };
    });
  });
}
