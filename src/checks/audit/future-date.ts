import { isoDate } from "../../base/dates.ts";
import { dateFields, loggedDates, writtenDates } from "../../notes/date-fields.ts";
import { auditCheck, MAX_RELATED, sample, WRITTEN } from "../define.ts";

/** Somewhere it is already tomorrow. */
const GRACE_DAYS = 1;

const backups = (updated: string): string => sample(`updated: ${updated}`, "Backups run at 02:00.");

export default auditCheck({
  id: "future_date",
  summary: "A note says that it was written or changed on a day that has not come.",
  why: "Whatever ranks by date will prefer this note to every true update, and it will never look stale.",
  help: "put the day on which it really happened",
  example: { rotten: { "backups.md": backups("2062-05-20") }, mended: { "backups.md": backups("2026-05-20") } },
  reads: [writtenDates, loggedDates],
  rank: 1001,
  level: "warn",
  on: WRITTEN,
  notApplicable: "no dates in frontmatter or a changelog",
  appliesTo: (note) => dateFields(note).length > 0 || loggedDates(note).length > 0,
  *checkNote(note, { today }) {
    const isFuture = ({ day }: { day: number }): boolean => day > today + GRACE_DAYS;
    const fields = dateFields(note).flatMap(({ key, meaning, date, at }) =>
      "first" in date && meaning !== "end" && meaning !== "event" ? [{ what: key, day: date.first, at }] : [],
    );
    const entries = loggedDates(note)
      .filter(isFuture)
      .map((entry) => ({ what: "a changelog entry", ...entry }));
    const [first, ...others] = [...fields.filter(isFuture), ...entries];
    if (!first) return;
    yield {
      detail: `${first.what} gives ${isoDate(first.day)}, which lies in the future`,
      at: first.at,
      related: others.slice(0, MAX_RELATED).map(({ at }) => ({ note, at, label: "also in the future" })),
    };
  },
});
