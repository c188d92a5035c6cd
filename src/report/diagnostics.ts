// Findings as a terminal shows them: grouped by note, each with its excerpt, related places and help.
import path from "node:path";
import { printable } from "../base/escape.ts";
import { groupBy } from "../base/group.ts";
import { count, number } from "../base/numbers.ts";
import columns from "../base/width.ts";
import type { Finding, Observation } from "../checks/finding.ts";
import { placeName } from "../engine/causes.ts";
import { shownExcerpt, shownPath } from "./printable.ts";
import { type Style, wrap } from "./style.ts";

const MAX_RELATED = 2;
const MAX_OTHERS = 4;

export interface View {
  /** The vault as the user named it. Paths are shown from there, so that a terminal can open them. */
  readonly dir: string;
  readonly style: Style;
  /** `dir` is a file, and each note the id of a record in it. */
  readonly ofRecords?: boolean | undefined;
}

/** How much is shown before the rest collapses. A kind is a level and a check. */
export interface Limits {
  /** Findings of one kind in one note. */
  readonly inNote: number;
  /** Notes for each kind. */
  readonly notes: number;
  readonly kinds?: number;
}

export const NO_LIMITS: Limits = { inNote: Number.POSITIVE_INFINITY, notes: Number.POSITIVE_INFINITY };

/** A finding, or info that is not scored. */
type Item = (Finding | Observation) & {
  /** The findings with the same cause, which are shown only by their places. */
  readonly others?: readonly Finding[];
};

export const kindOf = (item: Item): string => ("level" in item ? `${item.level} ${item.check}` : "note");

function someOf(names: readonly (string | number)[], max: number): string {
  return names.slice(0, max).join(", ") + (names.length > max ? ", …" : "");
}

function codeFrame(
  { dir, style, ofRecords }: View,
  { note, place }: Pick<Item, "note" | "place">,
  underline: (width: number) => string,
): string[] {
  const file = shownPath(ofRecords ? `${dir}, record ${note}` : /^~?\//.test(note) ? note : path.join(dir, note));
  if (!place) return [style.dim(file)];
  const { line, column, excerpt } = place;
  const [before = "", marked = "", after = ""] = [excerpt.before, excerpt.marked, excerpt.after].map(shownExcerpt);
  const gutter = style.dim(`${" ".repeat(String(line).length)} |`);
  const lines = [style.dim(ofRecords ? file : `${file}:${line}:${column}`)];
  if (before + marked + after !== "") lines.push(`${style.dim(`${line} |`)} ${before}${marked}${after}`);
  if (marked !== "") lines.push(`${gutter} ${" ".repeat(columns(before))}${underline(Math.max(1, columns(marked)))}`);
  return lines;
}

function othersLines({ style }: View, others: readonly Finding[], limits: Limits): string[] {
  if (others.length === 0) return [];
  const places = others.map((other) => shownPath(placeName(other)));
  const list = someOf(places, limits === NO_LIMITS ? places.length : MAX_OTHERS);
  return wrap(`the same in ${count(places.length, "other place")}: ${list}`, "").map((line) => style.cyan(line));
}

function diagnostic(view: View, item: Item, withHelp: boolean, limits: Limits): string[] {
  const { style } = view;
  const paint = "level" in item ? (item.level === "fail" ? style.red : style.yellow) : style.cyan;
  const title =
    "level" in item
      ? `${paint(style.bold(item.level))} ${style.bold(item.check)}${item.advisory ? " (advisory)" : ""}`
      : paint(style.bold("note"));
  const body = item.place ? codeFrame(view, item, (width) => paint("^".repeat(width))) : [];
  for (const other of item.related.slice(0, MAX_RELATED)) {
    const lines = codeFrame(view, other, (width) => style.cyan("-".repeat(width)));
    body.push(...lines.slice(0, -1), `${lines.at(-1)} ${style.cyan(printable(other.label))}`);
  }
  const more = item.related.length - MAX_RELATED;
  if (more > 0) body.push(style.dim(`… and ${count(more, "more place")}`));
  body.push(...othersLines(view, item.others ?? [], limits));
  if (withHelp) body.push(`${style.green("help:")} ${printable(item.help)}`);
  return [`  ${title}: ${printable(item.detail)}`, ...body.map((line) => `    ${line}`)];
}

function noteLines(view: View, note: string, items: readonly Item[], limits: Limits): string[] {
  const lines = [view.style.underline(shownPath(note))];
  const byKind = groupBy(items, kindOf);
  const seen = new Map<string, number>();
  for (const item of items) {
    const alike = byKind.get(kindOf(item)) ?? [];
    const index = seen.get(kindOf(item)) ?? 0;
    seen.set(kindOf(item), index + 1);
    if (index >= limits.inNote) continue;
    lines.push(...diagnostic(view, item, alike[index - 1]?.help !== item.help, limits));
    const rest = index + 1 === limits.inNote ? alike.slice(limits.inNote) : [];
    if (rest.length === 0) continue;
    const where = [...new Set(rest.flatMap(({ place }) => place?.line ?? []))];
    const onLines = where.length > 0 ? `, on ${where.length > 1 ? "lines" : "line"} ${someOf(where, 8)}` : "";
    lines.push(view.style.dim(`    … and ${number(rest.length)} more like it${onLines}`));
  }
  return [...lines, ""];
}

/** Lists the items of the first notes for each kind, in the order given. The others are `hidden`. */
export function diagnostics(view: View, items: readonly Item[], limits: Limits): { lines: string[]; hidden: Item[] } {
  const shownNotes = new Map<string, Set<string>>();
  const shown: Item[] = [];
  const hidden: Item[] = [];
  for (const item of items) {
    if (!shownNotes.has(kindOf(item)) && shownNotes.size !== limits.kinds) shownNotes.set(kindOf(item), new Set());
    const notes = shownNotes.get(kindOf(item));
    if (notes && notes.size < limits.notes) notes.add(item.note);
    (notes?.has(item.note) ? shown : hidden).push(item);
  }
  const lines = [...groupBy(shown, ({ note }) => note)].flatMap(([note, own]) => noteLines(view, note, own, limits));
  return { lines, hidden };
}

export function hiddenLines({ style }: View, hidden: readonly Item[]): string[] {
  if (hidden.length === 0) return [];
  const rows = [...groupBy(hidden, kindOf)].flatMap(([kind, group]) => {
    const notes = [...new Set(group.map(({ note }) => shownPath(note)))];
    return wrap(`${number(group.length)} more in ${count(notes.length, "note")}: ${someOf(notes, 3)}`, `  ${kind}: `);
  });
  return [`${style.bold("Not shown")} (--all lists everything):`, ...rows, ""];
}
