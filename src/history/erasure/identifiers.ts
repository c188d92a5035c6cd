// Extracts what identifies a note's subject: aliases, addresses, phone numbers and ids.

import { unlessPastLimit } from "../../base/limits.ts";
import { stemOf } from "../../base/paths.ts";
import { type Span, spanOfMatch } from "../../base/span.ts";
import { personalNumbers } from "../../notes/masking/personal-data.ts";
import type { Note } from "../../notes/note.ts";
import { plain } from "./passages.ts";
import { declaredSubjects, fieldValues, isSpellingOf, titlesOf } from "./subject.ts";
import { unescaped } from "./unescape.ts";

const DATE_OR_TIME = /(?<![\d-])(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d)(?![\d-])/g;
const NUMBER = /(?<![\w+]|\w[.-])[+(]?\d(?:[ .()\xa0-]{0,2}\d){6,18}(?!\w)/g;
const EVIDENT = /^[+(]|^\d{3}[.-]\d{3}[.-]\d{4}$|^\d{2,5}(?: \d{2,4}){2,4}$/;
const LABEL = /(?:phone|\btel|mobile|\bcell|whatsapp|\bcall|\breach|her number|his number)[^\d\n]{0,24}$/i;
const MIN_DIGITS = 7;

export interface Phone extends Span {
  /** Whether its form or its label says that it is a phone number. */
  readonly isEvident: boolean;
}

export function phonesIn(text: string): Phone[] {
  return [...text.replace(DATE_OR_TIME, (date) => "/".repeat(date.length)).matchAll(NUMBER)].map((match) => ({
    ...spanOfMatch(match),
    isEvident: EVIDENT.test(match[0]) || LABEL.test(text.slice(Math.max(0, match.index - 40), match.index)),
  }));
}

export function isPhone(text: string): boolean {
  return phonesIn(text).some(({ start, end }) => end - start === text.length);
}

/**
 * A `known` number matches a `seen` one if they share a key, whatever their spacing. If both have a country code, it
 * must be the same. Otherwise one may lack it.
 */
export function phoneKeys(number: string, side: "known" | "seen"): string[] {
  const digits = number.replace(/\(0\)|\D/g, "").replace(/^0+/, "");
  if (!/^\(?(?:\+|00)/.test(number)) return [`tel:${digits}`, `tel:${side === "known" ? "seen" : "known"}+${digits}`];
  const national = [1, 2, 3].map((code) => digits.slice(code)).filter(({ length }) => length >= MIN_DIGITS);
  return [`tel:${digits}`, ...national.map((rest) => `tel:${side}+${rest}`)];
}

/** Matches a whole frontmatter key, in lower case and without separators. */
const keyPattern = (...keys: string[]): RegExp => new RegExp(`^(?:${keys.join("|")})$`);
export const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

const ALIAS_KEY = keyPattern("alias(?:es)?", "aka", "nick(?:name)?s?", "(?:full|display|preferred|maiden)name");
const CONTACT_PREFIX = "work|home|personal|contact|postal|street";
const CONTACT = "e?mail(?:address)?|(?:tele)?phone(?:number)?|tel|mobile|cell|address";
const ACCOUNT = "whatsapp|handle|username|github|twitter|slack|linkedin|iban|passport|ssn";
const CONTACT_KEY = keyPattern(`(?:${CONTACT_PREFIX})?(?:${CONTACT})(?:e?s)?`, ACCOUNT);
const ID_OWNER = "user|person|customer|client|contact|patient|employee|account";
const ID_KEY = keyPattern("u?id", "person", "(?:data)?subject", `(?:${ID_OWNER})id`);
const EMAIL = /(?<![\p{L}\p{N}_.+-])[\p{L}\p{N}][\p{L}\p{N}_.+'-]{0,63}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
const ID_WITH_DIGITS = /(?<![\w.+-])[A-Za-z][\w-]{0,40}?(?!(?:19|20)\d\d)(?<!\d)\d{4,}[\w-]*/;
const HANDLE = /(?<=^|[\s(])@\w{4,30}(?![\w/.-]*\/)/;
const CODE = anyOf("g", ID_WITH_DIGITS, HANDLE);
const ENGLISH_STREET =
  /\b\d{1,5}\w? (?:\p{Lu}\p{L}+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way|Place|Square)\b/u;
const ROMANCE_STREET = /\b(?:Rua|Avenida|Calle|Rue|Via)(?: \p{Ll}{1,5}){0,2}(?: \p{Lu}\p{L}+){1,3}(?:,? \d{1,4}\b)?/u;
const GERMANIC_STREET = /\p{Lu}\p{L}{1,30}(?:straße|strasse|weg|straat) \d{1,4}\b/u;
const STREET = anyOf("gu", ENGLISH_STREET, ROMANCE_STREET, GERMANIC_STREET);
const NICKNAME =
  /\b(?:[Aa]lso known as|[Gg]oes by|[Aa]\.?k\.?a\.?|[Nn]ickname|[Aa]lias):?\*{0,2} ["“*]{0,2}(\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)?)/gu;
const PROPER_NAME = /^\P{L}{0,4}\p{Lu}\S*(?: \S+){0,3} \p{Lu}\S*$|^\p{Lo}[\p{Lo} ]{1,20}$/u;
const MIN_ID_LENGTH = 4;

export interface Identifier {
  readonly text: string;
  readonly isName: boolean;
  /** False if the note only contains it, so that it may be somebody else's. */
  readonly isOwn: boolean;
}

/** Every name, id and address that a note gives as its own. */
export function claimsOf(note: Note): string[] {
  const fields = (): string[] => [ALIAS_KEY, CONTACT_KEY, ID_KEY].flatMap((keys) => fieldValues(note, keys).flat());
  return [stemOf(note.path), ...unlessPastLimit(() => [...titlesOf(note), ...declaredSubjects(note), ...fields()])];
}

export function identifiersOf(note: Note, subject: string | undefined): Identifier[] {
  const { text: plainText } = unescaped(note.text);
  const matches = (pattern: RegExp): string[] => [...plainText.matchAll(pattern)].map((match) => match[1] ?? match[0]);
  const found = (texts: readonly string[], isName: boolean, isOwn: (text: string) => boolean): Identifier[] =>
    texts.map((text) => ({ text, isName, isOwn: isOwn(text) }));
  const titles = unlessPastLimit(() => titlesOf(note));
  const contacts = unlessPastLimit(() => fieldValues(note, CONTACT_KEY).flat());
  // The title of a note that is only filed under somebody, such as "Travel Plans", does not name them.
  const isProfile =
    subject === undefined ||
    contacts.length > 0 ||
    [stemOf(note.path), ...titles].some((name) => isSpellingOf(subject, name));
  const aliases = unlessPastLimit(() => fieldValues(note, ALIAS_KEY).flat());
  const names = isProfile
    ? [...titles.filter((title) => PROPER_NAME.test(title)), ...aliases, ...matches(NICKNAME)]
    : [];
  // A list of ids names several people.
  const ids = unlessPastLimit(() => fieldValues(note, ID_KEY).flatMap((values) => (values.length === 1 ? values : [])));
  const isLong = (id: string): boolean => id.length >= MIN_ID_LENGTH && !/^\d{4}$/.test(id);
  const streets = contacts.flatMap((address) => /^[^,]*\d[^,]*(?=,)/.exec(address) ?? []);
  const nameWords = plain([subject, stemOf(note.path), ...names].join(" ")).split(" ");
  const isNamedIn = (address: string): boolean =>
    nameWords.some((word) => word.length > 2 && plain(address.replace(/@.*/, "")).includes(word));
  const numbers = [
    ...unlessPastLimit(() => [...personalNumbers(note)]),
    ...phonesIn(note.text).filter(({ isEvident }) => isEvident),
  ].map(({ start, end }) => note.text.slice(start, end));
  return [
    ...found(names, true, () => true),
    ...found(ids.filter(isLong), true, () => isProfile),
    ...found([...contacts, ...streets].filter(isLong), false, () => true),
    ...found(numbers, false, () => isProfile),
    ...found(matches(EMAIL), false, isNamedIn),
    ...found([...matches(CODE), ...matches(STREET)], false, () => false),
  ];
}
