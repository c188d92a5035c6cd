import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import { bar, type Child, h, levelCounts, type Tree } from "../html/elements.ts";
import { findingCard, STATUS_NAMES } from "../html/finding.ts";
import type { PageData, PageFinding } from "../html/model.ts";
import { countLevels, inScope, worstFirst } from "./page-index.ts";
import { paged } from "./paging.ts";
import type { State } from "./state.ts";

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

export function within(data: PageData, scope: string): PageFinding[] {
  return data.findings.filter(({ path }) => inScope(data.paths[path] ?? "", scope));
}

export function matching(data: PageData, { scope, filters: { search, level, check, status } }: State): PageFinding[] {
  const words = folded(search).match(/\S+/g) ?? [];
  return within(data, scope).filter(
    (finding) =>
      (!level || finding.level === level) &&
      (!check || finding.check === check) &&
      (!status || (finding.status ?? "open") === status) &&
      words.every((word) => searchText(finding, data).includes(word)),
  );
}

export function filterControls({ findings }: PageData): Tree {
  const select = (
    id: string,
    label: string,
    keyOf: (finding: PageFinding) => string,
    names: Record<string, string> = {},
  ): Tree => {
    const options = [...groupBy(findings, keyOf)].map(([value, { length }]) =>
      h("option", { value }, `${names[value] ?? value} (${number(length)})`),
    );
    const control = h("select.control", { id }, h("option", { value: "" }, "All"), options);
    return h(
      "div",
      { hidden: id === "status" && !findings.some(({ status }) => status) },
      h("label", { for: id }, label),
      control,
    );
  };
  const search = {
    id: "search",
    type: "search",
    placeholder: "Press / to search",
    "aria-keyshortcuts": "/",
    autocomplete: "off",
  };
  return h(
    "div.filters",
    { role: "search", hidden: findings.length === 0 },
    h("div.wide", {}, h("label", { for: "search" }, "Search"), h("input.control", search)),
    select("level", "Level", ({ level }) => level),
    select("check", "Check", ({ check }) => check),
    select("status", "Status", ({ status }) => status ?? "open", { open: "Open", ...STATUS_NAMES }),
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
      data.findings.length > 0 ? "No finding matches." : "No findings. Coverage, below, says what was checked.",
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

/** What each check found in the chosen folder or note. */
export function checksView(data: PageData, { scope, filters, pages }: State): Child {
  const checks = [...groupBy(within(data, scope), ({ check }) => check)]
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
