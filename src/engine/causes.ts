// One typo in twelve notes is twelve findings, and one thing for a person to read.

import { groupBy } from "../base/group.ts";
import type { Finding } from "../checks/finding.ts";

/** The checks whose findings are about a thing that the note names, and not about the note. */
export const OF_A_NAME: ReadonlySet<string> = new Set([
  "broken_anchor",
  "broken_link",
  "dangling_citation",
  "dead_code_reference",
  "dead_command",
  "dead_dependency",
  "dead_import",
  "dead_index_entry",
  "dead_skill",
  "dead_symbol",
  "stale_version",
]);

/** Findings that say the same of the same thing. The first stands for them all. */
export type Cause<F extends Finding> = readonly [first: F, ...others: F[]];

function causeOf({ check, level, identity, detail, help }: Finding): string | undefined {
  // Each note reaches a file by its own number of `../`.
  return OF_A_NAME.has(check) ? [check, level, identity, detail, help].join("\0").replace(/\.\.?\//g, "") : undefined;
}

/** Groups findings for display, in the order of each cause's first. The score and the JSON report count every one. */
export function byCause<F extends Finding>(findings: readonly F[]): Cause<F>[] {
  return [...groupBy(findings, (finding) => causeOf(finding) ?? finding).values()].flatMap(([first, ...others]) =>
    first ? [[first, ...others] as const] : [],
  );
}

/** As in "notes/a.md:3". */
export const placeName = ({ note, place }: Finding): string => (place ? `${note}:${place.line}` : note);
