import { isoDate } from "../../base/dates.ts";
import { count } from "../../base/numbers.ts";
import { updatedField } from "../../notes/frontmatter/fields.ts";
import { quote } from "../../notes/masking/quote.ts";
import { sample, standardCheck } from "../define.ts";
import { changelogGap, hasUpdatedAndChangelog, MAX_GAP_DAYS, NO_CHANGELOG_GAP } from "./support/changelog-gap.ts";

const MAX_DAYS = MAX_GAP_DAYS.after;

const pricing = (updated: string): string =>
  sample(`name: pricing\nupdated: ${updated}`, "## Changelog", "- 2026-05-20: raised the base plan");

export default standardCheck({
  id: "stale_body",
  summary: `The changelog runs more than ${MAX_DAYS} days past \`updated\`.`,
  why: "Changes were logged, but the body was not brought up to date with them.",
  help: "bring the body up to date, then set `updated`",
  example: { rotten: { "pricing.md": pricing("2026-02-01") }, mended: { "pricing.md": pricing("2026-05-20") } },
  notApplicable: NO_CHANGELOG_GAP,
  appliesTo: hasUpdatedAndChangelog,
  *checkText(note) {
    const gap = changelogGap(note);
    if (!gap || gap.latest.day - gap.updated <= MAX_DAYS) return;
    yield {
      detail: `the changelog runs to ${isoDate(gap.latest.day)}, ${count(gap.latest.day - gap.updated, "day")} past updated (${isoDate(gap.updated)})`,
      at: gap.at,
      related: [{ note, at: gap.latest.at, label: "the latest entry" }],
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
