// What to search for once some notes are erased, and how much a match proves.
import { createHmac } from "node:crypto";
import { addTo } from "../../base/group.ts";
import { hashText, scramble } from "../../base/hash.ts";
import { Memo } from "../../base/memo.ts";
import { stemOf } from "../../base/paths.ts";
import type { Note } from "../../notes/note.ts";
import { identifiersOf, isPhone, phoneKeys, unlessPastLimit } from "./identifiers.ts";
import { bodyOf, descriptionsOf, isDistinctive, joined, plain, sentencesOf, type Word, wordsOf } from "./passages.ts";
import { isAbout, nameKey, slugsOf } from "./subject.ts";

// Clues as a tombstone keeps them, so that a later `forget` of the same subject still finds what the note once told.

const PREFILTER_BITS = 8;

/** A cue is a few bits of the first word. It spares an HMAC at nearly every word of a note. */
type HashedTerm = readonly [hash: string, prefilter: number, words: number, kind: TermKind, strength: Strength];

/** By the hash of a name that they can be asked for under. Without that name, no guess can be tested. */
export type HashedTerms = Readonly<Record<string, readonly HashedTerm[]>>;

/** A way to tell a clue's key, whether that is at hand or only its hash is. */
export interface Matcher extends Pick<SearchTerm, "kind" | "strength"> {
  readonly length: number;
  matches(key: string): boolean;
}

function hashParts(secret: string, ...parts: string[]): string {
  return createHmac("sha256", Buffer.from(secret, "hex"))
    .update(JSON.stringify(parts))
    .digest("base64url")
    .slice(0, 22);
}

const prefilterOf = (word: string): number => scramble(hashText(word) | 0) >>> (32 - PREFILTER_BITS);

export function hashTerms(secret: string, byRequest: ReadonlyMap<string, readonly SearchTerm[]>): HashedTerms {
  const entries = [...byRequest].map(([request, clues]) => {
    const distinct = new Map(clues.map((term) => [`${term.strength} ${term.key}`, term]));
    const hashed = [...distinct.values()].map(
      ({ key, words, kind, strength }): HashedTerm => [
        hashParts(secret, request, key),
        prefilterOf(words[0] ?? ""),
        words.length,
        kind,
        strength,
      ],
    );
    return [hashParts(secret, request), hashed.sort()] as const;
  });
  // In the order of their hashes, which tells nothing of the text.
  return Object.fromEntries(entries.filter(([, hashed]) => hashed.length > 0).sort());
}

/** What earlier erasures kept under these names, by first word. That is "" for a phone number. */
export function storedMatchers(
  tombstones: readonly { readonly key: string; readonly clues?: HashedTerms }[],
  requests: readonly string[],
): (word: string) => readonly Matcher[] {
  const byPrefilter = new Map<number, Matcher[]>();
  for (const { key: secret, clues } of tombstones)
    for (const request of new Set(requests)) {
      const [hashes, hashOf] = [new Memo<string>(), (key: string): string => hashParts(secret, request, key)];
      for (const [hash, prefilter, length, kind, strength] of clues?.[hashParts(secret, request)] ?? [])
        addTo(byPrefilter, prefilter, { kind, strength, length, matches: (key) => hashes.get(key, hashOf) === hash });
    }
  return (word) => (byPrefilter.size > 0 && byPrefilter.get(prefilterOf(word))) || [];
}

/** A tombstone keeps each clue once for each name. */
const MAX_LOOKUP_NAMES = 16;
const PHRASE_WORDS = 6;
const SHORT = { words: 3, bytes: 14 };
const STAMP = /^(?:last )?(?:created|updated|modified|reviewed|date)(?: on| at)?[\d ]+$/;

export type TermKind = "text" | "name" | "subject";

/** `own` names the subject. `likely` is from their note, and others may say it too. `loose` is only ever listed. */
export type Strength = "own" | "likely" | "loose";

export interface SearchTerm {
  readonly kind: TermKind;
  readonly strength: Strength;
  /** A phrase's plain words; "=" and an identifier; "^" and a word that must have its capital; or a phone's key. */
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

/** A name that another note has too, by `isClaimed`, is no sign of this one. */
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

/** The names under which a later `forget` may ask for a note again. */
export function lookupNamesOf(note: Note, clues: readonly SearchTerm[]): string[] {
  const own = clues.filter(({ strength, words }) => strength === "own" && words.length > 0);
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
