// A tombstone holds keyed hashes of erased content, which identify a copy but cannot recreate one. It is stored in the
// payload of an `erase` entry or, in a vault with no history, in a private folder.

import { isUtf8 } from "node:buffer";
import { randomBytes } from "node:crypto";
import { RotbenchError } from "../../base/errors.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { addTo } from "../../base/group.ts";
import { hashText, scramble } from "../../base/hash.ts";
import { tryParseJson } from "../../base/json.ts";
import type { Span } from "../../base/span.ts";
import type { DataDir } from "../../integrity/log/data-dir.ts";
import { erasuresElsewhere } from "../../integrity/log/elsewhere.ts";
import type { Entry } from "../../integrity/log/entry.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Payloads } from "../../integrity/log/payloads.ts";
import type { Note } from "../../notes/note.ts";
import { PrivateFolder } from "../files/private-folder.ts";
import { bodyWords, joined, keyedHash, MIN_WORDS, passagesOf, type Word, wordsOf } from "./passages.ts";
import type { HashedTerms } from "./search-terms.ts";

const FOLDER = "tombstones";

export function tombstoneFolder(dataDir: DataDir): PrivateFolder {
  return new PrivateFolder(dataDir, FOLDER);
}

function tombstonesInFolder(dataDir: DataDir): Tombstone[] {
  const folder = tombstoneFolder(dataDir);
  return folder.readAll().map(({ file, value }) => {
    if (isTombstone(value)) return value;
    throw new RotbenchError(`cannot read ${folder.shown(file)}: it is not a tombstone of version 1 or 2`);
  });
}

interface Cached {
  readonly state: string;
  readonly erased: Tombstones;
}

const cache = new WeakMap<DataDir, Cached>();

/**
 * All tombstones of a vault, on any branch. `payloads` is called only if there is an erasure.
 */
export function loadTombstones(dataDir: DataDir, history: History | undefined, payloads: () => Payloads): Tombstones {
  const before = cache.get(dataDir);
  const erasures = history ? [...erasuresElsewhere(history), ...history.erasures] : [];
  const state = `${history?.generation} ${erasures.length} ${dataDir.stats(FOLDER)?.mtimeMs}`;
  const recorded = (entry: Entry): Tombstone[] =>
    [tryParseJson(payloads().content(entry)?.toString() ?? "")].filter(isTombstone);
  const erased =
    before?.state === state
      ? before.erased
      : new Tombstones([...tombstonesInFolder(dataDir), ...erasures.flatMap(recorded)]);
  cache.set(dataDir, { state, erased });
  return erased;
}

/** Whether a decoded text holds content that was erased. For a vault with no history, pass an empty `History`. */
export function holdsErased(text: string | Note, history: History, payloads: () => Payloads): boolean {
  return loadTombstones(history.dataDir, history, payloads).find(text) !== undefined;
}

const PREFILTER_BITS = 18;
const MIN_BODY_WORDS = 3;

/**
 * The prefilter is a few bits of a hash of the first words. It avoids computing an HMAC at nearly every word of a note.
 */
type Passage = readonly [prefilter: number, words: number, hash: string];

/** schema/tombstone.schema.json describes each key. */
export interface Tombstone {
  readonly version: 1 | 2;
  readonly time: string;
  readonly key: string;
  readonly passages: readonly Passage[];
  readonly bodies: readonly string[];
  /** Since version 2. */
  readonly clues?: HashedTerms;
}

export interface Match extends Span {
  readonly tombstone: Tombstone;
  readonly hash: string;
}

function hashWords(key: string, words: readonly Word[]): string {
  return keyedHash(key, joined(words));
}

function prefiltersOf(words: readonly Word[]): number[] {
  const hashes = words.map(({ text }) => hashText(text) | 0);
  return hashes.slice(MIN_WORDS - 1).map((_, first) => {
    let prefilter = 0;
    for (let i = first; i < first + MIN_WORDS; i++) prefilter = scramble(prefilter ^ (hashes[i] as number));
    return prefilter >>> (32 - PREFILTER_BITS);
  });
}

/** Bytes 80 to 9F. Node 20's TextDecoder reads Windows-1252 as Latin-1, which has control characters there. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const UTF8_SEQUENCE_OR_BYTE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/**
 * The first release read a file that is not UTF-8 as Windows-1252, either whole or around its valid UTF-8 sequences.
 * Its tombstones hash those texts. They are only hashed here, and never shown or checked.
 */
