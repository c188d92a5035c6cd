// What to search for once some notes are erased, and how much a match proves.
import { stemOf } from "../../base/paths.ts";
import type { Note } from "../../notes/note.ts";
import { identifiersOf, withinLimits } from "./identifiers.ts";
import { bodyOf, descriptionsOf, isTelling, sentencesOf } from "./passages.ts";
import { isPhone, phoneKeys } from "./phones.ts";
import { isAbout, nameKey, slugsOf } from "./subject.ts";
import { joined, type Word, wordsOf } from "./words.ts";

/** A tombstone keeps each clue once for each name. */
const MAX_REQUESTS = 16;
const PHRASE_WORDS = 6;
const SHORT = { words: 3, bytes: 14 };
const STAMP = /^(?:last )?(?:created|updated|modified|reviewed|date)(?: on| at)?[\d ]+$/;

export type Kind = "text" | "name" | "subject";

/** `own` names the subject. `likely` is from their note, and others may say it too. `loose` is only ever listed. */
export type Strength = "own" | "likely" | "loose";

export interface Clue {
  readonly kind: Kind;
  readonly strength: Strength;
  /** A phrase's plain words; "=" and an identifier; "^" and a word that must have its capital; or a phone's key. */
  readonly key: string;
  /** Empty for a phone number. */
  readonly words: readonly string[];
}

function clue(kind: Kind, strength: Strength, key: string, words: readonly Word[]): Clue {
  return { kind, strength, key, words: words.map(({ text }) => text) };
}

export function keysOf(identifier: string): string[] {
  return isPhone(identifier) ? phoneKeys(identifier, "known") : [`=${nameKey(identifier)}`];
}

function cluesFor(identifier: string, kind: Kind, strength: Strength): Clue[] {
  if (isPhone(identifier)) return keysOf(identifier).map((key) => clue(kind, strength, key, []));
  const words = wordsOf(identifier);
  if (words.length === 0) return [];
  const exact = [identifier, ...slugsOf(identifier)].flatMap(keysOf).map((key) => clue(kind, strength, key, words));
  // "Will" is somebody, and "will" may not be.
  if (/^\p{Lu}\p{Ll}+$/u.test(identifier))
    return [clue(kind, strength, `^${nameKey(identifier)}`, words), clue(kind, "loose", joined(words), words)];
  return /[@+#]/.test(identifier) ? exact : [...exact, clue(kind, "loose", joined(words), words)];
}

export function subjectClues(subject: string): Clue[] {
  return cluesFor(subject.trim().normalize(), "subject", "own");
}

/** A name that another note has too, by `isClaimed`, is no sign of this one. */
export function identifierClues(
  note: Note,
  { subject, expired }: { readonly subject?: string | undefined; readonly expired?: boolean | undefined },
  isClaimed: (key: string) => boolean,
): Clue[] {
  return identifiersOf(note, subject).flatMap(({ text, isName, isOwn }) => {
    if (isName && (expired || keysOf(text).some(isClaimed))) return [];
    const kind = isName && subject !== undefined ? "subject" : "text";
    return cluesFor(text.trim().normalize(), kind, isOwn ? "own" : "likely");
  });
}

/** The names under which a later `forget` may ask for a note again. */
export function requestsFor(note: Note, clues: readonly Clue[]): string[] {
  const own = clues.filter(({ strength, words }) => strength === "own" && words.length > 0);
  const stems = withinLimits(() => [stemOf(note.path)].filter((stem) => isAbout(note, stem)));
  const names = [`/${note.path}`, ...stems.map(nameKey), ...own.map(({ key }) => key.slice(1))];
  return [...new Set(names)].slice(0, MAX_REQUESTS);
}

function* phrasesOf(text: string): Generator<readonly Word[]> {
  for (const words of [...descriptionsOf(text), bodyOf(text)].flatMap(sentencesOf)) {
    let found = false;
    for (let i = 0; i + PHRASE_WORDS <= words.length; i++) {
      const phrase = [PHRASE_WORDS, PHRASE_WORDS + 4].map((length) => words.slice(i, i + length)).find(isTelling);
      if (phrase) yield phrase;
      found ||= phrase !== undefined;
    }
    if (found || STAMP.test(joined(words))) continue;
    if (words.length >= SHORT.words && Buffer.byteLength(joined(words)) >= SHORT.bytes) yield words;
  }
}

export function phraseClues(text: string): Clue[] {
  return [...phrasesOf(text)].map((words) => clue("text", "likely", joined(words), words));
}
