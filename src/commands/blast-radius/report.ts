import { count } from "../../base/numbers.ts";
import type { Route } from "../../history/lineage/taint.ts";
import { type Attribution, attributionText, shownText } from "../../report/history.ts";
import { shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";

/** schema/blast-radius.schema.json describes each key. */
export interface TaintedEntry extends Attribution {
  readonly routes: readonly {
    readonly via: Route["via"];
    readonly note: string | null;
    readonly entry: number | null;
  }[];
}

export interface RadiusNote {
  readonly note: string | null;
  readonly state: "live" | "cut" | "gone";
  readonly lines: readonly number[];
  readonly entries: readonly TaintedEntry[];
}

export interface RadiusReport {
  readonly version: 1;
  readonly source: string;
  readonly notes: readonly RadiusNote[];
  readonly actions: readonly (TaintedEntry & { readonly action: string | null })[];
  readonly remarks: readonly string[];
}

const HEADINGS = { live: "Still live", cut: "Still lacking what it removed", gone: "Gone" } as const;
const MAX_RANGES = 12;

function rangesText(lines: readonly number[]): string {
  const starts = lines.filter((line, i) => lines[i - 1] !== line - 1);
  const ends = lines.filter((line, i) => lines[i + 1] !== line + 1);
  const ranges = starts.map((start, i) => (start === ends[i] ? start : `${start}-${ends[i]}`));
  return ranges.slice(0, MAX_RANGES).join(",") + (ranges.length > MAX_RANGES ? ",…" : "");
}

function routeText({ via, note, entry }: TaintedEntry["routes"][number]): string[] {
  const input = note === null ? (entry === null ? "the source" : `entry ${entry}`) : shownPath(note);
  return {
    source: [],
    itself: ["the source itself"],
    derived: [`derived from ${input}`],
    citation: [`cites ${input}`],
  }[via];
}

function entryText(tainted: TaintedEntry, action: string | null = null): string {
  const name = tainted.entry === null ? "unrecorded" : `entry ${tainted.entry}`;
  const head = [name, action && shownText(action), attributionText(tainted)].filter(Boolean).join(" ");
  return [head, ...new Set(tainted.routes.flatMap(routeText))].join(", ");
}

export function radiusText({ source, notes, actions, remarks }: RadiusReport, style: Style): string {
  const section = (title: string, rows: string[]): string[] =>
    rows.length > 0 ? ["", style.bold(title), ...rows] : [];
  const noteRows = ({ note, lines, entries }: RadiusNote): string[] => [
    `  ${shownPath(note ?? "(name not known)")}${lines.length > 0 ? `:${rangesText(lines)}` : ""}`,
    ...entries.map((entry) => style.dim(`    ${entryText(entry)}`)),
  ];
  const live = notes.filter(({ state }) => state === "live").length;
  return [
    `${style.bold(shownText(source))} reached ${count(notes.length, "note")} (${live} still live) and ${count(actions.length, "action")}`,
    ...Object.entries(HEADINGS).flatMap(([wanted, title]) =>
      section(title, notes.filter(({ state }) => state === wanted).flatMap(noteRows)),
    ),
    ...section(
      "Actions taken",
      actions.map((action) => `  ${entryText(action, action.action)}`),
    ),
    ...remarks.map((remark) => style.dim(`note: ${remark}`)),
    "",
  ].join("\n");
}

/** Mermaid reads markup, Markdown and directives inside quotes too, so all but plain characters become its entities. */
function label(text: string): string {
  const plain = shownText(text).replace(/[^\p{L}\p{M}\p{N} ./_,-]/gu, (mark) => `#${mark.codePointAt(0)};`);
  return `"${plain}"`;
}

export function radiusMermaid({ source, notes, actions }: RadiusReport): string {
  const nodes = [
    ...notes.map(({ note, state, entries }, i) => ({
      id: `n${i}`,
      shape: `[${label(`${note ?? "name not known"}${state === "live" ? "" : `, ${state}`}`)}]:::${state}`,
      note,
      entries,
    })),
    ...actions.map((action, i) => ({
      id: `a${i}`,
      shape: `{{${label(`${action.action ?? "action"}, entry ${action.entry}`)}}}`,
      note: null,
      entries: [action],
    })),
  ];
  const ids = new Map(nodes.flatMap(({ id, note, entries }) => entries.map(({ entry }) => [entry ?? note, id])));
  const words = { source: "wrote", itself: "is", derived: "derived", citation: "cited" };
  const edges = nodes.flatMap(({ id, entries }) =>
    entries.flatMap(({ routes }) =>
      routes.flatMap(({ via, note, entry }) => {
        const from = ((entry ?? note) !== null && ids.get(entry ?? note)) || "source";
        return from === id ? [] : `  ${from} -->|${words[via]}| ${id}`;
      }),
    ),
  );
  return [
    "flowchart LR",
    `  source([${label(source)}])`,
    ...nodes.map(({ id, shape }) => `  ${id}${shape}`),
    ...new Set(edges),
    "  classDef live stroke:#c00,stroke-width:2px",
    "  classDef cut stroke:#c80,stroke-width:2px",
    "  classDef gone stroke-dasharray:4",
    "",
  ].join("\n");
}
