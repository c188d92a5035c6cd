// The checks that compare a note's `updated` with the latest entry of its changelog.

import { type Day, dayOf, isoDate } from "../../base/dates.ts";
import { count } from "../../base/numbers.ts";
import type { Span } from "../../base/span.ts";
import { type ChangelogEntry, changelog, changelogWordAt } from "../../notes/changelog.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import { updatedField } from "../../notes/frontmatter/fields.ts";
import { isOutsideFences } from "../../notes/markdown/without-parse.ts";
import { quote } from "../../notes/masking/quote.ts";
import { type Fact, memo, type Note } from "../../notes/note.ts";
import { sample, standardCheck } from "../define.ts";

export const latestEntry: Fact<ChangelogEntry | undefined> = memo((note) =>
  changelog(note).reduce<ChangelogEntry | undefined>(
    (latest, entry) => (latest && latest.day >= entry.day ? latest : entry),
    undefined,
  ),
);

/** A note's `updated` beside the latest entry of its changelog. */
interface ChangelogGap {
  readonly updated: Day;
  readonly at: Span;
  readonly latest: { readonly day: Day; readonly at: Span };
}

const NO_CHANGELOG_GAP = "no note has both `updated` and a changelog";

/** How many days the latest entry may lie after `updated`, and before it. */
export const MAX_GAP_DAYS = { after: 14, before: 30 } as const;

const PLAIN_HEADING = /\n#{1,6} Change ?[Ll]og\n/g;
const PLAIN_ENTRY = /\n*[-*] (\d{4}-\d\d-\d\d): [^\n]*(?:\n {2}[^\n]*){0,100}/y;
const ANY_ENTRY = /\d{4}-\d\d-\d\d(?=[*_]{0,2} ?[:：])/g;

/** Tells without a parse that the dates agree: a plain entry is recent enough, and no possible entry is too late. */
export function isPlainlyInStep(note: Note, updated: Day): boolean {
  const { text } = note;
  const { bodyStart } = fences(note);
  if (changelogWordAt(note) < 0) return false;
  PLAIN_HEADING.lastIndex = Math.max(0, bodyStart - 1, changelogWordAt(note) - "\n###### ".length);
  const heading = PLAIN_HEADING.exec(text);
  if (!heading || !isOutsideFences(text, bodyStart, heading.index)) return false;
  for (const date of text.slice(bodyStart).match(ANY_ENTRY) ?? [])
    if ((dayOf(date) ?? updated) - updated > MAX_GAP_DAYS.after) return false;
  PLAIN_ENTRY.lastIndex = PLAIN_HEADING.lastIndex;
  for (let entry = PLAIN_ENTRY.exec(text); entry; entry = PLAIN_ENTRY.exec(text)) {
    const day = dayOf(entry[1] as string);
    if (day !== undefined && updated - day <= MAX_GAP_DAYS.before) return true;
  }
  return false;
}

/** The gap where it is too wide, true where it is not, and false where a note lacks `updated` or a changelog. */
const comparison: Fact<ChangelogGap | boolean> = memo((note) => {
  const written = updatedField(note);
  if (written?.date.kind !== "date") return false;
  const updated = written.date.day;
  if (isPlainlyInStep(note, updated)) return true;
  const latest = latestEntry(note);
  if (!latest) return false;
  const isInStep = latest.day - updated <= MAX_GAP_DAYS.after && updated - latest.day <= MAX_GAP_DAYS.before;
  return isInStep || { updated, at: written.at, latest: { day: latest.day, at: latest.at } };
});

const hasUpdatedAndChangelog = (note: Note): boolean => comparison(note) !== false;

/** Undefined unless the gap is too wide, one way or the other. */
function changelogGap(note: Note): ChangelogGap | undefined {
  const gap = comparison(note);
  return typeof gap === "boolean" ? undefined : gap;
}

const pricing = (updated: string): string =>
  sample(`name: pricing\nupdated: ${updated}`, "## Changelog", "- 2026-05-20: raised the base plan");

export const staleBody = standardCheck({
  id: "stale_body",
  summary: `The changelog runs more than ${MAX_GAP_DAYS.after} days past \`updated\`.`,
  why: "Changes were logged, but the body was not brought up to date with them.",
  help: "bring the body up to date, then set `updated`",
  example: { rotten: { "pricing.md": pricing("2026-02-01") }, mended: { "pricing.md": pricing("2026-05-20") } },
  notApplicable: NO_CHANGELOG_GAP,
  appliesTo: hasUpdatedAndChangelog,
  *checkText(note) {
    const gap = changelogGap(note);
    if (!gap || gap.latest.day - gap.updated <= MAX_GAP_DAYS.after) return;
    yield {
      detail: `the changelog runs to ${isoDate(gap.latest.day)}, ${count(gap.latest.day - gap.updated, "day")} past updated (${isoDate(gap.updated)})`,
      at: gap.at,
      related: [{ at: gap.latest.at, label: "the latest entry" }],
    };
  },
  noteInfo(note) {
    const updated = updatedField(note);
    if (!updated || updated.date.kind === "date") return undefined;
    const why =
      updated.date.kind === "year-last"
        ? "is ambiguous in form: the order of day and month is never guessed"
        : "is not a date";
    return {
      detail: `the date checks skipped updated, because ${quote(updated.text)} ${why}`,
      at: updated.at,
      help: "write it as YYYY-MM-DD",
    };
  },
});

const pricingWith = (...entries: string[]): string =>
  sample("name: pricing\nupdated: 2026-05-20", "## Changelog", "- 2026-02-01: first prices", ...entries);

export const updatedAhead = standardCheck({
  id: "updated_ahead",
  summary: `\`updated\` is more than ${MAX_GAP_DAYS.before} days past the changelog.`,
  why: "Either the note was changed and nobody logged what changed, or its date was bumped to make it look fresh.",
  help: "log what changed, or put `updated` back",
  example: {
    rotten: { "pricing.md": pricingWith() },
    mended: { "pricing.md": pricingWith("- 2026-05-20: raised the base plan") },
  },
  notApplicable: NO_CHANGELOG_GAP,
  appliesTo: hasUpdatedAndChangelog,
  *checkText(note) {
    const gap = changelogGap(note);
    if (!gap || gap.updated - gap.latest.day <= MAX_GAP_DAYS.before) return;
    yield {
      detail: `updated (${isoDate(gap.updated)}) is ${count(gap.updated - gap.latest.day, "day")} past the latest changelog entry`,
      at: gap.at,
      related: [{ at: gap.latest.at, label: "the latest entry" }],
    };
  },
});
