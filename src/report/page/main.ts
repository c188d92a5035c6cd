import { h, section } from "../html/elements.ts";
import type { PageData } from "../html/model.ts";
import { byId, draw, goTo } from "./dom.ts";
import { checksView, countLine, filterControls, findingsView, isNarrowed, matching } from "./findings.ts";
import { mapView } from "./map.ts";
import { notePicker, noteView, suggestions } from "./note.ts";
import { isFolder, PageIndex } from "./page-index.ts";
import { NO_FILTERS, type State } from "./state.ts";

const data: PageData = JSON.parse(byId("data").textContent);
const index = new PageIndex(data);
let state: State = { filters: NO_FILTERS, scope: "", note: index.firstNote(), pages: {} };

const field = (id: string): HTMLInputElement => byId(id);

/** Applies a change, and turns back each list whose items it replaces. */
function update(change: Partial<State>): void {
  const pages = {
    ...state.pages,
    ...((change.filters || change.scope !== undefined) && { findings: 0 }),
    ...(change.scope !== undefined && { checks: 0 }),
    ...(change.note !== undefined && { incoming: 0, outgoing: 0 }),
    ...change.pages,
  };
  state = { ...state, ...change, pages };
  const found = matching(data, state);
  for (const [id, value] of Object.entries(state.filters)) if (field(id).value !== value) field(id).value = value;
  byId("clear").hidden = !isNarrowed(state);
  draw("tiles", mapView(index, state));
  draw("bars", checksView(data, state));
  draw("count", countLine(found, data, state));
  draw("results", findingsView(found, data, state));
  draw("around", noteView(index, state));
}

function chooseScope(scope: string): void {
  if (isFolder(scope)) update({ scope, pages: { map: 0 } });
  else if (scope === state.scope) update({ scope: scope.replace(/[^/]*$/, "") });
  else update({ scope, note: data.paths.indexOf(scope) });
}

function act({ id, dataset: { scope, note, only, check, list, page } }: HTMLElement): void {
  if (scope !== undefined) chooseScope(scope);
  if (check !== undefined) update({ filters: { ...state.filters, check: check === state.filters.check ? "" : check } });
  if (list !== undefined) update({ pages: { [list]: Number(page) } });
  if (note !== undefined) {
    field("pick").value = "";
    draw("suggestions", false);
    update({ note: Number(note) });
    goTo("links");
  }
  const starts = only !== undefined || id === "clear";
  if (starts) update({ filters: NO_FILTERS, scope: only ?? "", pages: { map: 0 } });
  if (starts || list === "findings") goTo("findings");
}

const countRow = h(
  "div.count",
  {},
  h("p", { id: "count", role: "status" }),
  h("button.link", { id: "clear" }, "Clear filters"),
);
draw("explorer", [
  section("map", "Where the rot sits", h("div.card", { id: "tiles" })),
  section("checks", "By check", h("div.card", { id: "bars" })),
  section("findings", "Findings", filterControls(data), countRow, h("div", { id: "results" })),
  section("links", "Links and citations", h("div.card", {}, notePicker(), h("div", { id: "around" }))),
]);
byId("explorer").className = data.findings.length > 0 ? "live" : "live spotless";
for (const link of document.querySelectorAll("nav a")) link.removeAttribute("hidden");
update({});

document.addEventListener("click", ({ target }) => {
  const button = (target as Element).closest("button");
  if (button) act(button);
});

document.addEventListener("input", ({ target }) => {
  const { id, value } = target as HTMLInputElement;
  if (id === "pick") draw("suggestions", suggestions(index, value));
  else update({ filters: { ...state.filters, [id]: value } });
});

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, isComposing } = event;
  if (key === "Enter" && target === field("pick") && !isComposing) byId("suggestions").querySelector("button")?.click();
  if (key !== "/" || ctrlKey || metaKey || target instanceof HTMLInputElement) return;
  event.preventDefault();
  field("search").focus();
  field("search").select();
});
