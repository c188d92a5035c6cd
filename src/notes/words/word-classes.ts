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

/** A few hundred words are listed, so nearly every other finds its place empty at once. */
const PLACES = 4096;
const HASHES = new Int32Array(PLACES);

/** What is known of a listed word, by its place: its classes, those of a word with it for a stem, and whether it is respelt. */
export const LISTED: Readonly<Record<"own" | "asStem" | "irregular", Int32Array>> = {
  own: new Int32Array(PLACES),
  asStem: new Int32Array(PLACES),
  irregular: new Int32Array(PLACES),
};

/** Where `LISTED` tells of the word with this hash. It has only zeros for one that is not listed. */
export function placeOf(hash: number): number {
  let place = hash & (PLACES - 1);
  while (HASHES[place] !== hash && HASHES[place] !== 0) place = (place + 1) & (PLACES - 1);
  return place;
}

function enter(field: keyof typeof LISTED, lists: readonly (readonly [bits: number, words: Iterable<string>])[]): void {
  for (const [bits, words] of lists) {
    for (const hash of Array.from(words, hashWord)) {
      const place = placeOf(hash);
      HASHES[place] = hash;
      (LISTED[field][place] as number) |= bits;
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
