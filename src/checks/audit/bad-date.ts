import { isoDate } from "../../base/dates.ts";
import { memoize } from "../../base/lazy.ts";
import { isUrl } from "../../base/paths.ts";
import { type DateField, dateFields, plainKey, writtenDates } from "../../notes/date-fields.ts";
import { field } from "../../notes/frontmatter/fields.ts";
import { quote } from "../../notes/masking/quote.ts";
import { closingNotes, type Note } from "../../notes/note.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck, sample, WRITTEN } from "../define.ts";

const MEANT_AS_A_DAY = /^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?!\d)|^\d\d? \w{3,9} \d{4}$|^\w{3,9} \d\d?, \d{4}$/;

const backups = (updated: string): string => sample(`updated: ${updated}`, "Backups run at 02:00.");

/** Whether words are in order here. `date` may be "Spring 1999", `review_by` a person and `timestamp` a place in a video. */
function mayBeVague(note: Note, { key, meaning, text }: DateField): boolean {
  if (meaning === "event" || key === "timestamp") return true;
  if (plainKey(key) === "reviewby") return !/^\d/.test(text);
  const isClipping = (): boolean => ["source", "url"].some((name) => isUrl(field(note, name)?.text ?? ""));
  return meaning === "created" && (/\b[12]\d{3}\b/.test(text) || isClipping());
}

const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](?:\d\d){1,2}(?!\d)/;
const MIN_TELLING_DATES = 3;

/** Whether the dates that can be read only one way all put the day in one place, which then settles the others. */
const hasOneOrder = memoize((vault: Vault): boolean => {
  let [dayFirst, monthFirst] = [0, 0];
  for (const note of vault.readableNotes())
    for (const [, text] of closingNotes(() => writtenDates(note))) {
      const [, first = 0, second = 0] = YEAR_LAST.exec(text)?.map(Number) ?? [];
      if (first > 12 && second <= 12) dayFirst++;
      if (second > 12 && first <= 12) monthFirst++;
    }
  return Math.max(dayFirst, monthFirst) >= Math.max(MIN_TELLING_DATES, 10 * Math.min(dayFirst, monthFirst));
});

export default auditCheck({
  id: "bad_date",
  summary: "A date field cannot be read, or can be read in two ways.",
  why: "Nothing can tell how old the note is, or when it expires.",
  leftAlone: ["A date such as 03/04/2026, if the other notes show which number is the day."],
  help: "write the date as YYYY-MM-DD",
  example: { rotten: { "backups.md": backups("03/04/2026") }, mended: { "backups.md": backups("2026-04-03") } },
  reads: [writtenDates],
  rank: 1002,
  level: "warn",
  on: WRITTEN,
  yieldsAtPlace: ["future_date"],
  notApplicable: "no dates in frontmatter",
  appliesTo: (note) => dateFields(note).length > 0,
  *checkNote(note, vault) {
    const reported = new Set<string>();
    for (const written of dateFields(note)) {
      const { key, text, at, date } = written;
      if (reported.has(text)) continue;
      if (date.kind === "ambiguous") {
        if (hasOneOrder(vault)) continue;
        const detail = `${key} is ${quote(text)}, which may be ${isoDate(date.first)} or ${isoDate(date.last)}`;
        yield { kind: "ambiguous", detail, at };
      } else if (date.kind === "unreadable" && (MEANT_AS_A_DAY.test(text) || !mayBeVague(note, written))) {
        yield { kind: "unreadable", detail: `${key} is ${quote(text)}, which is not a date`, at };
      } else continue;
      reported.add(text);
    }
  },
});
