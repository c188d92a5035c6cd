// Renames an entry of a tree diagram, or draws it under the folder that it is in now.

import type { TextEdit } from "../../../base/edits.ts";
import { folderOf, joinPath } from "../../../base/paths.ts";
import { lineEnd, type Span, spanAt } from "../../../base/span.ts";
import { outline } from "../../../notes/markdown/outline.ts";
import type { Note } from "../../../notes/note.ts";
import type { Move } from "./respell.ts";
import { type TreeEntry, treeDiagrams } from "./tree-diagrams.ts";

const MARGIN = /^[ │├└─]*/;
const MAX_LINES = 1000;

const marginOf = (line = ""): string => MARGIN.exec(line)?.[0] ?? "";
const continued = (margin: string): string => margin.replace("├", "│").replace(/[└─]/g, " ");
const withMark = (line: string, column: number, mark: string): string =>
  line.slice(0, column) + mark + line.slice(column + 1);

/** A remark that stood in a column stays in it, if there is room. */
function renamed({ text }: Note, { start, end }: Span, name: string, shift = 0): TextEdit {
  const gap = /^ {2,}(?=\S)/.exec(text.slice(end, lineEnd(text, end)))?.[0].length ?? 0;
  const padding = gap === 0 ? 0 : Math.max(2, gap + end - start - name.length - shift);
  return { start, end: end + gap, text: name + " ".repeat(padding) };
}

/** The index after the last line that hangs from the one at `index`. */
function endOfBranch(lines: readonly string[], index: number): number {
  const depth = marginOf(lines[index]).length;
  const hangs = (line = ""): boolean => marginOf(line).length > depth && marginOf(line) !== line;
  let end = index + 1;
  while (hangs(lines[end])) end++;
  return end;
}

/** Makes the branch above a removed last one the last. */
function closeAbove(lines: string[], index: number, column: number): void {
  let above = index - 1;
  while (lines[above]?.[column] === "│") above--;
  if (lines[above]?.[column] !== "├") return;
  for (let i = above; i < index; i++) lines[i] = withMark(lines[i] as string, column, i === above ? "└" : " ");
}

/** The margin of a new first entry of the folder at `index`. `like` is that of another entry, and `step` one level. */
function marginUnder(lines: readonly string[], index: number, like: string, step: number): string {
  if (endOfBranch(lines, index) > index + 1) return marginOf(lines[index + 1]).replace("└", "├");
  const branch = /[├└].*/.exec(like)?.[0].replace("├", "└");
  return continued(marginOf(lines[index])) + (branch ?? " ".repeat(step));
}

function moved(note: Note, entry: TreeEntry, parent: TreeEntry, name: string): TextEdit | undefined {
  const { text } = note;
  const block = spanAt(outline(note).blocks, entry.start);
  const top = text.lastIndexOf("\n", block?.start ?? 0) + 1;
  const old = text.slice(top, block?.end ?? 0).split("\n");
  const indexOf = ({ start }: Span): number => text.slice(top, start).split("\n").length - 1;
  const [index, lineStart] = [indexOf(entry), text.lastIndexOf("\n", entry.start) + 1];
  const margin = marginOf(old[index]);
  if (old.length > MAX_LINES || margin === "" || /[|`+\\\t┃┣┗]/.test(text.slice(lineStart, entry.start)))
    return undefined;
  const lines = [...old];
  const branch = lines.splice(index, endOfBranch(old, index) - index);
  if (margin.includes("└")) closeAbove(lines, index, margin.indexOf("└"));
  // A diagram with no root starts with its first entry.
  const at =
    indexOf(parent) -
    (indexOf(parent) > index ? branch.length : 0) -
    Number(parent.start === parent.end && marginOf(old[indexOf(parent)]) !== "");
  const step =
    margin.length - marginOf(old.slice(0, index).findLast((line) => marginOf(line).length < margin.length)).length;
  const to = marginUnder(lines, at, margin, step);
  const edit = renamed(note, entry, name, to.length - margin.length);
  const first =
    to + text.slice(lineStart + margin.length, edit.start) + edit.text + text.slice(edit.end, lineEnd(text, edit.end));
  lines.splice(at + 1, 0, first, ...branch.slice(1).map((line) => continued(to) + line.slice(margin.length)));
  // One edit for all the lines between, so that two moves in one diagram are made in turn.
  const from = lines.findIndex((line, i) => line !== old[i]);
  const last = lines.findLastIndex((line, i) => line !== old[i]);
  const offsetOf = (line: number): number => old.slice(0, line).reduce((sum, { length }) => sum + length + 1, top);
  return from < 0
    ? undefined
    : { start: offsetOf(from), end: offsetOf(last + 1) - 1, text: lines.slice(from, last + 1).join("\n") };
}

export const isDrawnAt = (note: Note, start: number): boolean =>
  treeDiagrams(note).some(({ entries }) => entries.some((entry) => entry.start === start));

/** Undefined if the new place is outside the diagram, or is drawn already. */
export function redrawn(note: Note, start: number, { from, to }: Move): TextEdit | undefined {
  const { root, entries = [] } =
    treeDiagrams(note).find((each) => each.entries.some((one) => one.start === start)) ?? {};
  const entry = entries.find((one) => one.start === start);
  if (!root || !entry) return undefined;
  const [written, oldPath] = [note.text.slice(entry.start, entry.end), joinPath("", entry.path)];
  const top = from.slice(0, from.length - oldPath.length);
  const path = to.slice(top.length);
  if (!to.startsWith(top) || /\s/.test(path) || entries.some((one) => joinPath("", one.path) === path))
    return undefined;
  const parent = entries
    .filter((one) => one !== entry && path.startsWith(`${joinPath("", one.path)}/`))
    .reduce<TreeEntry | undefined>((best, one) => (one.path.length > (best?.path.length ?? 0) ? one : best), undefined);
  const folder = joinPath("", parent?.path ?? "");
  const name = path.slice(folder === "" ? 0 : folder.length + 1) + (written.endsWith("/") ? "/" : "");
  const oldFolder = folderOf(oldPath.slice(0, oldPath.length - joinPath("", written).length + 1));
  return folder === oldFolder ? renamed(note, entry, name) : moved(note, entry, parent ?? root, name);
}
