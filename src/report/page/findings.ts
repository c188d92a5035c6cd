import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import { bar, type Child, h, levelCounts, type Tree } from "../html/elements.ts";
import { findingCard, STATUS_NAMES } from "../html/finding.ts";
import type { PageData, PageFinding } from "../html/model.ts";
import { countLevels, inScope, worstFirst } from "./page-index.ts";
import { paged } from "./paging.ts";
import { FACET_NAMES, FACETS, type Facet, MAX_SEARCH_LENGTH, type State } from "./state.ts";

const VALUE_NAMES: Readonly<Record<string, string>> = { open: "Open", ...STATUS_NAMES };
const searchTexts = new Map<PageFinding, string>();

export function folded(text: string): string {
  return text.normalize("NFC").toLowerCase();
}

function searchText(finding: PageFinding, { paths, helps }: PageData): string {
  let text = searchTexts.get(finding);
  if (text === undefined) {
    const { check, detail, help, reason, related = [] } = finding;
    const places = [finding, ...related].map(
      ({ path, source }) =>
        `${paths[path]}:${source?.[0] ?? ""}:${source?.[1] ?? ""} ${source?.slice(2).join("") ?? ""}`,
    );
    text = folded([check, detail, helps[help], reason, ...places].join("\n"));
    searchTexts.set(finding, text);
  }
  return text;
}

/** The findings that pass the filters. A control's own counts leave its filter out, to show what each choice would give. */
export function matching(data: PageData, { scope, filters }: State, except?: Facet | "scope"): PageFinding[] {
  const words = folded(filters.search).match(/\S+/g) ?? [];
  const facets = FACET_NAMES.filter((facet) => facet !== except && filters[facet] !== "");
  return data.findings.filter(
    (finding) =>
      (except === "scope" || inScope(data.paths[finding.path] ?? "", scope)) &&
      facets.every((facet) => FACETS[facet](finding) === filters[facet]) &&
      words.every((word) => searchText(finding, data).includes(word)),
  );
}

/** Every value in the report stays on offer, so that the choices do not move about. */
export function facetOptions(facet: Facet, data: PageData, state: State): Child {
  const left = groupBy(matching(data, state, facet), FACETS[facet]);
  const options = [...new Set(data.findings.map(FACETS[facet]))].map((value) =>
    h("option", { value }, `${VALUE_NAMES[value] ?? value} (${number(left.get(value)?.length ?? 0)})`),
  );
  return [h("option", { value: "" }, `Any ${facet}`), options];
}

/** With `autocomplete` off, a browser does not put old values back in them. The address decides those. */
export function filterControls({ findings }: PageData): Tree {
  const select = (id: Facet, label: string): Tree =>
    h(
      "div",
      { hidden: id === "status" && !findings.some(({ status }) => status) },
      h("label", { for: id }, label),
      h("select.control", { id, autocomplete: "off" }),
    );
  const search = {
    id: "search",
    type: "search",
    placeholder: "Search the findings",
    maxlength: MAX_SEARCH_LENGTH,
    "aria-keyshortcuts": "/",
    autocomplete: "off",
  };
  return h(
    "div.filters",
    { role: "search", hidden: findings.length === 0 },
    h("div.wide", {}, h("label", { for: "search" }, "Search"), h("input.control", search)),
    [select("level", "Level"), select("check", "Check"), select("status", "Status")],
  );
}

export function isNarrowed({ scope, filters }: State): boolean {
  return scope !== "" || Object.values(filters).some(Boolean);
}

export function countLine(found: readonly PageFinding[], { findings }: PageData, state: State): Child {
  if (findings.length === 0) return false;
  const all = count(findings.length, "finding");
  return [
    isNarrowed(state) ? `${number(found.length)} of ${all}` : all,
    state.scope && [" in ", h("code", {}, state.scope)],
  ];
}

export function findingsView(found: readonly PageFinding[], data: PageData, state: State): Child {
  if (found.length === 0)
    return h(
      "p.card.empty",
      {},
      data.findings.length > 0 ? "No finding matches." : "No findings. Coverage says what was checked.",
    );
  const { shown, pager } = paged("findings", found, state.pages);
  return [
    h(
      "ol.list",
      {},
      shown.map((finding) => findingCard(finding, data, true)),
    ),
    pager,
  ];
}

/** What each check found among what the other filters let through. */
export function checksView(data: PageData, state: State): Child {
  const { filters, pages } = state;
  const checks = [...groupBy(matching(data, state, "check"), ({ check }) => check)]
    .map(([check, findings]) => ({ check, ...countLevels(findings) }))
    .sort(worstFirst);
  if (checks.length === 0) return h("p.muted", {}, "No check found anything here.");
  const most = Math.max(...checks.map(({ fail, warn }) => fail + warn));
  const { shown, pager } = paged("checks", checks, pages);
  const rows = shown.map(({ check, fail, warn }) =>
    h(
      "button.check",
      { id: `check-${check}`, "data-check": check, "aria-pressed": String(check === filters.check) },
      [h("code", {}, check), " ", h("span.counts", {}, levelCounts({ fail, warn }))],
      bar(
        [
          ["fail", fail],
          ["warn", warn],
        ],
        most,
      ),
      h("small", {}, data.summaries[check]),
    ),
  );
  return [rows, pager];
}
