// The terms that an erasure searches for. A tombstone stores them hashed, so that a later `forget` can search again.

import { addTo } from "../../base/group.ts";
import { hashText, scramble } from "../../base/hash.ts";
import { unlessPastLimit } from "../../base/limits.ts";
import { Memo } from "../../base/memo.ts";
import { stemOf } from "../../base/paths.ts";
import type { Note } from "../../notes/note.ts";
import { identifiersOf, isPhone, phoneKeys } from "./identifiers.ts";
import {
  bodyOf,
  descriptionsOf,
  isDistinctive,
  joined,
  keyedHash,
  plain,
  sentencesOf,
  type Word,
  wordsOf,
} from "./passages.ts";
import { isAbout, nameKey, slugsOf } from "./subject.ts";

const PREFILTER_BITS = 8;

/** The prefilter is a few bits of the first word's hash. It avoids computing an HMAC at nearly every word of a note. */
type HashedTerm = readonly [hash: string, prefilter: number, words: number, kind: TermKind, strength: Strength];

/** Keyed by the hash of a lookup name. Without that name, a guess at a term cannot be tested. */
export type HashedTerms = Readonly<Record<string, readonly HashedTerm[]>>;

/** Tests a key against a term, which may be known only by its hash. */
export interface Matcher extends Pick<SearchTerm, "kind" | "strength"> {
  readonly length: number;
  matches(key: string): boolean;
}

const hashParts = (secret: string, ...parts: string[]): string => keyedHash(secret, JSON.stringify(parts));
const prefilterOf = (word: string): number => scramble(hashText(word) | 0) >>> (32 - PREFILTER_BITS);

export function hashTerms(secret: string, byLookupName: ReadonlyMap<string, readonly SearchTerm[]>): HashedTerms {
  const entries = [...byLookupName].map(([lookupName, terms]) => {
    const distinct = new Map(terms.map((term) => [`${term.strength} ${term.key}`, term]));
    const hashed = [...distinct.values()].map(
      ({ key, words, kind, strength }): HashedTerm => [
        hashParts(secret, lookupName, key),
        prefilterOf(words[0] ?? ""),
        words.length,
        kind,
        strength,
      ],
    );
    return [hashParts(secret, lookupName), hashed.sort()] as const;
  });
  // Sorted by hash, so that the order reveals nothing of the text.
  return Object.fromEntries(entries.filter(([, hashed]) => hashed.length > 0).sort());
}

/** The terms that earlier erasures stored under these names, by their first word ("" for a phone number). */
export function storedMatchers(
  tombstones: readonly { readonly key: string; readonly clues?: HashedTerms }[],
  lookupNames: readonly string[],
): (word: string) => readonly Matcher[] {
  const byPrefilter = new Map<number, Matcher[]>();
  for (const { key: secret, clues } of tombstones)
    for (const lookupName of new Set(lookupNames)) {
      const [hashes, hashOf] = [new Memo<string>(), (key: string): string => hashParts(secret, lookupName, key)];
      for (const [hash, prefilter, length, kind, strength] of clues?.[hashParts(secret, lookupName)] ?? [])
        addTo(byPrefilter, prefilter, { kind, strength, length, matches: (key) => hashes.get(key, hashOf) === hash });
    }
  return (word) => (byPrefilter.size > 0 && byPrefilter.get(prefilterOf(word))) || [];
}

/** Bounds a tombstone's size, since it stores every term once for each name. */
const MAX_LOOKUP_NAMES = 16;
const PHRASE_WORDS = 6;
const SHORT = { words: 3, bytes: 14 };
const STAMP = /^(?:last )?(?:created|updated|modified|reviewed|date)(?: on| at)?[\d ]+$/;

export type TermKind = "text" | "name" | "subject";

/** `own` identifies the subject. `likely` comes from their note, but others may use it too. `loose` is only listed. */
export type Strength = "own" | "likely" | "loose";

export interface SearchTerm {
  readonly kind: TermKind;
  readonly strength: Strength;
  /** One of: a phrase's plain words; "=" and an identifier; "^" and a word that must be capitalised; a phone key. */
  readonly key: string;
  /** Empty for a phone number. */
  readonly words: readonly string[];
}

