// The page's state as the fragment of its address, which also works from a file. Notes go by name and not by
// number, so that a link outlives the report that it was made from.
import { inScope, type PageIndex } from "./page-index.ts";
import type { ListName, Pages } from "./paging.ts";
import { FACET_NAMES, FACETS, MAX_SEARCH_LENGTH, NO_FILTERS, type State } from "./state.ts";

const PAGE_KEYS: readonly (readonly [ListName, key: string])[] = [
  ["findings", "page"],
  ["map", "map-page"],
  ["checks", "checks-page"],
  ["incoming", "incoming-page"],
  ["outgoing", "outgoing-page"],
];

export class Address {
  readonly #index: PageIndex;
  readonly #tabs: readonly string[];
  readonly #firstNote: number;

  constructor(index: PageIndex, tabs: readonly string[]) {
    this.#index = index;
    this.#tabs = tabs;
    this.#firstNote = index.firstNote();
  }

  write({ tab, filters, scope, note, pages }: State): string {
    const pairs = [
      ["tab", tab],
      ...Object.entries(filters),
      ["in", scope],
      ["note", tab === "links" || note !== this.#firstNote ? this.#index.name(note) : ""],
      ...PAGE_KEYS.map(([list, key]) => [key, pages[list] ? String(pages[list] + 1) : ""]),
    ];
    return `#${String(new URLSearchParams(pairs.filter(([, value]) => value))).replaceAll("%2F", "/")}`;
  }

  /** Takes only values that this report has, and lists the others as `unknown`. */
  read(fragment: string): { state: State; unknown: string[] } {
    const { data, mapped } = this.#index;
    const given = new URLSearchParams(fragment.slice(1));
    const unknown: string[] = [];
    const known = (key: string, exists: (value: string) => boolean): string => {
      const value = given.get(key) ?? "";
      if (value === "" || exists(value)) return value;
      unknown.push(key === "in" ? "folder or note" : key);
      return "";
    };
    // The search box would drop a line break, and so disagree with the list.
    const search = (given.get("search") ?? "").slice(0, MAX_SEARCH_LENGTH).replace(/\p{Cc}/gu, " ");
    const filters = { ...NO_FILTERS, search };
    for (const facet of FACET_NAMES)
      filters[facet] = known(facet, (value) => data.findings.some((finding) => FACETS[facet](finding) === value));
    const scope = known("in", (value) => mapped.some((path) => inScope(this.#index.name(path), value)));
    const note = known("note", (value) => data.paths.includes(value));
    const pages: Pages = {};
    for (const [list, key] of PAGE_KEYS) pages[list] = Math.max(0, Number.parseInt(given.get(key) ?? "", 10) - 1 || 0);
    // Without the script, the navigation gives a bare name, such as `#coverage`.
    const tab = this.#tabs.find((name) => name === (given.get("tab") ?? fragment.slice(1))) ?? "findings";
    return { state: { tab, filters, scope, note: note ? data.paths.indexOf(note) : this.#firstNote, pages }, unknown };
  }
}
