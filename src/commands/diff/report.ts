import { printableJson } from "../../base/escape.ts";
import { count } from "../../base/numbers.ts";
import type { Revision } from "../../history/lineage/revision.ts";
import { type Content, contentOf } from "../../history/timeline/content.ts";
import type { Comparison, Difference } from "../../history/timeline/diff.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { changeCounts, UNNAMED } from "../../report/history.ts";
import { shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";
import { unifiedDiff } from "../../report/unified-diff.ts";

/** What there is to say of content that has no lines to show. */
function describeContent(content: Content): string | undefined {
  if (content.kind === "text") return content.text === "" ? "an empty file" : undefined;
  if (content.kind === "link") return `a symlink to ${shownPath(content.target)}`;
  if (content.kind === "binary") return `a binary file of ${count(content.bytes, "byte")}`;
  return content.kind === "large" ? "a file too large to keep or show" : "content that is not in this copy";
}

interface Described {
  readonly before: Content | undefined;
  readonly after: Content | undefined;
  readonly remarks: readonly string[];
  readonly patch: string;
}

function describe(difference: Difference, style?: Style): Described {
  const [before, after] = [difference.before, difference.after].map((side) => side && contentOf(side));
  const textOf = (content: Content | undefined): string | undefined =>
    content && (content.kind === "text" ? content.text : "");
  // Lines that may well be there still are not shown as removed.
  const isUnseen = after?.kind === "absent" || after?.kind === "large";
  const patch = isUnseen ? "" : unifiedDiff(difference.note ?? UNNAMED, textOf(before), textOf(after), style);
  const [was, now] = [before && describeContent(before), after && describeContent(after)];
  const remarks = [
    was && `was ${was}${patch && before?.kind !== "text" ? ", so all of the new text is shown" : ""}`,
    now && `now ${now}`,
    !was && !now && !patch ? "only its encoding or line ends differ" : undefined,
    difference.policy ? "this file can switch checks off" : undefined,
  ];
  return { before, after, patch, remarks: remarks.flatMap((remark) => remark ?? []) };
}

function summary({ from, to, newest, scope, differences }: Comparison): string {
  const within = scope === "" ? "" : ` in ${shownPath(scope)}`;
  const kinds = differences.length === 0 ? "" : `: ${changeCounts(differences)}`;
  if (to === undefined && from === newest) {
    const amount = differences.length === 0 ? "No unrecorded changes" : count(differences.length, "unrecorded change");
    return `${amount}${within} since entry ${newest}${kinds}`;
  }
  const amount = differences.length === 0 ? "No differences" : count(differences.length, "difference");
  return `${amount}${within} from entry ${from} to ${to === undefined ? "the folder" : `entry ${to}`}${kinds}`;
}

/** The report, a file at a time. */
export function* comparisonText(comparison: Comparison, style: Style): Generator<string> {
  const nameOf = (side: Revision | undefined): string[] =>
    side ? [side.entry ? `entry ${side.entry.seq}` : side.byGit ? `${side.byGit}, by git` : "unrecorded"] : [];
  for (const difference of comparison.differences) {
    const { note = UNNAMED, change, before, after } = difference;
    const { remarks, patch } = describe(difference, style);
    const title = `${style.bold(`${change} ${shownPath(note)}`)} ${style.dim(`(${[before, after].flatMap(nameOf).join(" → ")})`)}`;
    yield `${[title, ...remarks.map((remark) => style.yellow(`! ${remark}`))].join("\n")}\n${patch}\n`;
  }
  yield `${summary(comparison)}\n`;
}

/** schema/diff.schema.json describes it. */
export function comparisonJson({ from, to, differences }: Comparison): string {
  const changes = differences.map((difference) => {
    const { note, change, policy } = difference;
    const { remarks, patch, ...contents } = describe(difference);
    const [before, after] = (["before", "after"] as const).map((side) =>
      contents[side] ? { entry: difference[side]?.entry?.seq ?? null, content: contents[side].kind } : null,
    );
    return { note: note === undefined ? null : maskSecrets(note), change, policy, before, after, remarks, diff: patch };
  });
  return `${printableJson({ version: 1, from, to: to ?? null, changes }, 2)}\n`;
}