function term(kind: TermKind, strength: Strength, key: string, words: readonly Word[]): SearchTerm {
  return { kind, strength, key, words: words.map(({ text }) => text) };
}

export function keysOf(identifier: string): string[] {
  return isPhone(identifier) ? phoneKeys(identifier, "known") : [`=${nameKey(identifier)}`];
}

/** "Duarte, Ines" for "Ines Duarte". Any of the later words may start the surname. */
function invertedNames(name: string): string[] {
  const parts = /^\p{L}[\p{L}\p{M}.'’-]*(?: [\p{L}\p{M}.'’-]+){1,4}$/u.test(name) ? name.split(" ") : [];
  return parts.slice(1).map((_, i) => `${parts.slice(i + 1).join(" ")}, ${parts.slice(0, i + 1).join(" ")}`);
}

function termsFor(identifier: string, kind: TermKind, strength: Strength): SearchTerm[] {
  if (isPhone(identifier)) return keysOf(identifier).map((key) => term(kind, strength, key, []));
  const words = wordsOf(identifier);
  if (words.length === 0) return [];
  const exact = [identifier, ...slugsOf(identifier)].flatMap(keysOf).map((key) => term(kind, strength, key, words));
  const inverted = invertedNames(identifier).flatMap((name) => [
    term(kind, strength, `=${nameKey(name)}`, wordsOf(name)),
    term(kind, "loose", plain(name), wordsOf(name)),
  ]);
  // "Will" is somebody, and "will" may not be.
  if (/^\p{Lu}\p{Ll}+$/u.test(identifier))
    return [term(kind, strength, `^${nameKey(identifier)}`, words), term(kind, "loose", joined(words), words)];
  return /[@+#]/.test(identifier) ? exact : [...exact, ...inverted, term(kind, "loose", joined(words), words)];
}

export function subjectTerms(subject: string): SearchTerm[] {
  return termsFor(subject.trim().normalize(), "subject", "own");
}

/** Skips a name that another note also has (`isClaimed`), since it does not identify this one. */
export function identifierTerms(
  note: Note,
  { subject, expired }: { readonly subject?: string | undefined; readonly expired?: boolean | undefined },
  isClaimed: (key: string) => boolean,
): SearchTerm[] {
  return identifiersOf(note, subject).flatMap(({ text, isName, isOwn }) => {
    if (isName && (expired || keysOf(text).some(isClaimed))) return [];
    const kind = isName && subject !== undefined ? "subject" : "text";
    return termsFor(text.trim().normalize(), kind, isOwn ? "own" : "likely");
  });
}

/** The names by which a later `forget` can look up this note's terms. */
export function lookupNamesOf(note: Note, terms: readonly SearchTerm[]): string[] {
  const own = terms.filter(({ strength, words }) => strength === "own" && words.length > 0);
  const stems = unlessPastLimit(() => [stemOf(note.path)].filter((stem) => isAbout(note, stem)));
  const names = [`/${note.path}`, ...stems.map(nameKey), ...own.map(({ key }) => key.slice(1))];
  return [...new Set(names)].slice(0, MAX_LOOKUP_NAMES);
}

function* phrasesOf(text: string): Generator<readonly Word[]> {
  for (const words of [...descriptionsOf(text), bodyOf(text)].flatMap(sentencesOf)) {
    let found = false;
    for (let i = 0; i + PHRASE_WORDS <= words.length; i++) {
      const phrase = [PHRASE_WORDS, PHRASE_WORDS + 4].map((length) => words.slice(i, i + length)).find(isDistinctive);
      if (phrase) yield phrase;
      found ||= phrase !== undefined;
    }
    if (found || STAMP.test(joined(words))) continue;
    if (words.length >= SHORT.words && Buffer.byteLength(joined(words)) >= SHORT.bytes) yield words;
  }
}

export function phraseTerms(text: string): SearchTerm[] {
  return [...phrasesOf(text)].map((words) => term("text", "likely", joined(words), words));
}
