// What names a note's subject elsewhere: aliases, addresses, phone numbers and ids.

import { LimitError } from "../../base/limits.ts";
import { stemOf } from "../../base/paths.ts";
import { type Span, spanOfMatch } from "../../base/span.ts";
import { personalNumbers } from "../../notes/masking/personal-data.ts";
import type { Note } from "../../notes/note.ts";
import { plain } from "./passages.ts";
import { declaredSubjects, fieldValues, isSpellingOf, titlesOf } from "./subject.ts";
import { unescaped } from "./unescape.ts";

// Phone numbers, known again whatever their spacing, and with or without a country code.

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
 * A `known` number and a `seen` one are the same if they share a key. Two that both have a country code must agree in
 * it; otherwise one may lack it.
 */
export function phoneKeys(number: string, side: "known" | "seen"): string[] {
  const digits = number.replace(/\(0\)|\D/g, "").replace(/^0+/, "");
  if (!/^\(?(?:\+|00)/.test(number)) return [`tel:${digits}`, `tel:${side === "known" ? "seen" : "known"}+${digits}`];
  const national = [1, 2, 3].map((code) => digits.slice(code)).filter(({ length }) => length >= MIN_DIGITS);
  return [`tel:${digits}`, ...national.map((rest) => `tel:${side}+${rest}`)];
}

const ALIAS_KEY = /^(?:alias(?:es)?|aka|nick(?:name)?s?|(?:full|display|preferred|maiden)name)$/;
const CONTACT_KEY =
  /^(?:(?:work|home|personal|contact|postal|street)?(?:e?mail(?:address)?|(?:tele)?phone(?:number)?|tel|mobile|cell|address)(?:e?s)?|whatsapp|handle|username|github|twitter|slack|linkedin|iban|passport|ssn)$/;
const ID_KEY = /^(?:u?id|person|(?:data)?subject|(?:user|person|customer|client|contact|patient|employee|account)id)$/;
const EMAIL = /(?<![\p{L}\p{N}_.+-])[\p{L}\p{N}][\p{L}\p{N}_.+'-]{0,63}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
const CODE =
  /(?<![\w.+-])[A-Za-z][\w-]{0,40}?(?!(?:19|20)\d\d)(?<!\d)\d{4,}[\w-]*|(?<=^|[\s(])@\w{4,30}(?![\w/.-]*\/)/g;
const STREET =
  /\b\d{1,5}\w? (?:\p{Lu}\p{L}+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way|Place|Square)\b|\b(?:Rua|Avenida|Calle|Rue|Via)(?: \p{Ll}{1,5}){0,2}(?: \p{Lu}\p{L}+){1,3}(?:,? \d{1,4}\b)?|\p{Lu}\p{L}{1,30}(?:straße|strasse|weg|straat) \d{1,4}\b/gu;
const NICKNAME =
  /\b(?:[Aa]lso known as|[Gg]oes by|[Aa]\.?k\.?a\.?|[Nn]ickname|[Aa]lias):?\*{0,2} ["“*]{0,2}(\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)?)/gu;
const PROPER_NAME = /^\P{L}{0,4}\p{Lu}\S*(?: \S+){0,3} \p{Lu}\S*$|^\p{Lo}[\p{Lo} ]{1,20}$/u;
const MIN_ID_LENGTH = 4;

export interface Identifier {
  readonly text: string;
  readonly isName: boolean;
  /** False for one that the note only holds, and that may be somebody else's. */
  readonly isOwn: boolean;
}

/** Nothing, for a note that is past a limit. */
export function unlessPastLimit<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof LimitError) return [];
    throw error;
  }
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
