import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import type { Coverage } from "../../engine/outcome.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { acceptedDestinations, notRun, type VaultResult } from "../result.ts";
import { bar, type Child, h, inlineCode, marked, section, type Tree } from "./elements.ts";
import type { PageData } from "./model.ts";

const MAX_LISTED = 100;

type Entry = readonly [path: string, words: string];

function list<T>(items: readonly T[], entry: (item: T) => Entry): Tree {
  const lines = items
    .slice(0, MAX_LISTED)
    .map(entry)
    .map(([path, words]) =>
      h("li", {}, h("code", {}, maskSecrets(path)), " ", h("span.muted", {}, maskSecrets(words))),
    );
  const rest = items.length - lines.length;
  return h("ul.plain", {}, lines, rest > 0 && h("li.muted", {}, `… and ${number(rest)} more`));
}

export function foldedList<T>(title: string, items: readonly T[], entry: (item: T) => Entry): Child {
  return items.length > 0 && h("details", {}, h("summary", {}, title), list(items, entry));
}

function scope({ outcome }: VaultResult): Child {
  const { skipped, info } = outcome;
  const read =
    "stores" in outcome
      ? [
          list(outcome.stores, ({ root, layout, notes, why }) => [
            `${root}/`,
            `${count(notes, "note")}, read as ${layout}: ${why}`,
          ]),
          outcome.leftAlone > 0 && h("p.muted", {}, `Left alone: ${count(outcome.leftAlone, "other Markdown file")}.`),
        ]
      : h("p.muted", {}, `${count(outcome.notes, "note")}, read by the RotBench standard.`);
  const accepted = acceptedDestinations(outcome);
  return [
    read,
    accepted.length > 0 && h("p", {}, `Destinations that the configuration accepts: ${accepted.join(", ")}.`),
    foldedList(`${count(skipped.length, "file")} not checked`, skipped, ({ path, why }) => [path, why]),
    foldedList(`${count(info.length, "remark")}, not scored`, info, ({ note, place, detail }) => [
      note + (place ? `:${place.line}` : ""),
      detail,
    ]),
  ];
}

/** The checks that something stopped, under each cause and its cure. */
function obstacles({ outcome }: VaultResult): Child {
  const item = (reason: string, cure: string, checks: string): Tree =>
    h("li", {}, h("p", {}, marked("warn", reason)), h("p", {}, inlineCode(cure)), h("p.muted", {}, inlineCode(checks)));
  const gap = "stores" in outcome ? outcome.historyGap : undefined;
  const stopped = outcome.coverage.filter((entry) => entry.status !== "ran").filter(({ cure }) => cure !== undefined);
  const items = [
    ...(gap
      ? [item(gap.why, `To get its history, ${gap.cure}.`, "The proof that a line held when it was written")]
      : []),
    ...[...groupBy(stopped, ({ reason }) => reason)].map(([reason, same]) =>
      item(
        reason,
        `To run ${same.length > 1 ? "these" : "this"}, ${same[0]?.cure}.`,
        same.map(({ check }) => `\`${check}\``).join(", "),
      ),
    ),
  ];
  return items.length > 0 && [h("h3", {}, "Could not run"), h("ul.obstacles", {}, items)];
}

export function coverageSection(result: VaultResult, { summaries }: PageData): Tree {
  const { coverage } = result.outcome;
  const found = groupBy(result.rows, ({ check }) => check);
  const item = (entry: Coverage): Tree => {
    const rows = found.get(entry.check) ?? [];
    const tone = entry.status === "ran" ? (rows[0]?.level ?? "clean") : "idle";
    const summary =
      entry.status === "ran"
        ? `${count(entry.notes, "note")}, ${rows.length > 0 ? count(rows.length, "finding") : "no findings"}`
        : entry.reason;
    return h("li", { title: summaries[entry.check] }, marked(tone, entry.check), " ", h("small", {}, summary));
  };
  const group = (title: string, entries: readonly Coverage[]): Child =>
    entries.length > 0 && [h("h3", {}, title), h("ul.checks", {}, entries.map(item))];
  const ran = coverage.filter(({ status }) => status === "ran");
  const idle = notRun(result.outcome).filter(({ cure }) => cure === undefined);
  return section(
    "coverage",
    "Coverage",
    h(
      "div.card",
      {},
      h("p", {}, h("b", {}, `${ran.length} of ${coverage.length} checks`), " had something to look at."),
      bar([["clean", ran.length]], coverage.length),
      scope(result),
      [obstacles(result), group("Ran", ran), group("Nothing to check", idle)],
    ),
  );
}
