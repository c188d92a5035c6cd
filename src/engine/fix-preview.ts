// What a fix does to a note's lines, for a report to show.
import { editText, inOrder, type TextEdit } from "../base/edits.ts";
import { detached, lineEnd } from "../base/span.ts";
import type { Hunk } from "../checks/finding.ts";
import { lineAt, lineStarts } from "../notes/lines.ts";
import type { Mask } from "../notes/masking/note-mask.ts";
import type { Note } from "../notes/note.ts";

/** How much of a long line is kept on each side of the edits. */
const CONTEXT = 80;

/** The edits, in runs that share a line. */
function byLine(note: Note, edits: readonly TextEdit[]): TextEdit[][] {
  const runs: TextEdit[][] = [];
  for (const edit of inOrder(edits)) {
    const last = runs.at(-1)?.at(-1);
    if (last && lineAt(note, last.end) === lineAt(note, edit.start)) runs.at(-1)?.push(edit);
    else runs.push([edit]);
  }
  return runs;
}

function hunkOf(note: Note, edits: readonly TextEdit[], mask: Mask): Hunk {
  const [first, last] = [edits[0], edits.at(-1)] as [TextEdit, TextEdit];
  const line = lineAt(note, first.start);
  const [from, to] = [lineStarts(note)[line - 1] ?? 0, lineEnd(note.text, last.end)];
  const [start, end] = [Math.max(from, first.start - CONTEXT), Math.min(to, last.end + CONTEXT)];
  // Masking keeps the length, so the offsets still hold.
  const old = detached(mask.slice(note, { start, end }));
  const shifted = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  const linesOf = (text: string): string[] => `${start > from ? "…" : ""}${text}${end < to ? "…" : ""}`.split("\n");
  const [removed, added] = [linesOf(old), linesOf(editText(old, shifted))];
  while (removed.length > 0 && removed.at(-1) === added.at(-1)) for (const side of [removed, added]) side.pop();
  let same = 0;
  while (same < removed.length && removed[same] === added[same]) same++;
  return { note: note.path, line: line + same, removed: removed.slice(same), added: added.slice(same) };
}

export function previewOf(note: Note, edits: readonly TextEdit[], mask: Mask): Hunk[] {
  return byLine(note, edits).map((run) => hunkOf(note, run, mask));
}
