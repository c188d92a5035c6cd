// Okapi BM25 over the cards that it is given. There is no index, so a foreign or altered note can never have shaped one.
import { FILLER, isUnspaced, stem, terms } from "../notes/words/terms.ts";
import type { Card } from "./catalogue.ts";

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
const MAX_TERMS = 32;
const MAX_COUNTED = 50;
const IN_WORD = /[\p{L}\p{N}]/u;

/** A term counts at the start of a word, so that "deploy" finds "deployment" and "port" does not find "report". */
function occurrences(words: string, term: string): number {
  let found = 0;
  for (let at = words.indexOf(term); at >= 0 && found < MAX_COUNTED; at = words.indexOf(term, at + term.length)) {
    const before = words.charAt(at - 1);
    if (isUnspaced(term) || isUnspaced(before) || !IN_WORD.test(before)) found++;
  }
  return found;
}

/** The cards that match the query, the best first. */
export function ranked(cards: readonly Card[], query: string): Card[] {
  const all = terms(query);
  const telling = all.filter((term) => !FILLER.has(term));
  const wanted = new Set(
    (telling.length > 0 ? telling : all).map((term) => stem(term).replace(/(?<=.{3}[^aeiou])y$/, "")),
  );
  const meanLength = cards.reduce((sum, { words }) => sum + words.length, 0) / cards.length;
  const scores = new Map<Card, number>();
  for (const term of [...wanted].slice(0, MAX_TERMS)) {
    const hits = cards.map((card) => ({ card, times: occurrences(card.words, term) })).filter(({ times }) => times > 0);
    const rarity = Math.log(1 + (cards.length - hits.length + 0.5) / (hits.length + 0.5));
    for (const { card, times } of hits) {
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * card.words.length) / meanLength);
      scores.set(card, (scores.get(card) ?? 0) + (rarity * times) / (times + damping));
    }
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([card]) => card);
}
