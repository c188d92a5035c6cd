import { type Block, outline } from "../../../notes/markdown/outline.ts";
import { blockLines, type Line, TASK, titleBlock, undatedLines } from "../../../notes/markdown/prose-lines.ts";
import type { SummaryField } from "../../../notes/note.ts";
import { type Fact, memo, summaryField } from "../../../notes/note.ts";
import { contentTermHashes, contentTerms } from "../../../notes/words/term-hashes.ts";
import { withoutMoments } from "../../../notes/words/terms.ts";
import { sketchOf } from "./sketch.ts";

function withNot(text: string): string {
  return text.replace(/n['’]t\b/g, " not");
}

/** The words that carry a text's matter, without dates and times. */
export function contentWords(text: string): string[] {
  return contentTerms(withNot(withoutMoments(text)));
}

export interface WordedLine extends Line {
  readonly words: readonly string[];
  /** As against a heading, task, question, bare label or embed, which a blank form has too. */
  readonly tells: boolean;
}

const FORM_START = /^(?:!?\[\[[^\]]*\]\]$|\W{0,3}(?:tbd|placeholder)\b)/i;
const FORM_END = /[?？:：][*_]{0,2}$/;
const STUB = /\b(?:is a stub|goes here)\b/i;

function tells(block: Block, text: string, mayBeStub = true): boolean {
  if (block.kind !== "paragraph" && block.header === undefined) return false;
  return (
    !TASK.test(text) && !FORM_START.test(text) && !FORM_END.test(text.slice(-3)) && !(mayBeStub && STUB.test(text))
  );
}

/** A note's body, less its title. */
export const wordedLines: Fact<readonly WordedLine[]> = memo((note) =>
  outline(note).blocks.flatMap((block, i) => {
    if (block === titleBlock(note)) return [];
    return (blockLines(note)[i] ?? []).map(({ start, end, text }) => ({
      start,
      end,
      text,
      words: contentWords(text),
      tells: tells(block, text),
    }));
  }),
);

/** `told` is how many words stand in lines that tell something, and `exact` a hash of all the words. */
export type Wording = readonly [told: number, exact: number, sketch: string];

export const wording: SummaryField<Wording> = summaryField(
  "wording",
  (note) => {
    const [{ blocks }, lines] = [outline(note), blockLines(note)];
    const first = titleBlock(note) ? 1 : 0;
    const undated: string[] = [];
    for (const texts of undatedLines(note).slice(first)) for (const text of texts) undated.push(text);
    const { hashes, ends } = contentTermHashes(withNot(undated.join("\n")));
    const mayBeStub = STUB.test(note.text);
    let told = 0;
    for (let i = first, number = 0, before = 0; i < blocks.length; i++) {
      for (const { text } of lines[i] ?? []) {
        const end = ends[number++] ?? hashes.length;
        if (end > before && tells(blocks[i] as Block, text, mayBeStub)) told += end - before;
        before = end;
      }
    }
    let exact = 0;
    for (const hash of hashes) exact = Math.imul(exact ^ (exact >>> 15) ^ hash, 0x9e3779b1);
    return [told, exact, told > 0 ? sketchOf(hashes) : ""];
  },
  [0, 0, ""],
);
