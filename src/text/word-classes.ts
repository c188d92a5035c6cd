// The classes that a word may have, and those that the vocabulary gives it.
import { FILLER, MONTH_NAMES, wordSet } from "./terms.ts";
import * as WORDS from "./vocabulary.ts";
import { hashWord } from "./word-hash.ts";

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

const WEEKDAYS = "mon tues wednes thurs fri satur sun".split(" ").flatMap((day) => [`${day}day`, `${day}days`]);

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

export function entryOf(hash: number): Readonly<Entry> {
  return ENTRIES.get(hash) ?? UNLISTED;
}
