// A token is a word, or something that a sentence treats as one: a date, a version, a path, a span of code.
import { foldWords } from "../../base/compare.ts";
import { asciiTable } from "../../base/scan.ts";
import { MOMENT, MONTH_NAMES } from "./moments.ts";
import { hasDigit, hashWord, isUnspaced, Scanner, stem, type Word } from "./terms.ts";
import { CLASSES_BY_STEM, CLASSES_BY_WORD, IS, NUMERALS } from "./vocabulary.ts";

export interface Token {
  /** Its normal spelling. */
  readonly word: string;
  /** The bits of `IS` that hold of it. */
  readonly classes: number;
  /** A hash of its stem; in code of several words, of the last. */
  readonly stem: number;
  /** In code of several words, a hash of each of the others. */
  readonly leading: readonly number[] | undefined;
}

const UNSPACED = String.raw`[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]`;
const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}])`;
const REST = String.raw`\x60[^\x60]+\x60|'s\b|#\d+|[<>≤≥]`;
/** The source of the pattern that defines a token. */
export const TOKEN = `${MOMENT}|${REST}|${UNSPACED}|${LETTER}+(?:[-_./@,:]${LETTER}+)*[+#]*`;
const TOKEN_HERE = new RegExp(TOKEN, "iuy");
const ASCII_TOKEN_HERE = new RegExp(`${MOMENT}|${REST}|[a-z0-9]+(?:[-_./@,:][a-z0-9]+)*[+#]*`, "iy");
const FOREIGN = /[^\0-\x7f\u2010-\u2027\u2190-\u21ff]/;
const HAS_UNSPACED = new RegExp(UNSPACED);
/** The ASCII signs that can start a token. */
const OPENERS = asciiTable(/[`'#<>]/);
const NAME_OPENERS = asciiTable(/[A-Z`']/);
const JOINERS = asciiTable(/[-_./@,:]/);
const SUFFIXES = asciiTable(/[+#]/);
const NUMBER = new RegExp(`^(?:v?\\d[\\d.,:]*[a-z]{0,3}|(?:${MOMENT}))$`);

function classesOfEnding(word: string): number {
  if (word.endsWith("s")) return word.length > 1 && !word.endsWith("ss") ? IS.thirdPerson : 0;
  return word.endsWith("ed") && word.length > 2 && !word.endsWith("eed") ? IS.participle : 0;
}

function classesOfOpening(written: string): number {
  const first = written.charCodeAt(0);
  if (first < 128 && !NAME_OPENERS[first]) return 0;
  if (written.startsWith("`")) return IS.name;
  if (written === "'s") return IS.properNoun;
  if (!/^\p{Lu}/u.test(written)) return 0;
  return /^.\p{Ll}/u.test(written) ? IS.name | IS.properNoun : IS.name;
}

export function tokenOf(
  written: string,
  term = foldWords(written.startsWith("`") ? written.slice(1, -1) : written),
): Token {
  // One spelling for "two" and "2", and for "1,000" and "1000".
  const withDigit = hasDigit(term);
  const word = withDigit ? term.replace(/,(?=\d{3})|^v(?=\d)|\.0+$/g, "") : (NUMERALS.get(term) ?? term);
  const root = word === "has" ? "have" : stem(word);
  let classes = (CLASSES_BY_WORD.get(word) ?? 0) | (CLASSES_BY_STEM.get(root) ?? 0);
  classes |= classesOfOpening(written) | classesOfEnding(word);
  if (withDigit || word !== term) classes |= NUMBER.test(word) ? IS.withDigit | IS.number : IS.withDigit;
  if (isUnspaced(word)) classes |= IS.unspaced;
  const leading = root.includes(" ") ? root.split(" ").map(hashWord) : undefined;
  return { word, classes, stem: leading?.pop() ?? hashWord(root), leading };
}

/** A month or a digit may start a date. And `TOKEN` splits fewer scripts into characters than the scanner does. */
function needsPattern({ written, term, hasDigit, isUnspaced }: Word): boolean {
  if (MONTH_NAMES.has(term) || (hasDigit && /^\d/.test(written))) return true;
  return HAS_UNSPACED.test(written) ? written.length > 1 : isUnspaced;
}

/** The token at a word that ends at `end`, if it is surely just that word. */
function simpleToken(word: Word, units: Uint16Array, end: number): Token | false {
  // `??=` or a test for truth would fetch the token from memory, one word after another.
  if (word.token === undefined) word.token = !needsPattern(word) && tokenOf(word.written, word.term);
  const token = word.token as Token | false;
  const next = units[end] as number;
  if (next <= 32 || word.isUnspaced) return token;
  return next > 127 || SUFFIXES[next] || (JOINERS[next] && (units[end + 1] as number) > 32) ? false : token;
}

/** Every match of `TOKEN`. Most tokens are single words, and need no pattern. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  const scanner = new Scanner(text);
  const { units } = scanner;
  let pattern: RegExp | undefined;
  for (let at = 0, { length } = text; at < length; ) {
    const word = scanner.read(at);
    const token = word !== undefined && simpleToken(word, units, scanner.end);
    const unit = units[at] as number;
    if (token !== false) tokens.push(token);
    else if (word || unit > 127 || OPENERS[unit]) {
      pattern ??= FOREIGN.test(text) ? TOKEN_HERE : ASCII_TOKEN_HERE;
      pattern.lastIndex = at;
      if (pattern.test(text)) {
        tokens.push(tokenOf(text.slice(at, pattern.lastIndex)));
        at = pattern.lastIndex;
        continue;
      }
    }
    at = scanner.next();
  }
  return tokens;
}
