import { Memo } from "./memo.ts";

/** A calendar date, as days since 1970-01-01. */
export type Day = number;

export type DateReading =
  | { readonly kind: "date"; readonly day: Day }
  /** Such as 03/04/2026, where day and month could come in either order. `days` holds the orders that exist. */
  | { readonly kind: "year-last"; readonly days: readonly Day[] }
  | { readonly kind: "unreadable" };

export const MS_A_DAY = 86_400_000;
export const MONTHS: readonly string[] =
  "january february march april may june july august september october november december".split(" ");
const TIME = String.raw`(?:(?:T|,? (?:at )?)\d{1,2}(?::\d\d|\d\d| ?[ap]m|$).{0,40})?$`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})([-/.])(\d{1,2})\2(\d{1,2})${TIME}`, "i");
const DAY_FIRST = new RegExp(
  String.raw`^(\d{1,2})(?:st|nd|rd|th|\.)?(?: of)?[ -]([a-z]{3,9})\.?,?[ -](\d{4})${TIME}`,
  "i",
);
const MONTH_FIRST = new RegExp(String.raw`^([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?(?:, ?| )(\d{4})${TIME}`, "i");
const YEAR_LAST = new RegExp(String.raw`^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d{2})${TIME}`, "i");
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? /i;

// A vault repeats the same few thousand dates. Longer texts hold a time of day, and rarely repeat.
const readings = new Memo<DateReading>();
const MAX_CACHED_LENGTH = 12;

function calendarDay(year: number, month: number, dayOfMonth: number): Day | undefined {
  const date = new Date(Date.UTC(year, month - 1, dayOfMonth));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1;
  return exists ? date.getTime() / MS_A_DAY : undefined;
}

function monthNumber(name = ""): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function unambiguousDay(text: string): Day | undefined {
  let parts = YEAR_FIRST.exec(text);
  if (parts) return calendarDay(Number(parts[1]), Number(parts[3]), Number(parts[4]));
  parts = DAY_FIRST.exec(text);
  if (parts) return calendarDay(Number(parts[3]), monthNumber(parts[2]), Number(parts[1]));
  parts = MONTH_FIRST.exec(text);
  return parts ? calendarDay(Number(parts[3]), monthNumber(parts[1]), Number(parts[2])) : undefined;
}

/** Reads a date as people write it. A time of day is ignored, so the date stays as written in any zone. */
export function readDate(written: string): DateReading {
  return written.length <= MAX_CACHED_LENGTH ? readings.get(written, readUncached) : readUncached(written);
}

function readUncached(written: string): DateReading {
  const text = written.trim().replace(/\s+/g, " ").replace(WEEKDAY, "");
  const day = unambiguousDay(text);
  if (day !== undefined) return { kind: "date", day };
  const parts = YEAR_LAST.exec(text);
  if (!parts) return { kind: "unreadable" };
  const [first, second, year] = [Number(parts[1]), Number(parts[3]), Number(parts[4]?.padStart(4, "20"))];
  const orders = new Set([calendarDay(year, second, first), calendarDay(year, first, second)]);
  const days = [...orders].filter((order) => order !== undefined);
  return days.length > 0 ? { kind: "year-last", days } : { kind: "unreadable" };
}

/** Whether text is a date, or part of one, such as "May 30", "May 2026" or "20260105". */
export function isDateLike(text: string): boolean {
  const month = /^(?:\d\d? )?([a-z]{3,9})\.?(?: \d{1,4})?$/i.exec(text)?.[1];
  if (month !== undefined) return month !== text && monthNumber(month) > 0;
  return /^(?:19|20)\d\d-?(?:0[1-9]|1[0-2])(?:[0-3]\d)?$/.test(text) || readDate(text).kind !== "unreadable";
}

export function dayOf(written: string): Day | undefined {
  const reading = readDate(written);
  return reading.kind === "date" ? reading.day : undefined;
}

export function isoDate(day: Day): string {
  return new Date(day * MS_A_DAY).toISOString().slice(0, 10);
}

export function localDay(moment: Date): Day {
  return Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate()) / MS_A_DAY;
}
