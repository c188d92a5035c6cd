// The one scanner that splits text into words, in every script. A spelling is analysed once, and then found in a cache.

import { foldWords } from "../../base/compare.ts";
import { scramble } from "../../base/hash.ts";
import { codeAt } from "../../base/scan.ts";
import { textOf, unitsOf } from "./units.ts";

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Words that carry no subject matter. */
export const FILLER = wordSet(`a an the this that these those is are am be been being do does has have of to in on at by
  for with from as and or so it its s their his her our my your they we i you which who when than then there will would
  should must please always also very really just all any each every`);

/** Makes "deploys" equal "deploy", and "retries" equal "retry". */
export function stem(word: string): string {
  if (word.length < 4 || !word.endsWith("s") || word.endsWith("ss")) return word;
  if (word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.slice(0, /(?:ss|sh|ch|x|o)es$/.test(word) ? -2 : -1);
}

export function hasDigit(text: string): boolean {
  return /\d/.test(text);
}

/** A 32-bit hash: FNV-1a, with its bits spread. */
export function hashWord(word: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0, { length } = word; i < length; i++) hash = Math.imul(hash ^ codeAt(word, i), 0x01000193);
  return scramble(hash) | 0;
}

// The bits of a character's class.
const SEPARATOR = 1;
const LETTER = 2;
/** It is a word by itself, since its script puts no spaces between words. */
const UNSPACED = 4;
/** It belongs to the unit before it: the second half of a surrogate pair, or the voicing mark of a kana. */
const TRAILING = 8;
/** Case folding or NFC may change a word that holds it. */
const FOLDS = 16;

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
/** Marks and Hangul jamo, which NFC may join to the letter before them. */
const COMBINING = /[\p{M}\u1160-\u11ff]/u;

/** The class of each UTF-16 unit that has been met; 0 for the others, and for surrogates. */
const CLASSES = new Uint8Array(0x10000).fill(SEPARATOR, 0, 128).fill(LETTER, 48, 58).fill(LETTER, 97, 123);
CLASSES.fill(LETTER | FOLDS, 65, 91);

function classify(text: string, at: number): number {
  const isSecondHalf = at > 0 && (text.codePointAt(at - 1) as number) > 0xffff;
  const code = text.codePointAt(isSecondHalf ? at - 1 : at) as number;
  const character = String.fromCodePoint(code);
  let bits = UNSPACED_SCRIPT.test(character) ? UNSPACED : WORD_CHARACTER.test(character) ? LETTER : SEPARATOR;
  if (isSecondHalf || code === 0x3099 || code === 0x309a) bits |= TRAILING;
  if (COMBINING.test(character) || foldWords(character) !== character) bits |= FOLDS;
  if (code < 0xd800 || (code > 0xdfff && code <= 0xffff)) CLASSES[code] = bits;
  return bits;
}

function classAt(text: string, units: Uint16Array, at: number): number {
  return CLASSES[units[at] as number] || classify(text, at);
}

/** Whether a term is one character of a script that puts no spaces between words. */
export function isUnspaced(term: string): boolean {
  const unit = term.charCodeAt(0);
  return unit >= 0xe00 && ((CLASSES[unit] || classify(term, 0)) & UNSPACED) !== 0;
}

/** A run of letters and digits, or one character of a script without spaces. */
export class Word {
  // What is read for every word comes first, so that it shares a line of the processor's cache.
  /** The halves of a 64-bit hash of its spelling. Comparing these is much faster than comparing the letters. */
  readonly low: number;
  readonly high: number;
  /** Where tokens.ts keeps its reading of the word. */
  token: unknown = undefined;
  readonly isFiller: boolean;
  readonly isUnspaced: boolean;
  readonly stemHash: number;
  readonly hasDigit: boolean;
  readonly hash: number;
  readonly written: string;
  /** Its case-folded form. */
  readonly term: string;
  readonly stem: string;

  constructor(written: string, term: string, low: number, high: number) {
    this.low = low;
    this.high = high;
    this.written = written;
    this.term = term;
    this.hash = hashWord(term);
    this.stem = stem(term);
    this.stemHash = this.stem === term ? this.hash : hashWord(this.stem);
    this.isFiller = FILLER.has(term);
    this.isUnspaced = isUnspaced(term);
    this.hasDigit = hasDigit(term);
  }
}

const CACHE_BITS = 16;
const MAX_CACHED_LENGTH = 64;
/** Recent words, by a hash of their spelling. A new word takes the place of the one in its slot. */
const cache: (Word | undefined)[] = new Array(1 << CACHE_BITS).fill(undefined);

/** Reads the words of a text. It must be finished with before the next one is made. */
export class Scanner {
  readonly text: string;
  readonly units: Uint16Array;
  /** Where what was last read ends. */
  end = 0;

  constructor(text: string) {
    this.text = text;
    this.units = unitsOf(text);
  }

  /** Reads the word that starts at `start`, or else one unit. */
  read(start: number): Word | undefined {
    const { text, units } = this;
    let bits = classAt(text, units, start);
    let end = start + 1;
    this.end = end;
    if (bits & SEPARATOR) return undefined;
    const continues = bits & UNSPACED ? TRAILING : LETTER;
    let low = Math.imul(units[start] as number, 0x9e3779b1);
    let high = units[start] as number;
    for (let next = classAt(text, units, end); next & continues; next = classAt(text, units, ++end)) {
      low = Math.imul(low ^ (units[end] as number), 0x9e3779b1);
      high = (Math.imul(high ^ (high >>> 13), 0x5f356495) + (units[end] as number)) | 0;
      bits |= next;
    }
    this.end = end;
    const slot = low >>> (32 - CACHE_BITS);
    const known = cache[slot];
    if (known !== undefined && known.low === low && known.high === high) return known;
    // V8 copies a short slice, but a longer one would keep the whole note alive.
    const written = end - start < 13 ? text.slice(start, end) : textOf(units, start, end);
    const word = new Word(written, bits & FOLDS ? foldWords(written) : written, low, high);
    if (end - start <= MAX_CACHED_LENGTH) cache[slot] = word;
    return word;
  }

  /** Where to read on. One space is skipped, since most words have one after them. */
  next(): number {
    return this.end + Number(this.units[this.end] === 32);
  }
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  const scanner = new Scanner(text);
  for (let at = 0, { length } = text; at < length; at = scanner.next()) {
    const word = scanner.read(at);
    if (word !== undefined) words.push(word);
  }
  return words;
}

/** The case-folded words and numbers of a text; in a script without spaces, its characters. */
export function terms(text: string): string[] {
  return wordsOf(text).map(({ term }) => term);
}

/** A 32-bit hash of the terms, in their order. */
export function hashWords(words: readonly Word[]): number {
  let all = 0;
  for (const { hash } of words) all = Math.imul(all ^ (all >>> 15) ^ hash, 0x9e3779b1);
  return all;
}
