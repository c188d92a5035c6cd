import { codeAt } from "../../../base/code-at.ts";
import { addTo, groupBy } from "../../../base/group.ts";
import { outline } from "../../../notes/markdown/outline.ts";
import { TASK, undatedLines } from "../../../notes/markdown/prose-lines.ts";
import type { Note } from "../../../notes/note.ts";
import { isCommonSign } from "../../../notes/words/term-hashes.ts";
import { terms } from "../../../notes/words/terms.ts";
import { isAsciiLetter } from "../../../notes/words/word-hash.ts";

interface Letters {
  readonly hash: number;
  readonly words: number;
}

/** Most lines differ within this many letters. */
const OPENING = 16;

/**
 * A hash of a line's letters alone, or of the `most` first, and no fewer words than they make. `isFolded` text is terms
 * between spaces.
 */
function lettersOf(text: string, most: number, isFolded = false): Letters {
  let [hash, letters, words] = [0, 0, 0];
  let inWord = false;
  for (let i = 0, { length } = text; i < length; i++) {
    const code = codeAt(text, i);
    if (code > 127 && !isFolded && !isCommonSign(code)) return lettersOf(terms(text).join(" "), most, true);
    if (letters === most) break;
    const isLetter = isAsciiLetter(code) || (isFolded && code > 127);
    if (isLetter) {
      hash = Math.imul(hash ^ (code | 32), 0x9e3779b1);
      letters++;
      if (!inWord) words++;
    }
    inWord = isLetter;
  }
  return { hash: hash >> 2, words };
}

/**
 * At most how many words of a note's prose stand in lines that it has `often` times or more, and how many in lines
 * that it had before. Lines that differ only in numbers and punctuation count as one.
 */
export function repeatedWords(note: Note, often: number): { often: number; again: number } {
  const byOpening = new Map<number, string[]>();
  const lines = undatedLines(note);
  outline(note).blocks.forEach((block, i) => {
    if (block.kind !== "paragraph" || TASK.test(note.text.slice(block.start, block.end))) return;
    for (const text of lines[i] ?? []) addTo(byOpening, lettersOf(text, OPENING).hash, text);
  });
  const counts = { often: 0, again: 0 };
  for (const alike of byOpening.values()) {
    if (alike.length < 2) continue;
    const whole = alike.map((text) => lettersOf(text, Number.POSITIVE_INFINITY));
    for (const same of groupBy(whole, ({ hash }) => hash).values()) {
      const words = same.reduce((sum, line) => sum + line.words, 0);
      counts.again += words - (same[0] as Letters).words;
      if (same.length >= often) counts.often += words;
    }
  }
  return counts;
}
