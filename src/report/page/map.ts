import { groupBy } from "../../base/group.ts";
import { count } from "../../base/numbers.ts";
import { type Child, h, levelCounts, marked, type Tone, type Tree } from "../html/elements.ts";
import { isFolder, type LevelCounts, type PageIndex, worstFirst } from "./page-index.ts";
import { paged } from "./paging.ts";
import type { State } from "./state.ts";

const COLUMNS = 16;
const MAX_CELLS = COLUMNS * 3;
const SHAPES = {
  fail: "m1 1h8v8h-8z",
  warn: "m5 1l4.5 8h-9z",
  clean: "m2.5 5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0",
  idle: "m2 4h6v2h-6z",
};

interface Tile extends LevelCounts {
  readonly scope: string;
  readonly paths: readonly number[];
}

function parentOf(path: string): string {
  return path.slice(0, path.slice(0, -1).lastIndexOf("/") + 1);
}

/** The deepest folder that holds them all, so that nobody clicks through folders with one child. */
function sharedFolder(names: readonly string[]): string {
  let folder = parentOf(names[0] ?? "");
  for (const name of names) while (!name.startsWith(folder)) folder = parentOf(folder);
  return folder;
}

function tilesIn(folder: string, index: PageIndex): Tile[] {
  const inside = index.mapped.filter((path) => index.name(path).startsWith(folder));
  const childOf = (name: string): string => name.slice(0, name.indexOf("/", folder.length) + 1) || name;
  const tiles = [...groupBy(inside, (path) => childOf(index.name(path)))].map(([child, paths]) => ({
    scope: isFolder(child) ? sharedFolder(paths.map((path) => index.name(path))) : child,
    paths,
    fail: paths.reduce((sum, path) => sum + index.countsOf(path).fail, 0),
    warn: paths.reduce((sum, path) => sum + index.countsOf(path).warn, 0),
  }));
  return tiles.sort((a, b) => worstFirst(a, b) || b.paths.length - a.paths.length);
}

function toneOf({ fail, warn }: LevelCounts, isClean: boolean): Tone {
  return fail > 0 ? "fail" : warn > 0 ? "warn" : isClean ? "clean" : "idle";
}

/** A mark for each note. In a large folder the marks show shares, and a tone that is there keeps at least one. */
function marks({ paths }: Tile, index: PageIndex): Tree {
  const byTone = groupBy(paths, (path) => toneOf(index.countsOf(path), index.isClean(path)));
  const cells = Math.min(MAX_CELLS, paths.length);
  const tones = (["fail", "warn", "idle", "clean"] as const).filter((tone) => byTone.has(tone));
  let [next, notes] = [0, 0];
  const shapes = tones.map((tone, i) => {
    notes += byTone.get(tone)?.length ?? 0;
    const end = Math.min(
      cells - (tones.length - 1 - i),
      Math.max(next + 1, Math.round((cells * notes) / paths.length)),
    );
    let d = "";
    for (; next < end; next++) d += `M${(next % COLUMNS) * 10} ${Math.floor(next / COLUMNS) * 10}${SHAPES[tone]}`;
    return h(`path.${tone}`, { d });
  });
  return h("svg", { viewBox: `0 0 ${COLUMNS * 10} ${Math.ceil(cells / COLUMNS) * 10}`, "aria-hidden": "true" }, shapes);
}

function tileButton(tile: Tile, folder: string, index: PageIndex, state: State): Tree {
  const { scope, paths, fail, warn } = tile;
  const opens = isFolder(scope);
  const tone = toneOf(
    tile,
    paths.every((path) => index.isClean(path)),
  );
  const pressed = opens ? undefined : String(scope === state.scope);
  return h(
    `button.tile.has-${tone}`,
    { id: opens ? undefined : `tile-${paths[0]}`, "data-scope": scope, "aria-pressed": pressed },
    h("span.name", {}, scope.slice(folder.length)),
    " ",
    opens && [
      h("small", {}, count(paths.filter((path) => index.isNote(path)).length, "note")),
      marks(tile, index),
      " ",
    ],
    h("span.counts", {}, fail + warn > 0 ? levelCounts(tile) : marked(tone, tone === "clean" ? "clean" : "no match")),
  );
}

function trail(folder: string, root: string, scope: string): Tree {
  const crumb = (to: string, name: string): Tree =>
    h("button.path", { "data-scope": to, "aria-current": to === scope && "location" }, name);
  const crumbs: Tree[] = [];
  for (let step = folder; step.length > root.length; step = parentOf(step))
    crumbs.unshift(crumb(step, step.slice(parentOf(step).length)));
  return h("div.trail", { role: "group", "aria-label": "Folder" }, crumb("", root || "All notes"), crumbs);
}

export function mapView(index: PageIndex, state: State): Child {
  const root = sharedFolder(index.mapped.map((path) => index.name(path)));
  const folder = (isFolder(state.scope) ? state.scope : parentOf(state.scope)) || root;
  const { shown, pager } = paged("map", tilesIn(folder, index), state.pages);
  const tiles = shown.map((tile) => tileButton(tile, folder, index, state));
  const legend = [
    marked("fail", "with a fail"),
    marked("warn", "with warnings"),
    Object.values(state.filters).some(Boolean) && marked("idle", "no match"),
    marked("clean", "clean"),
  ];
  return [
    trail(folder, root, state.scope),
    h("div.tiles", {}, tiles),
    h("div.under", {}, h("p.legend", {}, shown.some(({ scope }) => isFolder(scope)) && ["Notes:", legend]), pager),
  ];
}
