import { dayOf, isoDate } from "../../base/dates.ts";

const DATE_FORMS = [
  /\d{4}([-/])\d\d?\1\d\d?/, // 2026-01-05
  /\d\d? [A-Z][a-z]{2,8} \d{4}/, // 5 January 2026
  /[A-Z][a-z]{2,8} \d\d?, \d{4}/, // January 5, 2026
].map(({ source }) => source);
// A date in a path or a link is not shifted, because the file that it names is not renamed.
const DATE = new RegExp(String.raw`(?<![\w/[-])(?:${DATE_FORMS.join("|")})(?![\d/\]-]|\.md)`, "g");

/** Writes the date `iso` in the style of `model`. */
function restyled(iso: string, model: string): string {
  const [year, month, day] = iso.split("-").map(Number);
  const name = /[A-Z][a-z]+/.exec(model)?.[0];
  if (name === undefined)
    return model.length === 10 ? iso.replaceAll("-", model.charAt(4)) : [year, month, day].join(model.charAt(4));
  const monthName = new Date(iso).toLocaleString("en-US", {
    month: name.length > 3 ? "long" : "short",
    timeZone: "UTC",
  });
  return model.startsWith(name) ? `${monthName} ${day}, ${year}` : `${day} ${monthName} ${year}`;
}

/** Moves every date in a note by `days`, and keeps its spelling and every other byte. */
export function shiftDates(bytes: Buffer, days: number): Buffer {
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return shiftDates(Buffer.from(bytes).swap16(), days).swap16();
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "latin1";
  const shifted = bytes.toString(encoding).replace(DATE, (written) => {
    const day = dayOf(written);
    return day === undefined ? written : restyled(isoDate(day + days), written);
  });
  return Buffer.from(shifted, encoding);
}
