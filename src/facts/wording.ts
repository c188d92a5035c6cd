import { sketchOf } from "../text/sketch.ts";
import { addContentTermHashes, contentTerms } from "../text/term-hashes.ts";
import { withoutMoments } from "../text/terms.ts";
import { type Fact, fact, storedFact } from "../vault/note.ts";
import { type Block, outline } from "./outline.ts";
import { type Line, linesOf, TASK, titleBlock } from "./prose-lines.ts";

function timeless(text: string): string {
  const rest = withoutMoments(text);
  return /n['’]t/.test(rest) ? rest.replace(/n['’]t\b/g, " not") : rest;
}

/** The words that carry a text's matter, without dates and times. */
export function contentWords(text: string): string[] {
  return contentTerms(timeless(text));
}

export interface WordedLine extends Line {
  readonly words: readonly string[];
  /** As against a heading, task, question, bare label or embed, which a blank form has too. */
  readonly tells: boolean;
}

const FORM_START = /^(?:!?\[\[[^\]]*\]\]$|\W{0,3}(?:tbd|placeholder)\b)/i;
const FORM_END = /[?？:：][*_]{0,2}$/;
const STUB = /\b(?:is a stub|goes here)\b/i;

function tells(block: Block, text: string): boolean {
  if (block.kind !== "paragraph" && block.header === undefined) return false;
  return !TASK.test(text) && !FORM_START.test(text) && !FORM_END.test(text.slice(-3)) && !STUB.test(text);
}

/** A note's body, less its title. */
export const wordedLines: Fact<readonly WordedLine[]> = fact((note) =>
  outline(note).blocks.flatMap((block) => {
    if (block === titleBlock(note)) return [];
    return linesOf(note, block).map(({ start, end, text }) => ({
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

export const wording: Fact<Wording> = storedFact("wording", (note) => {
  const title = titleBlock(note);
  const hashes: number[] = [];
  let told = 0;
  for (const block of outline(note).blocks) {
    if (block === title) continue;
    for (const { text } of linesOf(note, block)) {
      const before = hashes.length;
      addContentTermHashes(timeless(text), hashes);
      if (hashes.length > before && tells(block, text)) told += hashes.length - before;
    }
  }
  let exact = 0;
  for (const hash of hashes) exact = Math.imul(exact ^ (exact >>> 15) ^ hash, 0x9e3779b1);
  return [told, exact, told > 0 ? sketchOf(hashes) : ""];
});
