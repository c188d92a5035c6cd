// Whether a sentence draws on a text. The evidence is pairs of words that stand close together in both, in any order:
// a long page has nearly every common word, but few of their pairs, and a paraphrase keeps some.
import { addTo } from "../../../base/group.ts";
import { hashPair, scramble } from "../../../base/hash.ts";
import { hashWord, wordSet, wordsOf } from "../../../notes/words/terms.ts";
import { NEGATIONS } from "../../../notes/words/vocabulary.ts";

/** How many words apart the two of a pair may be. */
const REACH = 4;
/** A cut stands in for a stemmer, in any language: "approve" equals "approval". */
const STEM_LENGTH = 5;
/** A sentence draws on a text if, by one of these, it shares that weight and that much of its own. */
const ENOUGH = [
  { weight: 4, share: 1 / 3, ifRecent: false },
  { weight: 3, share: 1, ifRecent: false },
  { weight: 3, share: 1 / 2, ifRecent: true },
  { weight: 2, share: 1, ifRecent: true },
];
/** A pair that this many new sentences have is boilerplate. */
const MAX_HOLDERS = 50;
/** These give a Bloom filter that errs for 1 pair in 2,000. */
const [FILTER_BYTES_PER_PAIR, FILTER_PROBES] = [2, 11];
const DATE_OR_THOUSANDS = /\b\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?|(?<=\d)[,.'\u00a0\u202f](?=\d{3}\b)/g;
const WEB_ADDRESS = /https?:\/\/[^\s<>"'`()[\]]{1,2000}/g;
const COMMON = wordSet("use uses used can may but was were new one only into need needs before after how what see");

interface Term {
  readonly hash: number;
  readonly weight: number;
}

/** The parts of an address, such as "github" and "com", would make a match by themselves. */
const asOneWord = (url: string): string => ` ${(hashWord(url.replace(/[./,;]$/, "")) >>> 0).toString(36)}0 `;

function termsOf(text: string): Term[] {
  return wordsOf(text.replace(DATE_OR_THOUSANDS, "").replace(WEB_ADDRESS, asOneWord)).flatMap((word, i, words) => {
    const { term, stem, hasDigit } = word;
    // In a script without spaces, each two characters stand in for a word.
    if (word.isUnspaced)
      return words[i + 1]?.isUnspaced ? { hash: hashWord(term + words[i + 1]?.term), weight: 0.5 } : [];
    if (hasDigit) return { hash: word.hash, weight: term.length > 2 ? 2 : 1 };
    const isEmpty = word.isFiller || NEGATIONS.has(term) || COMMON.has(term) || /^[a-z]{1,2}$/.test(term);
    return isEmpty ? [] : { hash: hashWord(stem.slice(0, STEM_LENGTH)), weight: 1 };
  });
}

function pairsIn(terms: readonly Term[]): Map<number, readonly Term[]> {
  const pairs = new Map<number, readonly Term[]>();
  for (const [i, a] of terms.entries())
    for (const b of terms.slice(i + 1, i + 1 + REACH))
      if (a.hash !== b.hash)
        pairs.set(hashPair(Math.min(a.hash, b.hash) >>> 0, Math.max(a.hash, b.hash) >>> 0), [a, b]);
  return pairs;
}

export const pairsOf = (text: string): Iterable<number> => pairsIn(termsOf(text)).keys();

function bitsOf(pair: number, filter: Buffer): number[] {
  return Array.from(
    { length: FILTER_PROBES },
    (_, i) => scramble(scramble(pair / 2 ** 32 + i) ^ pair) % (filter.length * 8),
  );
}

/** A Bloom filter of a text's pairs, in base64. It can confirm a guess, but does not hold the text. */
export function filterOf(text: string): string {
  const pairs = [...pairsOf(text)];
  const filter = Buffer.alloc(Math.max(64, pairs.length * FILTER_BYTES_PER_PAIR));
  for (const pair of pairs)
    for (const bit of bitsOf(pair, filter)) filter[bit >> 3] = (filter[bit >> 3] as number) | (1 << (bit & 7));
  return filter.toString("base64");
}

const weightOf = (terms: readonly Term[]): number =>
  [...new Map(terms.map(({ hash, weight }) => [hash, weight])).values()].reduce((sum, weight) => sum + weight, 0);

/** The sentences of some lines, less the pairs that the `known` lines have. */
export class Sentences {
  readonly #weights: number[] = [];
  /** Inverted index: pair → the sentences that have it. */
  readonly #holders: Map<number, { sentence: number; terms: readonly Term[] }[]> = new Map();

  constructor(lines: readonly string[], known: readonly string[]) {
    const old = new Set(known.flatMap((line) => [...pairsOf(line)]));
    for (const text of lines.flatMap((line) => line.split(/[.!?;]\s|[。！？；]/))) {
      const all = termsOf(text);
      const sentence = this.#weights.push(weightOf(all)) - 1;
      for (const [pair, terms] of pairsIn(all))
        if (!old.has(pair) && (this.#holders.get(pair)?.length ?? 0) < MAX_HOLDERS)
          addTo(this.#holders, pair, { sentence, terms });
    }
  }

  /** Whether any of them draws on a text with these pairs. Less is needed of one that was read in this turn. */
  drawOn(pairs: Iterable<number>, isRecent: boolean): boolean {
    const shared = new Map<number, Term[]>();
    for (const pair of pairs)
      for (const { sentence, terms } of this.#holders.get(pair) ?? [])
        for (const term of terms) addTo(shared, sentence, term);
    const rules = ENOUGH.filter(({ ifRecent }) => isRecent || !ifRecent);
    return [...shared].some(([sentence, terms]) => {
      const [found, own] = [weightOf(terms), this.#weights[sentence] as number];
      return rules.some(({ weight, share }) => found >= weight && found >= own * share);
    });
  }

  drawOnFilter(base64: string, isRecent: boolean): boolean {
    const filter = Buffer.from(base64, "base64");
    const has = (pair: number): boolean =>
      bitsOf(pair, filter).every((bit) => (filter[bit >> 3] ?? 0) & (1 << (bit & 7)));
    return this.drawOn([...this.#holders.keys()].filter(has), isRecent);
  }
}
