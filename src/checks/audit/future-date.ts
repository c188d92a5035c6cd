import { type Day, dayOf, isoDate } from "../../base/dates.ts";
import type { Span } from "../../base/span.ts";
import { dateFields, writtenDates } from "../../notes/date-fields.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import { type Block, headingText, outline } from "../../notes/markdown/outline.ts";
import type { Note, SummaryField } from "../../notes/note.ts";
import { packedList } from "../../notes/packed.ts";
import { alsoAt, auditCheck, sample, WRITTEN } from "../define.ts";

const LOG_TITLE = /change[ -]?log|(?:revision|version|change|update|edit) history/i;
const WIKI_LOG_ENTRY = /^#{1,3} \[\d{4}-\d\d-\d\d\] \w{1,20} \|/m;
const PLANS = /\b(?:planned|scheduled|upcoming|unreleased|roadmap|expected|target)\b/i;
const ENTRY = /^(?:#{1,6} |\| ?)?[*_[]{0,3}(?:v?\d+\.[\d.]{1,12}\]? ?[-–—(|] ?)?(?=\d{4}-\d\d-\d\d(?!\d))/;

const ANY_DAY = /\d-\d\d-\d/g;

interface LoggedDate {
  readonly day: Day;
  readonly at: Span;
}

function findLoggedDates(note: Note): LoggedDate[] {
  ANY_DAY.lastIndex = fences(note).bodyStart;
  if (!ANY_DAY.test(note.text)) return [];
  const { blocks } = outline(note);
  const hasLog = blocks.some((block) => block.kind === "heading" && LOG_TITLE.test(headingText(note, block)));
  if (!hasLog && !WIKI_LOG_ENTRY.test(note.text)) return [];
  const logs = new Set<Block | undefined>();
  return blocks.flatMap((block) => {
    if (block.kind === "heading") {
      const title = headingText(note, block);
      const opensLog = title.length <= 30 && LOG_TITLE.test(title);
      if ((opensLog || logs.has(block.heading)) && !PLANS.test(title)) logs.add(block);
    }
    if (block.kind === "code" || block.parent) return [];
    const lead = note.text.slice(block.start, Math.min(block.end, block.start + 80));
    if (!logs.has(block.heading) && !WIKI_LOG_ENTRY.test(lead)) return [];
    const offset = ENTRY.exec(lead)?.[0].length;
    if (offset === undefined || PLANS.test(lead.slice(0, offset + 24))) return [];
    const day = dayOf(lead.slice(offset, offset + 10));
    return day === undefined ? [] : [{ day, at: { start: block.start + offset, end: block.start + offset + 10 } }];
  });
}

/** The dates that open the entries of a note's changelog. */
const loggedDates: SummaryField<readonly LoggedDate[]> = packedList(
  "logged-dates",
  findLoggedDates,
  ({ day, at }) => [day, at.start] as const,
  ([day, start]) => ({ day, at: { start, end: start + 10 } }),
);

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
    const future: (Span & { what: string; day: Day })[] = [];
    for (const { key, meaning, date, at } of dateFields(note))
      if ("first" in date && meaning !== "end" && meaning !== "event" && date.first > today + GRACE_DAYS)
        future.push({ what: key, day: date.first, ...at });
    for (const { day, at } of loggedDates(note))
      if (day > today + GRACE_DAYS) future.push({ what: "a changelog entry", day, ...at });
    const first = future[0];
    if (!first) return;
    yield {
      detail: `${first.what} gives ${isoDate(first.day)}, which lies in the future`,
      at: first,
      related: alsoAt(future.slice(1), "also in the future"),
    };
  },
});
