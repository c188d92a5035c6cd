import { codeAt } from "../../base/code-at.ts";
import { foldCase } from "../../base/compare.ts";
import { asciiTable } from "../../base/long-run.ts";
import { hasDigit, isUnspaced, MOMENT, stem } from "./terms.ts";
import { unitsOf } from "./units.ts";
import { NUMERALS } from "./vocabulary.ts";
import { IS, LISTED, placeOf } from "./word-classes.ts";
import { AsciiWord, hashWord, IN_ASCII_WORD, isAsciiLetter } from "./word-hash.ts";

/** A word of a sentence, with all that can be known of it alone. */
export interface Token {
  /** Its one spelling. */
  readonly word: string;
  /** The bits of `IS` that hold of it. */
  readonly classes: number;
  /** A hash of its stem; in code of several words, of the last. */
  readonly stem: number;
  /** In code of several words, a hash of each of the others. */
  readonly leading: readonly number[] | undefined;
}

const [D, E, S, BACKTICK] = Buffer.from("des`");
const UNSPACED = String.raw`[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]`;
const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}])`;
const REST = String.raw`\x60[^\x60]+\x60|'s\b|#\d+|[<>≤≥]`;
/** The source of the pattern that defines a token. */
export const TOKEN = `${MOMENT}|${REST}|${UNSPACED}|${LETTER}+(?:[-_./@,:]${LETTER}+)*[+#]*`;
const TOKEN_HERE = new RegExp(TOKEN, "iuy");
const ASCII_TOKEN_HERE = new RegExp(`${MOMENT}|${REST}|[a-z0-9]+(?:[-_./@,:][a-z0-9]+)*[+#]*`, "iy");
const FOREIGN = /[^\0-\x7f\u2010-\u2027\u2190-\u21ff]/;
const OPENERS = asciiTable(/[\d`'#<>]/);
const NAME_OPENERS = asciiTable(/[A-Z`']/);
const JOINERS = asciiTable(/[-_./@,:]/);
const NUMBER = new RegExp(`^(?:v?\\d[\\d.,:]*[a-z]{0,3}|(?:${MOMENT}))$`);

/** One spelling for "two" and "2", and for "1,000" and "1000". */
function normal(written: string): string {
  const word = foldCase(written.startsWith("`") ? written.slice(1, -1) : written);
  if (hasDigit(word)) return word.replace(/,(?=\d{3})|^v(?=\d)|\.0+$/g, "");
  return NUMERALS.get(word) ?? word;
}

/** What its last three letters tell of a word. 0 stands for a letter that it lacks. */
function classesOfEnding(third: number, second: number, last: number): number {
  if (second === 0) return 0;
  if (last === S) return second === S ? 0 : IS.thirdPerson;
  return last === D && second === E && third !== 0 && third !== E ? IS.participle : 0;
}

/** What the first letters of a word, as written, tell of it. */
function classesOfOpening(written: string): number {
  const first = codeAt(written, 0);
  if (first < 128 && !NAME_OPENERS[first]) return 0;
  if (first === BACKTICK) return IS.name;
  return (/^\p{Lu}/u.test(written) ? IS.name : 0) | (/^(?:\p{Lu}\p{Ll}|'s$)/u.test(written) ? IS.properNoun : 0);
}

function listedClasses(hash: number, stem: number): number {
  return (LISTED.own[placeOf(hash)] as number) | (LISTED.asStem[placeOf(stem)] as number);
}

export function tokenOf(written: string): Token {
  const word = normal(written);
  const root = word === "has" ? "have" : stem(word);
  const hash = hashWord(word);
  const rootHash = root === word ? hash : hashWord(root);
  const { length } = word;
  const fromEnd = (back: number): number => (length >= back ? codeAt(word, length - back) : 0);
  let classes =
    listedClasses(hash, rootHash) | classesOfOpening(written) | classesOfEnding(fromEnd(3), fromEnd(2), fromEnd(1));
  if (hasDigit(word)) classes |= NUMBER.test(word) ? IS.withDigit | IS.number : IS.withDigit;
  if (isUnspaced(word)) classes |= IS.unspaced;
  const leading = root.includes(" ") ? root.split(" ").map(hashWord) : undefined;
  return { word, classes, stem: leading?.pop() ?? rootHash, leading };
}

const run = new AsciiWord();

/** A word of ASCII letters. Few are ever asked for their spelling, so that is cut from the text only then. */
class PlainToken implements Token {
  readonly classes: number;
  readonly stem: number;
  readonly leading = undefined;
  readonly #text: string;
  readonly #start: number;
  readonly #end: number;

  constructor(text: string, start: number, end: number, classes: number, stem: number) {
    this.classes = classes;
    this.stem = stem;
    this.#text = text;
    this.#start = start;
    this.#end = end;
  }

  get word(): string {
    return this.#text.slice(this.#start, this.#end).toLowerCase();
  }
}

/** As `tokenOf`, for the word at `start`, if it has only ASCII letters and is regular. It leaves `run` at the word. */
function plainTokenAt(text: string, units: Uint16Array, start: number): Token | undefined {
  run.read(units, start);
  const { end, hash, stem } = run;
  if (run.hasDigit || LISTED.irregular[placeOf(hash)]) return undefined;
  const fromEnd = (back: number): number => (end - back >= start ? (units[end - back] as number) | 32 : 0);
  let classes = listedClasses(hash, stem) | classesOfEnding(fromEnd(3), fromEnd(2), fromEnd(1));
  if ((units[start] as number) < 97)
    classes |= end > start + 1 && (units[start + 1] as number) >= 97 ? IS.name | IS.properNoun : IS.name;
  return new PlainToken(text, start, end, classes, stem);
}

/** Whether a run of ASCII letters and digits that stops at `end` is surely a whole token. */
function endsToken(units: Uint16Array, end: number): boolean {
  const unit = units[end] as number;
  if (unit <= 32) return true;
  if (unit > 127 || unit === 35 || unit === 43) return false;
  const next = units[end + 1] as number;
  return !JOINERS[unit] || (next < 128 && IN_ASCII_WORD[next] === 0);
}

/** Every match of `TOKEN`. Only what is more than a plain word needs the pattern. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  const units = unitsOf(text);
  let pattern: RegExp | undefined;
  for (let at = 0, { length } = text; at < length; ) {
    const unit = units[at] as number;
    if (isAsciiLetter(unit)) {
      const token = plainTokenAt(text, units, at);
      if (token && !(token.classes & IS.month) && endsToken(units, run.end)) {
        tokens.push(token);
        at = run.end;
        continue;
      }
    } else if (unit < 128 && !OPENERS[unit]) {
      at++;
      continue;
    }
    pattern ??= FOREIGN.test(text) ? TOKEN_HERE : ASCII_TOKEN_HERE;
    pattern.lastIndex = at;
    if (pattern.test(text)) {
      tokens.push(tokenOf(text.slice(at, pattern.lastIndex)));
      at = pattern.lastIndex;
    } else at++;
  }
  return tokens;
}
