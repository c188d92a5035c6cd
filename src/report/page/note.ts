import type { EdgeKind } from "../html/model.ts";
import { amount, figure, levelCounts, marked } from "../html/parts.ts";
import { type Child, h, type Tree } from "../html/tree.ts";
import type { Atlas } from "./atlas.ts";
import { folded } from "./findings.ts";
import { paged } from "./paging.ts";
import type { State } from "./state.ts";

const MAX_SUGGESTIONS = 8;
const KINDS: readonly EdgeKind[] = ["citation", "import", "link"];
const SIDES = {
  incoming: { title: "Leads here", citation: "cites it", import: "imports it", link: "links to it" },
  outgoing: { title: "Leads on to", citation: "cited", import: "imported", link: "linked" },
} as const;

function side(name: keyof typeof SIDES, atlas: Atlas, { note, pages }: State): Child {
  const edges = (atlas[name].get(note) ?? []).toSorted((a, b) => KINDS.indexOf(a[2]) - KINDS.indexOf(b[2]));
  const { shown, pager } = paged(name, edges, pages);
  const items = shown.map(([from, to, kind, line]) => {
    const other = name === "incoming" ? from : to;
    return h(
      `li.by-${kind}`,
      {},
      h("button.path", { "data-note": other }, atlas.name(other)),
      " ",
      h("small.counts", {}, `${SIDES[name][kind]} on line ${line} `, levelCounts(atlas.tally(other))),
    );
  });
  const title = `${SIDES[name].title}: ${edges.length > 0 ? figure(edges.length) : "nothing"}`;
  return h(`div.${name}`, {}, h("h3", {}, title), edges.length > 0 && h("ul.edges", {}, items), pager);
}

/** The chosen note, between what leads to it and what it leads to. */
export function noteView(atlas: Atlas, state: State): Child {
  const { note } = state;
  const tally = atlas.tally(note);
  const total = tally.fail + tally.warn;
  const standing = atlas.isNote(note) ? marked("clean", "clean") : h("span.muted", {}, "not one of the scored notes");
  const centre = h(
    "div.centre",
    {},
    h("code", {}, atlas.name(note)),
    h(
      "p.counts",
      {},
      total > 0 ? levelCounts(tally) : standing,
      total > 0 && h("button.link", { "data-only": atlas.name(note) }, `List ${amount(total, "finding")}`),
    ),
  );
  return [side("incoming", atlas, state), centre, side("outgoing", atlas, state)];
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

export function suggestions(atlas: Atlas, typed: string): Child {
  const wanted = folded(typed).trim();
  if (wanted === "") return false;
  const paths = atlas.mapped
    .filter((path) => folded(atlas.name(path)).includes(wanted))
    .sort((a, b) => atlas.name(a).length - atlas.name(b).length);
  const rest = paths.length - MAX_SUGGESTIONS;
  return [
    paths.slice(0, MAX_SUGGESTIONS).map((path) => h("button.path", { "data-note": path }, atlas.name(path))),
    paths.length === 0 && h("small", {}, "No note matches."),
    rest > 0 && h("small", {}, `… and ${figure(rest)} more`),
  ];
}
