// Dates and times of day, as they are written in prose.
import { MONTHS } from "../../base/dates.ts";

const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
/** Every match of `MONTH`. */
export const MONTH_NAMES: ReadonlySet<string> = new Set([
  ...MONTHS.flatMap((name) => [name, name.slice(0, 3)]),
  "sept",
]);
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
/** Every moment holds one of these, and they are far quicker to look for. */
const MOMENT_HINT = new RegExp(
  String.raw`\d(?:[-/年]\d\d?[-/月]\d|[./]\d\d?[./]\d{4}|:\d\d|(?:st|nd|rd|th)? (?:of )?(?:${MONTH})|(?<=(?:${MONTH})\.? \d))`,
  "i",
);

export function mayHaveMoment(text: string): boolean {
  return MOMENT_HINT.test(text);
}

export function hasMoment(text: string): boolean {
  return mayHaveMoment(text) && A_MOMENT.test(text);
}

export function withoutMoments(text: string): string {
  return mayHaveMoment(text) ? text.replace(MOMENTS, " ") : text;
}
