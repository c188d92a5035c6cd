import { scramble } from "../../../base/hash.ts";
import { type Block, outline } from "../../../notes/markdown/outline.ts";
import { blockLines, type Line, TASK, titleBlock } from "../../../notes/markdown/prose-lines.ts";
import type { SummaryField } from "../../../notes/note.ts";
import { type Fact, memo, summaryField } from "../../../notes/note.ts";
import { lineWords } from "../../../notes/words/line-words.ts";
import { withoutMoments } from "../../../notes/words/moments.ts";
import { type Stem, type Word, wordsOf } from "../../../notes/words/terms.ts";
import { type ParitySet, paritySetOf } from "./parity-set.ts";
import { sketchOf } from "./sketch.ts";

const CONTRACTED_NOT = /n['’]t\b/g;

/** The stems of the words that are no filler. A script without spaces gives pairs of characters. */
function stemsOf(words: readonly Word[]): Stem[] {
  const stems: Stem[] = [];
  let previous: Word | undefined;
  for (const word of words) {
    if (!word.isUnspaced) {
      if (!word.isFiller) stems.push(word);
    } else if (previous?.isUnspaced)
      stems.push({ stem: previous.term + word.term, stemHash: Math.imul(previous.hash, 0x9e3779b1) ^ word.hash });
    previous = word;
  }
  return stems;
}

/** The stems that carry a text's content, without dates and times. */
export function contentStems(text: string): Stem[] {
  return stemsOf(wordsOf(withoutMoments(text).replace(CONTRACTED_NOT, " not")));
}

export interface WordedLine extends Line {
  readonly stems: readonly Stem[];
  /** False for a heading, task, question, bare label or embed, which a blank form has too. */
  readonly tells: boolean;
}

const FORM_START = /^(?:!?\[\[[^\]]*\]\]$|\W{0,3}(?:tbd|placeholder)\b)/i;
const FORM_END = /[?？:：][*_]{0,2}$/;
const STUB = /\b(?:is a stub|goes here)\b/i;

function tells(block: Block, text: string, mayBeStub: boolean): boolean {
  if (block.kind !== "paragraph" && block.header === undefined) return false;
  return (
    !TASK.test(text) && !FORM_START.test(text) && !FORM_END.test(text.slice(-3)) && !(mayBeStub && STUB.test(text))
  );
}

/** The lines of a note's body, less its title. */
export const wordedLines: Fact<readonly WordedLine[]> = memo((note) => {
  const [{ blocks }, lines, words] = [outline(note), blockLines(note), lineWords(note)];
  const mayBeStub = STUB.test(note.text);
  const mayContract = note.text.search(CONTRACTED_NOT) >= 0;
  const found: WordedLine[] = [];
  for (let i = titleBlock(note) ? 1 : 0; i < blocks.length; i++) {
    lines[i]?.forEach(({ start, end, text }, n) => {
      const isContracted = mayContract && text.search(CONTRACTED_NOT) >= 0;
      const stems = isContracted ? contentStems(text) : stemsOf(words[i]?.[n] ?? []);
      found.push({ start, end, text, stems, tells: tells(blocks[i] as Block, text, mayBeStub) });
    });
  }
  return found;
});

export const stemHashes: Fact<readonly number[]> = memo((note) => {
  const hashes: number[] = [];
  for (const { stems } of wordedLines(note)) for (const { stemHash } of stems) hashes.push(stemHash);
  return hashes;
});

/** A hash of each two neighbours. */
export function bigrams(hashes: readonly number[]): number[] {
  return hashes.slice(1).map((hash, i) => scramble(Math.imul(hashes[i] as number, 0x9e3779b1) + hash) | 0);
}

/** `told` is how many of the words stand in lines that tell something, and `exact` is a hash of all the words. */
export type Wording = readonly [told: number, exact: number, sketch: string, words: number, bigrams: ParitySet];

export const wording: SummaryField<Wording> = summaryField(
  "wording",
  (note) => {
    const hashes = stemHashes(note);
    const told = wordedLines(note).reduce((sum, { stems, tells }) => sum + (tells ? stems.length : 0), 0);
    const exact = hashes.reduce((all, hash) => Math.imul(all ^ (all >>> 15) ^ hash, 0x9e3779b1), 0);
    return [told, exact, told > 0 ? sketchOf(hashes) : "", hashes.length, paritySetOf(bigrams(hashes))];
  },
  [0, 0, "", 0, [0, ""]],
);
