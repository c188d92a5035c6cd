import { foldCase, isAscii, looseKey } from "../../../base/compare.ts";
import { dayOf, isoDate, readDate } from "../../../base/dates.ts";
import { once } from "../../../base/lazy.ts";

/** What a text says, in forms that do not depend on its case, wrapping, markup or spelling of numbers and dates. */
export interface SourceText {
  /** Whether its letters hold those of `words`. */
  has(words: string): boolean;
  /** Its letters and digits, and nothing between them. */
  letters(): string;
  numbers(): ReadonlySet<number>;
  /** As YYYY-MM-DD, or MM-DD where it gives no year; and each again as *MM-DD. */
  dates(): ReadonlySet<string>;
}

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";
const NUMBER_WORDS = new Map<string, number>([
  ...SMALL.split(" ").map((word, i) => [word, i] as const),
  ...TENS.split(" ").map((word, i) => [word, 20 + 10 * i] as const),
  ...ORDINALS.split(" ").map((word, i) => [word, i + 1] as const),
  ...Object.entries({ once: 1, single: 1, twice: 2, both: 2, pair: 2, noon: 12, dozen: 12 }),
]);
const SCALES = new Map(
  Object.entries({ hundred: 100, k: 1e3, thousand: 1e3, m: 1e6, million: 1e6, b: 1e9, bn: 1e9, billion: 1e9 }),
);
const NUMERAL =
  /(\d{1,3}(?:[,.'’ _\u00a0\u202f]\d{3}(?!\d)){1,6}(?:[.,]\d{1,9})?|\d{1,30}(?:[.,]\d{1,9})?)(?: ?([a-z]{1,8})\b)?/g;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
const DAY = String.raw`\d\d?(?:st|nd|rd|th|\.)?`;
const DATE = new RegExp(
  String.raw`\b(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}|(?:${DAY}(?: of)? ${MONTH}\.?|${MONTH}\.? ${DAY})(,? \d{4})?)(?!\d)`,
  "g",
);
const LEAP_YEAR = 2000;

function withoutMarkup(text: string): string {
  return text.includes("](") || text.includes("<") ? text.replace(/\]\([^()\s]{0,500}\)|<\/?\w{1,10}>/g, "") : text;
}

export function lettersOf(text: string): string {
  const shown = withoutMarkup(text);
  if (isAscii(shown)) return looseKey(shown);
  return foldCase(shown)
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]+/gu, "");
}

/** The values that each numeral could have: "1.500" is one and a half, or fifteen hundred. */
export function numerals(text: string): number[][] {
  return [...text.toLowerCase().matchAll(NUMERAL)].map(([, digits = "", unit = ""]) => {
    const plain = digits.replace(/[^\d.,]/g, "");
    const values = [plain.replaceAll(",", ""), plain.replaceAll(".", "").replace(",", ".")].map(Number);
    const scaled = values.map((value) =>
      unit === "pm" ? value + 12 : Math.round(value * (SCALES.get(unit) ?? Number.NaN)),
    );
    return [...values, ...scaled].filter((value) => !Number.isNaN(value));
  });
}

/** Each number that is spelled out, and each step on the way to it. */
export function spelledNumbers(text: string): number[] {
  const found: number[] = [];
  let [total, group] = [0, 0];
  for (const [word] of text.toLowerCase().matchAll(/[a-z]+|[.;]/g)) {
    const [value, scale] = [NUMBER_WORDS.get(word), word.length > 2 ? SCALES.get(word) : undefined];
    if (value !== undefined) {
      group += value;
      found.push(value);
    } else if (scale === 100) group = (group || 1) * scale;
    else if (scale) [total, group] = [total + (group || 1) * scale, 0];
    else {
      if (word !== "and") [total, group] = [0, 0];
      continue;
    }
    found.push(total + group);
  }
  return found;
}

/** Takes the dates out of a text. Each comes with the days that it could mean. */
export function splitDates(text: string): { rest: string; dates: string[][] } {
  const dates: string[][] = [];
  const flat = text.toLowerCase().replace(/[\s*_]+/g, " ");
  const rest = flat.replace(DATE, (written, yearFirst, yearLast, year) => {
    const hasYear = yearFirst ?? yearLast ?? year;
    const reading = readDate(hasYear ? written : `${written} ${LEAP_YEAR}`);
    if (reading.kind === "unreadable") return written;
    const days = reading.kind === "date" ? [reading.day] : reading.days;
    dates.push(days.map((day) => isoDate(day).slice(hasYear ? 0 : 5)));
    return ";";
  });
  return { rest, dates };
}

/** Each form is derived only if it is asked for: most claims are found as they are written. */
export function sourceTextOf(text: string): SourceText {
  const shown = once(() => withoutMarkup(text));
  const letters = once(() => lettersOf(text));
  const split = once(() => splitDates(text));
  return {
    has: (words) => (/^[\w ]+$/.test(words) && shown().includes(words)) || letters().includes(lettersOf(words)),
    letters,
    numbers: once(() => {
      const { rest, dates } = split();
      const years = dates.flat().flatMap((date) => (dayOf(date) === undefined ? [] : [Number(date.slice(0, 4))]));
      const pieces = (rest.match(/\d{1,30}/g) ?? []).map(Number);
      return new Set([...numerals(rest).flat(), ...pieces, ...spelledNumbers(rest), ...years]);
    }),
    dates: once(() => new Set(split().dates.flatMap((days) => days.flatMap((day) => [day, `*${day.slice(-5)}`])))),
  };
}

export function hasDate(source: SourceText, date: string): boolean {
  const dates = source.dates();
  return date.length === 5 ? dates.has(`*${date}`) : dates.has(date) || dates.has(date.slice(5));
}
