import { isoDate, MONTHS } from "../../../base/dates.ts";
import { readLooseDate } from "../../../base/loose-dates.ts";
import { MOMENT, mayHaveMoment } from "../../../notes/words/moments.ts";
import { hasDigit } from "../../../notes/words/terms.ts";

const DENIALS: Readonly<Record<string, string>> = {
  dislike: "not like",
  dislikes: "not likes",
  disabled: "not enabled",
  disallowed: "not allowed",
  forbidden: "not allowed",
  prohibited: "not allowed",
};
const DENIAL = new RegExp(`(?<= )(?:${Object.keys(DENIALS).join("|")})(?= |$)`, "g");
const SECONDS: Readonly<Record<string, number>> = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 };
const DURATION = /(?<![\w.,-])(\d{1,6}) (second|minute|hour|day|week)s?\b/g;
const CLOCK = /(?<![\w:.-])(\d\d?)(?::(\d\d))?(?: ?([ap])m\b|(?<=:\d\d)(?![\w:]))/gi;
const MOMENTS = new RegExp(MOMENT, "gi");

function clock(_: string, hour: string, minute = "00", half?: string): string {
  return `${half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)}:${minute}`;
}

function date(written: string): string {
  const [month, day] = [
    /[a-z]{3}/i.exec(written.replace(/\d(?:st|nd|rd|th)|\bof\b/g, "")),
    /\b\d\d?(?!\d)/.exec(written),
  ];
  if (!month || !day) return written;
  if (!/\d{4}/.test(written)) return `${month[0]} ${Number(day[0])}`;
  const reading = readLooseDate(written);
  return "first" in reading ? isoDate(reading.first) : written;
}

/** Each rewording needs one of these. */
const MAY_BE_REWORDED =
  /^(?:avoid|use|keep|allow|wait|retry) | (?:dis(?:like|abled|allowed)|forbidden|prohibited|deployed )|(?:url|endpoint|number) is |favou?rite /i;

function reworded(sentence: string): string {
  return (
    sentence
      .replace(DENIAL, (word) => DENIALS[word] ?? word)
      .replace(/^avoid (?:using |(?!\w+ing\b))/i, "never use ")
      .replace(/ deployed (?:on|to) /, " hosted on ")
      // In backticks an address is one value.
      .replace(/(?<=\b(?:url|endpoint) is )https?:\/\/\S*[^\s/]/i, "`$&`")
      .replace(/(?<=\b(?:phone number|mobile number) is )\+?\d[\d ()-]{5,20}$/, (number) => number.replace(/\D/g, ""))
      .replace(/(?<=\bfavou?rite \w{1,20} is )(?!(?:not|no|an?|the|still|now) )[a-z]+ [a-z]+(?<!ed|ing|ble)$/, "`$&`")
      // The article adds nothing to a frame, but lets a terse rule be read as a sentence.
      .replace(/^(?:use|keep|allow|wait|retry) (?=\d|\S+$)/i, "$&the ")
  );
}

/** One wording for what can be said in several: "forbidden" and "not allowed", "9am" and "09:00", "1 hour" and "60 minutes". */
export function restated(sentence: string): string {
  const text = MAY_BE_REWORDED.test(sentence) ? reworded(sentence) : sentence;
  if (!hasDigit(text)) return text;
  const dated = mayHaveMoment(text) ? text.replace(MOMENTS, date) : text;
  if (!/\d(?::\d| ?[ap]m| (?:second|minute|hour|day|week))/i.test(dated)) return dated;
  return dated
    .replace(CLOCK, clock)
    .replace(DURATION, (_, count: string, unit: string) => `${Number(count) * (SECONDS[unit] ?? 1)} seconds`);
}

const VERSION = /(?<=\b[A-Z][\w.]{1,20} v?)\d+(?:\.\d+)*/;

/** Whether one sentence only adds a year to the other's date, or a later part to its version. */
export function differInPrecision(a: string, b: string): boolean {
  const [first, second] = [restated(a), restated(b)];
  const refines = (fine: string, coarse: string): boolean => {
    const [, month, day] = /\b\d{4}-(\d\d)-(\d\d)\b/.exec(fine) ?? [];
    if (month) return new RegExp(`\\b${MONTHS[Number(month) - 1]?.slice(0, 3)} ${Number(day)}\\b`, "i").test(coarse);
    return VERSION.exec(fine)?.[0].startsWith(`${VERSION.exec(coarse)?.[0]}.`) === true;
  };
  return refines(first, second) || refines(second, first);
}
