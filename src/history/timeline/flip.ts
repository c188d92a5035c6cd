// Finds flips: edits that change what a line states, such as a number, a date or a negation.

import { distance } from "fastest-levenshtein";
import { dayOf } from "../../base/dates.ts";
import { replacements } from "../../base/diff.ts";
import { hasMoment } from "../../notes/words/moments.ts";
import { TOKEN, type Token, tokenOf } from "../../notes/words/tokens.ts";
import { IS } from "../../notes/words/vocabulary.ts";

export interface Flip {
  readonly kind: "negation" | "date" | "number" | "value";
  readonly from: string;
  readonly to: string;
}

interface Word extends Token {
  readonly written: string;
  /** The same for two spellings of one word, number or date. */
  readonly key: string;
}

const NEGATION = String.raw`\b(?:[a-z]{2,6}n['’]t|cannot|no longer)\b`;
const WHOLE_NEGATION = new RegExp(`^${NEGATION}$`, "i");
const WORD = new RegExp(String.raw`${NEGATION}|[$€£¥%]|(?<![\w-])-\d[\d.,]{0,20}\b|${TOKEN}`, "giu");
const LIST_NUMBER = /^\s*\d{1,9}[.)]\s/;
/** Timestamps change with every edit, and are not facts. */
const TIMESTAMP = /^[\s*_-]{0,9}(?:last|date)?[ _-]?(?:updated|modified)(?:[ _-]?(?:at|on))?[*_]{0,2}:/i;
const MAX_LINE_LENGTH = 2000;
const MAX_VALUE_WORDS = 4;
const MIN_TYPO_LENGTH = 5;

function wordsOf(line: string): Word[] {
  return (line.replace(LIST_NUMBER, "").match(WORD) ?? []).map((written) => {
    const token = tokenOf(WHOLE_NEGATION.test(written) ? "not" : written);
    const day = token.classes & IS.withDigit ? dayOf(written) : undefined;
    const key = day === undefined ? `${token.classes & IS.withDigit ? token.word : token.stem}` : `day ${day}`;
    return { ...token, written, key };
  });
}

const having = (words: readonly Word[], classes: number): Word[] => words.filter((word) => word.classes & classes);
const contentWords = (words: readonly Word[]): Word[] =>
  words.filter(({ classes }) => !(classes & (IS.filler | IS.unstressed)));
const keysOf = (words: readonly Word[]): string[] => words.map(({ key }) => key);

function spelled(words: readonly Word[]): string {
  return words
    .map(({ written, classes }, i) => (i === 0 || classes & IS.unspaced ? written : ` ${written}`))
    .join("")
    .replace(/(?<=[$€£¥]) | (?=%|'s\b)/g, "");
}

function isTypoMended(from: readonly Word[], to: readonly Word[]): boolean {
  const [a = "", b = ""] = [from, to].map((words) => words.map(({ word }) => word).join(""));
  if (a === b) return true;
  if (!/^\p{L}+$/u.test(a + b) || Math.min(a.length, b.length) < MIN_TYPO_LENGTH) return false;
  return distance(a, b) <= ([...a].sort().join() === [...b].sort().join() ? 2 : 1);
}

interface Swap {
  readonly from: readonly Word[];
  readonly to: readonly Word[];
  /** The unchanged words on either side. */
  readonly next: Word | undefined;
  readonly previous: Word | undefined;
}

function negationFlip({ from, to, next, previous }: Swap): Flip {
  // "not" alone would be shown against nothing.
  const isBare = from.length === 0 || to.length === 0;
  const inContext = (words: readonly Word[]): string =>
    spelled(!isBare ? words : next ? [...words, next] : previous ? [previous, ...words] : words);
  return { kind: "negation", from: inContext(from), to: inContext(to) };
}

function numberFlip({ from, to }: Swap): Flip[] {
  const [old, now] = [having(from, IS.number), having(to, IS.number)];
  if (old.length === 0 || now.length === 0 || keysOf(old).join() === keysOf(now).join()) return [];
  const isShort = Math.max(from.length, to.length) <= MAX_VALUE_WORDS;
  const isDate = [...old, ...now].every(({ word }) => hasMoment(word) || /days?$/.test(word));
  return [{ kind: isDate ? "date" : "number", from: spelled(isShort ? from : old), to: spelled(isShort ? to : now) }];
}

function valueFlip({ from, to }: Swap): Flip[] {
  const [old, now] = [contentWords(from), contentWords(to)];
  const most = having([...old, ...now], IS.unspaced).length > 0 ? 2 * MAX_VALUE_WORDS : MAX_VALUE_WORDS;
  const isValue = [old, now].every(({ length }) => length > 0 && length <= most) && !isTypoMended(old, now);
  return isValue ? [{ kind: "value", from: spelled(from), to: spelled(to) }] : [];
}

/** Empty where the line was only added to, restyled or wholly rewritten. */
export function flipsBetween(before: string, after: string): Flip[] {
  if (Math.max(before.length, after.length) > MAX_LINE_LENGTH || TIMESTAMP.test(after)) return [];
  const [old, now] = [wordsOf(before), wordsOf(after)];
  const swaps = replacements(keysOf(old), keysOf(now)).map(
    ({ before, after }): Swap => ({
      from: old.slice(before.start, before.end),
      to: now.slice(after.start, after.end),
      next: old[before.end],
      previous: old[before.start - 1],
    }),
  );
  const [gone, come] = [swaps.flatMap(({ from }) => from), swaps.flatMap(({ to }) => to)];
  if (contentWords(old).length === contentWords(gone).length) return [];
  const negations = (words: readonly Word[]): number => having(words, IS.negation).length;
  // A new clause may hold a "not" of its own, and deny nothing that was there.
  const negates = ({ from, to }: Swap): boolean =>
    negations(from) !== negations(to) && Math.max(contentWords(from).length, contentWords(to).length) <= 2;
  const isNegated = (negations(old) + negations(now)) % 2 === 1;
  const isReordered = keysOf(contentWords(gone)).sort().join() === keysOf(contentWords(come)).sort().join();
  const replaced = swaps.filter(({ from, to }) => contentWords(from).length > 0 && contentWords(to).length > 0);
  return swaps.flatMap((swap) => {
    if (negates(swap)) return isNegated ? [negationFlip(swap)] : [];
    const numbers = numberFlip(swap);
    if (numbers.length > 0) return numbers;
    // Many words changed in many places is a rewording.
    const isRewording = replaced.length > (isReordered ? 2 : 1) && !having(swap.from, IS.name).length;
    return isRewording || negations([...swap.from, ...swap.to]) > 1 ? [] : valueFlip(swap);
  });
}
