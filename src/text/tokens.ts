import { codeAt } from "./code-at.ts";
import { foldCase } from "./compare.ts";
import { asciiTable } from "./long-run.ts";
import { FILLER, hasDigit, isUnspaced, MOMENT, MONTH_NAMES, stem, wordSet } from "./terms.ts";
import * as WORDS from "./vocabulary.ts";
import { AsciiWord, hashWord, isAsciiDigit, isAsciiLetter } from "./word-hash.ts";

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

export const IS = {
  negation: 1 << 0,
  copula: 1 << 1,
  verb: 1 << 2,
  article: 1 << 3,
  possessive: 1 << 4,
  adverb: 1 << 5,
  filler: 1 << 6,
  generic: 1 << 7,
  owner: 1 << 8,
  environment: 1 << 9,
  hedge: 1 << 10,
  past: 1 << 11,
  lasting: 1 << 12,
  number: 1 << 13,
  withDigit: 1 << 14,
  manyValued: 1 << 15,
  choosing: 1 << 16,
  opensRelation: 1 << 17,
  single: 1 << 18,
  indefinite: 1 << 19,
  name: 1 << 20,
  properNoun: 1 << 21,
  unspaced: 1 << 22,
  or: 1 << 23,
  month: 1 << 24,
  participle: 1 << 25,
  thirdPerson: 1 << 26,
  pronoun: 1 << 27,
  unstressed: 1 << 28,
} as const;

const [D, E, S] = Buffer.from("des");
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
const WEEKDAYS = "mon tues wednes thurs fri satur sun".split(" ").flatMap((day) => [`${day}day`, `${day}days`]);
const NUMBER = new RegExp(`^(?:v?\\d[\\d.,:]*[a-z]{0,3}|(?:${MOMENT}))$`);

/** What is known of a listed word: its classes, those of a word with it for a stem, and whether it is respelt. */
interface Entry {
  own: number;
  asStem: number;
  irregular: number;
}

const UNLISTED: Readonly<Entry> = { own: 0, asStem: 0, irregular: 0 };
/** By the word's hash. */
const ENTRIES = new Map<number, Entry>();

function enter(field: keyof Entry, lists: readonly (readonly [bits: number, words: Iterable<string>])[]): void {
  for (const [bits, words] of lists) {
    for (const hash of Array.from(words, hashWord)) {
      const entry = ENTRIES.get(hash) ?? { ...UNLISTED };
      entry[field] |= bits;
      ENTRIES.set(hash, entry);
    }
  }
}

const entryOf = (hash: number): Entry => ENTRIES.get(hash) ?? UNLISTED;

enter("own", [
  [IS.negation | IS.adverb, WORDS.NEGATIONS],
  [IS.copula | IS.verb, WORDS.COPULAS],
  [IS.verb, WORDS.VERBS],
  [IS.article, wordSet("the a an")],
  [IS.possessive, ["'s"]],
  [IS.adverb, ["always"]],
  [IS.filler, FILLER],
  [IS.owner, WORDS.OWNERS],
  [IS.environment, WORDS.ENVIRONMENTS],
  [IS.hedge, WORDS.HEDGES],
  [IS.past, WORDS.PAST],
  [IS.lasting, wordSet("born founded")],
  [IS.manyValued, WORDS.MANY_VALUED],
  [IS.choosing, WORDS.CHOOSING],
  [IS.opensRelation, [...WORDS.SINGLE_RELATIONS].map((relation) => relation.split(" ")[0] ?? "")],
  [IS.single, WORDS.SINGLE],
  [IS.indefinite, WORDS.INDEFINITE],
  [IS.or, ["or"]],
  [IS.pronoun, WORDS.PRONOUNS],
  [IS.unstressed, WORDS.UNSTRESSED],
  [IS.number, WEEKDAYS],
  [IS.month, MONTH_NAMES],
]);
enter("asStem", [
  [IS.verb, WORDS.VERBS],
  [IS.generic, WORDS.GENERIC],
]);
enter("irregular", [[1, ["has", ...WORDS.NUMERALS.keys()]]]);

/** One spelling for "two" and "2", and for "1,000" and "1000". */
function normal(written: string): string {
  const word = foldCase(written.startsWith("`") ? written.slice(1, -1) : written);
  if (hasDigit(word)) return word.replace(/,(?=\d{3})|^v(?=\d)|\.0+$/g, "");
  return WORDS.NUMERALS.get(word) ?? word;
}

function classesOfEnding(word: string): number {
  const { length } = word;
  const last = length > 1 ? codeAt(word, length - 1) : 0;
  if (last === S) return codeAt(word, length - 2) === S ? 0 : IS.thirdPerson;
  return last === D && length > 2 && codeAt(word, length - 2) === E && codeAt(word, length - 3) !== E
    ? IS.participle
    : 0;
}

/** What the first letters of a word, as written, tell of it. */
function classesOfOpening(written: string): number {
  const first = codeAt(written, 0);
  if (first < 128 && !NAME_OPENERS[first]) return 0;
  return (/^[\p{Lu}`]/u.test(written) ? IS.name : 0) | (/^(?:\p{Lu}\p{Ll}|'s$)/u.test(written) ? IS.properNoun : 0);
}

export function tokenOf(written: string): Token {
  const word = normal(written);
  const root = word === "has" ? "have" : stem(word);
  const hash = hashWord(word);
  const rootHash = root === word ? hash : hashWord(root);
  let classes = entryOf(hash).own | entryOf(rootHash).asStem | classesOfOpening(written) | classesOfEnding(word);
  if (hasDigit(word)) classes |= NUMBER.test(word) ? IS.withDigit | IS.number : IS.withDigit;
  if (isUnspaced(word)) classes |= IS.unspaced;
  const leading = root.includes(" ") ? root.split(" ").map(hashWord) : undefined;
  return { word, classes, stem: leading?.pop() ?? rootHash, leading };
}

const run = new AsciiWord();

/** As `tokenOf`, for the word at `start`, if it has only ASCII letters and is regular. It leaves `run` at the word. */
function plainTokenAt(text: string, start: number): Token | undefined {
  run.read(text, start);
  const entry = entryOf(run.hash);
  if (run.hasDigit || entry.irregular) return undefined;
  const written = text.slice(start, run.end);
  const word = run.hasCapital ? written.toLowerCase() : written;
  const listed = entry.own | (run.stem === run.hash ? entry : entryOf(run.stem)).asStem;
  const classes = listed | classesOfEnding(word) | (run.hasCapital ? classesOfOpening(written) : 0);
  return { word, classes, stem: run.stem, leading: undefined };
}

/** Whether a run of ASCII letters and digits that stops at `end` is surely a whole token. */
function endsToken(text: string, end: number): boolean {
  if (end === text.length) return true;
  const code = codeAt(text, end);
  if (code === 32) return true;
  if (code > 127 || code === 35 || code === 43) return false;
  if (!JOINERS[code] || end + 1 === text.length) return true;
  const next = codeAt(text, end + 1);
  return next < 128 && !isAsciiLetter(next) && !isAsciiDigit(next);
}

/** Every match of `TOKEN`. Only what is more than a plain word needs the pattern. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let pattern: RegExp | undefined;
  for (let at = 0, { length } = text; at < length; ) {
    const code = codeAt(text, at);
    if (isAsciiLetter(code)) {
      const token = plainTokenAt(text, at);
      if (token && !(token.classes & IS.month) && endsToken(text, run.end)) {
        tokens.push(token);
        at = run.end;
        continue;
      }
    } else if (code < 128 && !OPENERS[code]) {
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
