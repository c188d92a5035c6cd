import { isoDate } from "../../base/dates.ts";
import { count } from "../../base/numbers.ts";
import { sample, standardCheck } from "../define.ts";
import { changelogGap, hasUpdatedAndChangelog, MAX_GAP_DAYS, NO_CHANGELOG_GAP } from "./support/changelog-gap.ts";

const MAX_DAYS = MAX_GAP_DAYS.before;

const pricing = (...entries: string[]): string =>
  sample("name: pricing\nupdated: 2026-05-20", "## Changelog", "- 2026-02-01: first prices", ...entries);

export default standardCheck({
  id: "updated_ahead",
  summary: `\`updated\` is more than ${MAX_DAYS} days past the changelog.`,
  why: "Either the note was changed and nobody logged what changed, or its date was bumped to make it look fresh.",
  help: "log what changed, or put `updated` back",
  example: {
    rotten: { "pricing.md": pricing() },
    mended: { "pricing.md": pricing("- 2026-05-20: raised the base plan") },
  },
  notApplicable: NO_CHANGELOG_GAP,
  appliesTo: hasUpdatedAndChangelog,
  *checkText(note) {
    const gap = changelogGap(note);
    if (!gap || gap.updated - gap.latest.day <= MAX_DAYS) return;
    yield {
      detail: `updated (${isoDate(gap.updated)}) is ${count(gap.updated - gap.latest.day, "day")} past the latest changelog entry`,
      at: gap.at,
      related: [{ note, at: gap.latest.at, label: "the latest entry" }],
    };
  },
});
