import { h, section } from "../html/elements.ts";
import type { PageData } from "../html/model.ts";
import { Address } from "./address.ts";
import { byId, draw, goTo } from "./dom.ts";
import { checksView, countLine, facetOptions, filterControls, findingsView, isNarrowed, matching } from "./findings.ts";
import { mapView } from "./map.ts";
import { notePicker, noteView, suggestions } from "./note.ts";
import { isFolder, PageIndex } from "./page-index.ts";
import { FACET_NAMES, NO_FILTERS, type State } from "./state.ts";

const data: PageData = JSON.parse(byId("data").textContent);
const index = new PageIndex(data);
const main = document.querySelector("main") as HTMLElement;
const tabs = new Map([...main.querySelectorAll<HTMLAnchorElement>("nav a")].map((a) => [a.dataset.tab ?? "", a]));
const address = new Address(index, [...tabs.keys()]);

let state: State;
/** The id of the finding from which a note's links were opened. Each entry of the history keeps it. */
let opener = "";
/** Whether the history's current entry is a search that is still being typed. */
let isTyping = false;

const field = (id: string): HTMLInputElement => byId(id);

function render(unknown: readonly string[] = []): void {
  const found = matching(data, state);
  index.countOnly(matching(data, state, "scope"));
  main.dataset.tab = state.tab;
  for (const [tab, link] of tabs) {
    link.hidden = false;
    link.href = address.write({ ...state, tab });
    if (tab === state.tab) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  for (const facet of FACET_NAMES) draw(facet, facetOptions(facet, data, state));
  for (const [id, value] of Object.entries(state.filters)) if (field(id).value !== value) field(id).value = value;
  byId("clear").hidden = !isNarrowed(state);
  draw("outdated", unknown.length > 0 && `Not in this report: the ${unknown.join(" and the ")} that the link names.`);
  draw("tiles", mapView(index, state));
  draw("bars", checksView(data, state));
  draw("count", countLine(found, data, state));
  draw("results", findingsView(found, data, state));
  draw("around", noteView(index, state));
}

function followAddress(): void {
  const read = address.read(location.hash);
  state = read.state;
  opener = String(history.state ?? "");
  isTyping = false;
  render(read.unknown);
}

/** Applies a change as one step of the history, and turns back each list whose items it replaces. */
function update(change: Partial<State>, typed = false): void {
  const pages = {
    ...state.pages,
    ...((change.filters || change.scope !== undefined) && { findings: 0, checks: 0 }),
    ...(change.filters && { map: 0 }),
    ...(change.note !== undefined && { incoming: 0, outgoing: 0 }),
    ...change.pages,
  };
  const before = address.write(state);
  state = { ...state, ...change, pages };
  const fragment = address.write(state);
  try {
    history[fragment === before || (typed && isTyping) ? "replaceState" : "pushState"](opener, "", fragment);
  } catch {
    // A sandboxed frame may have no address to change, and Safari limits how often. The page works all the same.
  }
  isTyping = typed;
  render();
}

function chooseScope(scope: string): void {
  if (isFolder(scope)) update({ scope, pages: { map: 0 } });
  else if (scope === state.scope) update({ scope: scope.replace(/[^/]*$/, "") });
  else update({ scope, note: data.paths.indexOf(scope) });
}

function openLinks(note: number, from: Element): void {
  opener = from.closest(".finding")?.id ?? opener;
  field("pick").value = "";
  draw("suggestions", false);
  update({ tab: "links", note });
  goTo("links");
}

function leaveLinks(): void {
  update({ tab: "findings" });
  const card = document.getElementById(opener);
  card?.querySelector("button")?.focus({ preventScroll: true });
  if (card) card.scrollIntoView({ block: "nearest" });
  else goTo("findings");
}

function act(button: HTMLElement): void {
  const { id } = button;
  const { scope, note, only, check, list, page } = button.dataset;
  if (scope !== undefined) chooseScope(scope);
  if (check !== undefined) update({ filters: { ...state.filters, check: check === state.filters.check ? "" : check } });
  if (list !== undefined) update({ pages: { [list]: Number(page) } });
  if (note !== undefined) openLinks(Number(note), button);
  if (id === "back") leaveLinks();
  if (id === "clear") update({ filters: NO_FILTERS, scope: "" });
  if (only !== undefined) update({ tab: "findings", scope: only, pages: { map: 0 } });
  if (only !== undefined || id === "clear" || list === "findings") goTo("findings");
}

const countRow = h(
  "div.count",
  {},
  h("p", { id: "count", role: "status" }),
  h("button.link", { id: "clear" }, "Clear filters"),
);
const back = h("button.link", { id: "back" }, "‹ Back to the findings");
draw("explorer", [
  h("p.marked.warn", { id: "outdated" }),
  section("map", "Where the rot sits", h("div.card", { id: "tiles" })),
  section("findings", "Findings", filterControls(data), countRow, h("div", { id: "results" })),
  section("checks", "By check", h("div.card", { id: "bars" })),
  section("links", "Links and citations", back, h("div.card", {}, notePicker(), h("div", { id: "around" }))),
]);
byId("explorer").classList.toggle("spotless", data.findings.length === 0);
followAddress();

// An edit of the fragment gives a `popstate` too.
addEventListener("popstate", followAddress);

document.addEventListener("click", (event) => {
  const control = (event.target as Element).closest<HTMLElement>("button, nav a");
  const tab = control?.dataset.tab;
  if (control && tab === undefined) act(control);
  if (tab === undefined || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  opener = "";
  update({ tab });
  scrollTo(0, 0);
});

document.addEventListener("input", ({ target }) => {
  const { id, value } = target as HTMLInputElement;
  if (id === "pick") draw("suggestions", suggestions(index, value));
  else update({ filters: { ...state.filters, [id]: value } }, id === "search");
});

// Enter, or leaving the box, ends a search.
field("search").addEventListener("change", () => {
  isTyping = false;
});

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, isComposing } = event;
  if (key === "Enter" && target === field("pick") && !isComposing) byId("suggestions").querySelector("button")?.click();
  if (key !== "/" || ctrlKey || metaKey || target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (byId("findings").offsetParent === null) update({ tab: "findings" });
  field("search").focus();
  field("search").select();
});
