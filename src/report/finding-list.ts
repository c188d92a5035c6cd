import { groupBy } from "../base/group.ts";
import { count, number } from "../base/numbers.ts";
import type { Finding, Observation } from "../checks/finding.ts";
import { diagnostic, type View } from "./diagnostic.ts";
import { shownPath } from "./path.ts";
import { wrap } from "./style.ts";

/** How long a run of one finding may get before the rest of it collapses. */
export interface Room {
  readonly inNote: number;
  readonly notes: number;
  /** How many different checks are shown at all. */
  readonly kinds?: number;
}

export const ALL: Room = { inNote: Number.POSITIVE_INFINITY, notes: Number.POSITIVE_INFINITY };

type Item = Finding | Observation;

const kindOf = (item: Item): string => ("level" in item ? `${item.level} ${item.check}` : "note");

function someOf(names: readonly (string | number)[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ", …" : "");
}

function noteLines(view: View, note: string, items: readonly Item[], room: Room): string[] {
  const lines = [view.style.underline(shownPath(note))];
  const runs = groupBy(items, kindOf);
  const seen = new Map<string, number>();
  for (const item of items) {
    const run = runs.get(kindOf(item)) ?? [];
    const index = seen.get(kindOf(item)) ?? 0;
    seen.set(kindOf(item), index + 1);
    if (index >= room.inNote) continue;
    lines.push(...diagnostic(view, item, run[index - 1]?.help !== item.help));
    const rest = index + 1 === room.inNote ? run.slice(room.inNote) : [];
    if (rest.length === 0) continue;
    const where = [...new Set(rest.flatMap(({ place }) => place?.line ?? []))];
    const onLines = where.length > 0 ? `, on ${where.length > 1 ? "lines" : "line"} ${someOf(where, 8)}` : "";
    lines.push(view.style.dim(`    … and ${number(rest.length)} more like it${onLines}`));
  }
  return [...lines, ""];
}

/** Divides items into those of the first notes for each check, and the rest. */
export function selection(items: readonly Item[], room: Room): { shown: Item[]; hidden: Item[] } {
  const shownNotes = new Map<string, Set<string>>();
  const shown: Item[] = [];
  const hidden: Item[] = [];
  for (const item of items) {
    if (!shownNotes.has(kindOf(item)) && shownNotes.size !== room.kinds) shownNotes.set(kindOf(item), new Set());
    const notes = shownNotes.get(kindOf(item));
    if (notes && notes.size < room.notes) notes.add(item.note);
    (notes?.has(item.note) ? shown : hidden).push(item);
  }
  return { shown, hidden };
}

/** Findings grouped by note, in the order given. */
export function findingList(view: View, items: readonly Item[], room: Room): string[] {
  return [...groupBy(items, ({ note }) => note)].flatMap(([note, group]) => noteLines(view, note, group, room));
}

export function hiddenLines({ style }: View, hidden: readonly Item[]): string[] {
  if (hidden.length === 0) return [];
  const rows = [...groupBy(hidden, kindOf)].flatMap(([kind, group]) => {
    const notes = [...new Set(group.map(({ note }) => shownPath(note)))];
    return wrap(`${number(group.length)} more in ${count(notes.length, "note")}: ${someOf(notes, 3)}`, `  ${kind}: `);
  });
  return [`${style.bold("Not shown")} (--all lists everything):`, ...rows, ""];
}
