import { count, number } from "../../base/numbers.ts";
import { type Child, h, levelCounts, marked, type Tree } from "../html/elements.ts";
import type { EdgeKind } from "../html/model.ts";
import { folded } from "./findings.ts";
import type { PageIndex } from "./page-index.ts";
import { paged } from "./paging.ts";
import type { State } from "./state.ts";

const MAX_SUGGESTIONS = 8;
const KINDS: readonly EdgeKind[] = ["citation", "import", "link"];
const SIDES = {
  incoming: { title: "Leads here", citation: "cites it", import: "imports it", link: "links to it" },
  outgoing: { title: "Leads on to", citation: "cited", import: "imported", link: "linked" },
} as const;

function side(name: keyof typeof SIDES, index: PageIndex, { note, pages }: State): Child {
  const edges = (index[name].get(note) ?? []).toSorted((a, b) => KINDS.indexOf(a[2]) - KINDS.indexOf(b[2]));
  const { shown, pager } = paged(name, edges, pages);
  const items = shown.map(([from, to, kind, line]) => {
    const other = name === "incoming" ? from : to;
    return h(
      `li.by-${kind}`,
      {},
      h("button.path", { "data-note": other }, index.name(other)),
      " ",
      h("small.counts", {}, `${SIDES[name][kind]} on line ${line} `, levelCounts(index.countsOf(other))),
    );
  });
  const title = `${SIDES[name].title}: ${edges.length > 0 ? number(edges.length) : "nothing"}`;
  return h(`div.${name}`, {}, h("h3", {}, title), edges.length > 0 && h("ul.edges", {}, items), pager);
}

/** The chosen note, between what leads to it and what it leads to. */
export function noteView(index: PageIndex, state: State): Child {
  const { note } = state;
  const counts = index.countsOf(note);
  const total = counts.fail + counts.warn;
  const unmarked = index.isNote(note) ? marked("clean", "clean") : h("span.muted", {}, "not one of the scored notes");
  const standing = index.isClean(note) ? unmarked : marked("idle", "no finding matches the filters");
  const centre = h(
    "div.centre",
    {},
    h("code", {}, index.name(note)),
    h(
      "p.counts",
      {},
      total > 0 ? levelCounts(counts) : standing,
      total > 0 && h("button.link", { "data-only": index.name(note) }, `List ${count(total, "finding")}`),
    ),
  );
  return [side("incoming", index, state), centre, side("outgoing", index, state)];
}

export function notePicker(): Tree {
  return h(
    "div.picker",
    {},
    h("label", { for: "pick" }, "Choose a note"),
    h("input.control", { id: "pick", type: "search", placeholder: "Part of its path", autocomplete: "off" }),
    h("div", { id: "suggestions" }),
  );
}

export function suggestions(index: PageIndex, typed: string): Child {
  const wanted = folded(typed).trim();
  if (wanted === "") return false;
  const paths = index.mapped
    .filter((path) => folded(index.name(path)).includes(wanted))
    .sort((a, b) => index.name(a).length - index.name(b).length);
  const rest = paths.length - MAX_SUGGESTIONS;
  return [
    paths.slice(0, MAX_SUGGESTIONS).map((path) => h("button.path", { "data-note": path }, index.name(path))),
    paths.length === 0 && h("small", {}, "No note matches."),
    rest > 0 && h("small", {}, `… and ${number(rest)} more`),
  ];
}
