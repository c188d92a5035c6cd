import { foldCase, isAscii } from "../../base/compare.ts";
import { MONTHS } from "../../base/dates.ts";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`, "u");
const TERM = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]){1,200}`, "gu");
const ASCII_TERM = /[a-z0-9]+/gi;
const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
/** Every match of `MONTH`. */
export const MONTH_NAMES: readonly string[] = [...MONTHS.flatMap((name) => [name, name.slice(0, 3)]), "sept"];
const ZONE = String.raw`(?: ?(?:[ap]m\b|Z\b|[+-]\d\d:\d\d))?`;

/** The source of a pattern for a date or a time of day. */
export const MOMENT = [
  String.raw`\d{4}[-/年]\d\d?[-/月]\d\d?[日T]?`,
  String.raw`\d\d?[./]\d\d?[./]\d{4}`,
  String.raw`\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?${ZONE}`,
  String.raw`\b(?:${MONTH})\.? \d{1,4}(?:st|nd|rd|th)?\b(?:,? \d{4})?`,
  String.raw`\b\d\d?(?:st|nd|rd|th)? (?:of )?(?:${MONTH})\b(?:,? \d{4})?`,
].join("|");
const A_MOMENT = new RegExp(MOMENT, "i");
const MOMENTS = new RegExp(String.raw`(?:\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?(?:${MOMENT})`, "gi");
const DIGIT = /\d/;
/** Every moment holds one of these, and they are far quicker to look for. */
const MOMENT_HINT = new RegExp(
  String.raw`\d(?:[-/年]\d\d?[-/月]\d|[./]\d\d?[./]\d{4}|:\d\d|(?:st|nd|rd|th)? (?:of )?(?:${MONTH})|(?<=(?:${MONTH})\.? \d))`,
  "i",
);

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Words that carry no subject matter. */
export const FILLER = wordSet(`a an the this that these those is are am be been being do does has have of to in on at by
  for with from as and or so it its s their his her our my your they we i you which who when than then there will would
  should must please always also very really just all any each every`);

/** Whether a term is one character of a script that puts no spaces between words. */
export function isUnspaced(term: string): boolean {
  return term.charCodeAt(0) >= 0xe00 && UNSPACED_START.test(term);
}

/** The words and numbers of a text as written; in a script without spaces, its characters. */
export function writtenTerms(text: string): string[] {
  return text.match(isAscii(text) ? ASCII_TERM : TERM) ?? [];
}

export function terms(text: string): string[] {
  return writtenTerms(foldCase(text));
}

/** Makes "deploys" equal "deploy", and "retries" equal "retry". */
export function stem(word: string): string {
  if (word.length < 4 || !word.endsWith("s") || word.endsWith("ss")) return word;
  if (word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.slice(0, /(?:ss|sh|ch|x|o)es$/.test(word) ? -2 : -1);
}

export function hasDigit(text: string): boolean {
  return DIGIT.test(text);
}

export function mayHaveMoment(text: string): boolean {
  return MOMENT_HINT.test(text);
}

export function hasMoment(text: string): boolean {
  return mayHaveMoment(text) && A_MOMENT.test(text);
}

export function withoutMoments(text: string): string {
  return mayHaveMoment(text) ? text.replace(MOMENTS, " ") : text;
}