function legacyReadings(bytes: Buffer): string[] {
  const latin1 = bytes
    .toString("latin1")
    .replace(/^(?:\xef\xbb\xbf)+/, "")
    .replace(/\r\n?/g, "\n");
  const as1252 = (run: string): string =>
    run.replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 0x80));
  const asMixed = (run: string): string => {
    const sequence = Buffer.from(run, "latin1");
    return isUtf8(sequence) ? sequence.toString() : as1252(run);
  };
  return [as1252(latin1), latin1.replace(UTF8_SEQUENCE_OR_BYTE, asMixed)];
}

/** Finds erased content in a text. */
export class Tombstones {
  readonly tombstones: readonly Tombstone[];
  readonly #byPrefilter: Map<number, { tombstone: Tombstone; passage: Passage }[]> = new Map();
  readonly #bodies: Map<string, Tombstone> = new Map();
  readonly #keys: ReadonlySet<string>;

  constructor(tombstones: readonly Tombstone[]) {
    this.tombstones = tombstones;
    this.#keys = new Set(tombstones.map(({ key }) => key));
    for (const tombstone of tombstones) {
      for (const passage of tombstone.passages) addTo(this.#byPrefilter, passage[0], { tombstone, passage });
      for (const hash of tombstone.bodies) this.#bodies.set(hash, tombstone);
    }
  }

  *matches(text: string): Generator<Match> {
    if (this.tombstones.length === 0) return;
    const words = wordsOf(text);
    for (const [first, prefilter] of prefiltersOf(words).entries()) {
      for (const { tombstone, passage } of this.#byPrefilter.get(prefilter) ?? []) {
        const [, length, hash] = passage;
        if (hashWords(tombstone.key, words.slice(first, first + length)) === hash)
          yield { tombstone, hash, start: (words[first] as Word).start, end: words[first + length - 1]?.end ?? 0 };
      }
    }
    const body = bodyWords(text, words);
    for (const key of this.#keys) {
      const hash = hashWords(key, body);
      const tombstone = this.#bodies.get(hash);
      if (tombstone) yield { tombstone, hash, start: 0, end: text.length };
    }
  }

  find(subject: string | Note): Match | undefined {
    if (typeof subject === "string") return this.matches(subject).next().value;
    const { content, text } = subject;
    const legacy = content.kind === "text" && content.undecodable ? legacyReadings(content.undecodable) : [];
    return [text, ...legacy].map((reading) => this.find(reading)).find(Boolean);
  }
}

/** Omits the passages that a `surviving` text also has. All tombstones of a vault share one `key`. */
export function tombstoneOf(
  erased: readonly string[],
  surviving: Iterable<string>,
  key: string = randomBytes(32).toString("hex"),
): Tombstone {
  const passages = new Map<string, Passage>();
  for (const words of erased.flatMap((text) => [...passagesOf(text)])) {
    const hash = hashWords(key, words);
    passages.set(hash, [prefiltersOf(words)[0] as number, words.length, hash]);
  }
  const wholes = erased.map((text) => bodyWords(text)).filter(({ length }) => length >= MIN_BODY_WORDS);
  const bodies = new Set(wholes.map((words) => hashWords(key, words)));
  const now = (): Tombstone => ({
    version: 2,
    time: new Date().toISOString(),
    key,
    // Sorted by hash, so that the order reveals nothing of the text.
    passages: [...passages.keys()].sort().map((hash) => passages.get(hash) as Passage),
    bodies: [...bodies].sort(),
  });
  const all = new Tombstones([now()]);
  for (const text of surviving) for (const { hash } of all.matches(text)) passages.delete(hash) || bodies.delete(hash);
  return now();
}

/** Checked by hand, because loading the schema validator is too slow for the guard. */
function isTombstone(value: unknown): value is Tombstone {
  if (!isRecord(value) || (value.version !== 1 && value.version !== 2)) return false;
  const { time, key, passages, bodies } = value;
  const fits = typeof time === "string" && typeof key === "string" && Array.isArray(bodies);
  return fits && Array.isArray(passages) && passages.every(Array.isArray);
}
