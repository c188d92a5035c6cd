import { codeAt } from "./code-at.ts";
import { foldCase } from "./compare.ts";
import { asciiTable } from "./long-run.ts";
import { hasDigit, isUnspaced, MOMENT, stem } from "./terms.ts";
import { NUMERALS } from "./vocabulary.ts";
import { entryOf, IS } from "./word-classes.ts";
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
const NUMBER = new RegExp(`^(?:v?\\d[\\d.,:]*[a-z]{0,3}|(?:${MOMENT}))$`);

/** One spelling for "two" and "2", and for "1,000" and "1000". */
function normal(written: string): string {
  const word = foldCase(written.startsWith("`") ? written.slice(1, -1) : written);
  if (hasDigit(word)) return word.replace(/,(?=\d{3})|^v(?=\d)|\.0+$/g, "");
  return NUMERALS.get(word) ?? word;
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
