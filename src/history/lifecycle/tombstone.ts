// What is kept of erased content: keyed hashes, by which a copy is known and from which none can be made.
import { createHmac, randomBytes } from "node:crypto";
import { isRecord } from "../../base/fs/data-file.ts";
import { addTo } from "../../base/group.ts";
import { hashText, scramble } from "../../base/hash.ts";
import type { HashedClues } from "./hashed-clues.ts";
import { bodyWords, MIN_WORDS, passagesOf } from "./passages.ts";
import { joined, type Word, wordsOf } from "./words.ts";

const CUE_BITS = 18;
const MIN_BODY_WORDS = 3;

/** A cue is a few bits of a passage's first words. It spares an HMAC at nearly every word of a note. */
type Passage = readonly [cue: number, words: number, hash: string];

/** schema/tombstone.schema.json describes each key. */
export interface Tombstone {
  readonly version: 1 | 2;
  readonly time: string;
  readonly key: string;
  readonly passages: readonly Passage[];
  readonly bodies: readonly string[];
  /** Since version 2. */
  readonly clues?: HashedClues;
}

export interface Match {
  readonly tombstone: Tombstone;
  readonly hash: string;
  readonly offset: number;
}

function keyed(key: string, words: readonly Word[]): string {
  return createHmac("sha256", Buffer.from(key, "hex")).update(joined(words)).digest("base64url").slice(0, 22);
}

function cuesOf(words: readonly Word[]): number[] {
  const hashes = words.map(({ text }) => hashText(text) | 0);
  return hashes.slice(MIN_WORDS - 1).map((_, first) => {
    let cue = 0;
    for (let i = first; i < first + MIN_WORDS; i++) cue = scramble(cue ^ (hashes[i] as number));
    return cue >>> (32 - CUE_BITS);
  });
}

/** Finds erased content in a text. */
export class Erased {
  readonly tombstones: readonly Tombstone[];
  readonly #byCue: Map<number, { tombstone: Tombstone; passage: Passage }[]> = new Map();
  readonly #bodies: Map<string, Tombstone> = new Map();
  readonly #keys: ReadonlySet<string>;

  constructor(tombstones: readonly Tombstone[]) {
    this.tombstones = tombstones;
    this.#keys = new Set(tombstones.map(({ key }) => key));
    for (const tombstone of tombstones) {
      for (const passage of tombstone.passages) addTo(this.#byCue, passage[0], { tombstone, passage });
      for (const hash of tombstone.bodies) this.#bodies.set(hash, tombstone);
    }
  }

  *matches(text: string): Generator<Match> {
    if (this.tombstones.length === 0) return;
    const words = wordsOf(text);
    for (const [first, cue] of cuesOf(words).entries()) {
      for (const { tombstone, passage } of this.#byCue.get(cue) ?? []) {
        const [, length, hash] = passage;
        if (keyed(tombstone.key, words.slice(first, first + length)) === hash)
          yield { tombstone, hash, offset: (words[first] as Word).start };
      }
    }
    const body = bodyWords(text, words);
    for (const key of this.#keys) {
      const hash = keyed(key, body);
      const tombstone = this.#bodies.get(hash);
      if (tombstone) yield { tombstone, hash, offset: 0 };
    }
  }

  find(text: string): Match | undefined {
    return this.matches(text).next().value;
  }
}

/** Leaves out whatever one of the `surviving` texts holds too. A vault's tombstones share one `key`. */
export function tombstoneOf(
  erased: readonly string[],
  surviving: Iterable<string>,
  key: string = randomBytes(32).toString("hex"),
): Tombstone {
  const passages = new Map<string, Passage>();
  for (const words of erased.flatMap((text) => [...passagesOf(text)])) {
    const hash = keyed(key, words);
    passages.set(hash, [cuesOf(words)[0] as number, words.length, hash]);
  }
  const wholes = erased.map((text) => bodyWords(text)).filter(({ length }) => length >= MIN_BODY_WORDS);
  const bodies = new Set(wholes.map((words) => keyed(key, words)));
  const now = (): Tombstone => ({
    version: 2,
    time: new Date().toISOString(),
    key,
    // In the order of their hashes, which tells nothing of the text.
    passages: [...passages.keys()].sort().map((hash) => passages.get(hash) as Passage),
    bodies: [...bodies].sort(),
  });
  const all = new Erased([now()]);
  for (const text of surviving) for (const { hash } of all.matches(text)) passages.delete(hash) || bodies.delete(hash);
  return now();
}

/** By hand, and not by its schema: the guard cannot wait for a validator to load. */
export function parseTombstone(text: string): Tombstone | undefined {
  try {
    const value: unknown = JSON.parse(text);
    if (!isRecord(value) || (value.version !== 1 && value.version !== 2)) return undefined;
    const { time, key, passages, bodies } = value;
    const fits = typeof time === "string" && typeof key === "string" && Array.isArray(bodies);
    return fits && Array.isArray(passages) && passages.every(Array.isArray)
      ? (value as unknown as Tombstone)
      : undefined;
  } catch {
    return undefined;
  }
}
