import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import type { Coverage } from "../../engine/outcome.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { acceptedDestinations, type VaultResult } from "../result.ts";
import { bar, type Child, h, marked, section, type Tree } from "./elements.ts";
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
  const group = (title: string, status: Coverage["status"]): Child => {
    const entries = coverage.filter((entry) => entry.status === status);
    return entries.length > 0 && [h("h3", {}, title), h("ul.checks", {}, entries.map(item))];
  };
  const ran = coverage.filter(({ status }) => status === "ran").length;
  return section(
    "coverage",
    "Coverage",
    h(
      "div.card",
      {},
      h("p", {}, h("b", {}, `${ran} of ${coverage.length} checks`), " had something to look at."),
      bar([["clean", ran]], coverage.length),
      scope(result),
      [group("Ran", "ran"), group("Nothing to check", "notApplicable"), group("Not run", "skipped")],
    ),
  );
}
