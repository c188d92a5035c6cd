import { scramble } from "../../../base/hash.ts";
import { type Block, outline } from "../../../notes/markdown/outline.ts";
import { blockLines, type Line, TASK, titleBlock } from "../../../notes/markdown/prose-lines.ts";
import type { SummaryField } from "../../../notes/note.ts";
import { type Fact, memo, summaryField } from "../../../notes/note.ts";
import { isRecord } from "../../../notes/records.ts";
import { isRetired } from "../../../notes/retired.ts";
import { lineWords } from "../../../notes/words/line-words.ts";
import { withoutMoments } from "../../../notes/words/moments.ts";
import { type Word, wordsOf } from "../../../notes/words/terms.ts";
import { type ParitySet, paritySetOf } from "./parity-set.ts";
import { sketchOf } from "./sketch.ts";

const CONTRACTED_NOT = /n['’]t\b/g;

const withNot = (text: string): Word[] => wordsOf(withoutMoments(text).replace(CONTRACTED_NOT, " not"));

/** The stems of a text's words, less filler, dates and times. A script without spaces gives pairs of characters. */
export function contentWords(text: string): string[] {
  return withNot(text).flatMap((word, i, words) => {
    if (!word.isUnspaced) return word.isFiller ? [] : word.stem;
    return words[i - 1]?.isUnspaced ? words[i - 1]?.term + word.term : [];
  });
}

/** Adds a hash for each of the `contentWords`. */
function addHashes(words: readonly Word[], hashes: number[]): void {
  let previous: Word | undefined;
  for (const word of words) {
    if (word.isUnspaced) {
      if (previous?.isUnspaced) hashes.push(Math.imul(previous.hash, 0x9e3779b1) ^ word.hash);
    } else if (!word.isFiller) hashes.push(word.stemHash);
    previous = word;
  }
}

export interface WordedLine extends Line {
  /** How many content words it has. */
  readonly words: number;
  /** False for a heading, task, question, bare label, property, import or embed, which a blank form has too. */
  readonly tells: boolean;
}

const FORM_START =
  /^(?:!?\[\[[^\]]*\]\]$|@\S+$|[\w-]{1,40}:: |\W{0,3}(?:tbd|placeholder|coming soon|work in progress)\b)/i;
const FORM_END = /[?？:：][*_]{0,2}$/;
const STUB = /\b(?:is a stub|goes here)\b/i;

function tells(block: Block, text: string, mayBeStub: boolean): boolean {
  if (block.kind !== "paragraph" && block.header === undefined) return false;
  return (
    !TASK.test(text) && !FORM_START.test(text) && !FORM_END.test(text.slice(-3)) && !(mayBeStub && STUB.test(text))
  );
}

/** The lines of a note's body, less its title, and the hashes of all their content words. */
export const body: Fact<{ lines: readonly WordedLine[]; hashes: readonly number[] }> = memo((note) => {
  const { blocks } = outline(note);
  const words = lineWords(note);
  const mayBeStub = STUB.test(note.text);
  const mayContract = note.text.search(CONTRACTED_NOT) >= 0;
  const [found, hashes]: [WordedLine[], number[]] = [[], []];
  for (let i = titleBlock(note) ? 1 : 0; i < blocks.length; i++) {
    blockLines(note)[i]?.forEach(({ start, end, text }, n) => {
      const before = hashes.length;
      addHashes(mayContract && text.search(CONTRACTED_NOT) >= 0 ? withNot(text) : (words[i]?.[n] ?? []), hashes);
      found.push({
        start,
        end,
        text,
        words: hashes.length - before,
        tells: tells(blocks[i] as Block, text, mayBeStub),
      });
    });
  }
  return { lines: found, hashes };
});

/** A hash of each two neighbours. */
export function bigrams(hashes: readonly number[]): number[] {
  const found = hashes.slice(1);
  for (let i = 0; i < found.length; i++)
    found[i] = scramble((Math.imul(hashes[i] as number, 0x5f356495) + (found[i] as number)) | 0) | 0;
  return found;
}

/** `told` is how many of the words stand in lines that tell something, and `exact` is a hash of all the words. */
export type Wording = readonly [told: number, exact: number, sketch: string, words: number, bigrams: ParitySet];

export const wording: SummaryField<Wording> = summaryField(
  "wording",
  (note) => {
    if (isRecord(note) || isRetired(note)) return [0, 0, "", 0, [0, ""]];
    const { lines, hashes } = body(note);
    const told = lines.reduce((sum, { words, tells }) => sum + (tells ? words : 0), 0);
    const exact = hashes.reduce((all, hash) => Math.imul(all ^ (all >>> 15) ^ hash, 0x9e3779b1), 0);
    return [told, exact, told > 0 ? sketchOf(hashes) : "", hashes.length, paritySetOf(bigrams(hashes))];
  },
  [0, 0, "", 0, [0, ""]],
);
