import { FILLER, wordSet } from "./terms.ts";
import * as WORDS from "./vocabulary.ts";

/** The classes that a token may have. */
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
  participle: 1 << 24,
  thirdPerson: 1 << 25,
  pronoun: 1 << 26,
  unstressed: 1 << 27,
} as const;

const WEEKDAYS = "mon tues wednes thurs fri satur sun".split(" ").flatMap((day) => [`${day}day`, `${day}days`]);

function byWord(lists: readonly (readonly [classes: number, words: Iterable<string>])[]): Map<string, number> {
  const found = new Map<string, number>();
  for (const [classes, words] of lists) for (const word of words) found.set(word, (found.get(word) ?? 0) | classes);
  return found;
}

export const CLASSES_BY_WORD: ReadonlyMap<string, number> = byWord([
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
]);

export const CLASSES_BY_STEM: ReadonlyMap<string, number> = byWord([
  [IS.verb, WORDS.VERBS],
  [IS.generic, WORDS.GENERIC],
]);
