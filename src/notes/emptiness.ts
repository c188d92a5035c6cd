import { spanAt } from "../base/span.ts";
import { fences } from "./frontmatter/fences.ts";
import { frontmatter } from "./frontmatter/fields.ts";
import { comments, outline } from "./markdown/outline.ts";
import type { SummaryField } from "./note.ts";
import { type Fact, memo, type Note, summaryField } from "./note.ts";

const VISIBLE = /[^\s\u200b-\u200d\u2060]/;
const LABEL_KEY =
  /^(?:name|description|type|metadata|modified|originSessionId|paths|globs|alwaysApply|applyTo|trigger)$/;
const MAX_SHELL_LENGTH = 2_000;

/** Whether a note holds nothing at all. Fields alone are something. */
export const isBlank: SummaryField<boolean> = summaryField(
  "blank",
  (note) => {
    const { bodyStart } = fences(note);
    if (note.content.kind !== "text") return false;
    if (VISIBLE.test(note.text.slice(bodyStart))) return note.text.length < 10 && note.text.trim() === "---";
    return bodyStart === 0 || frontmatter(note).kind === "empty";
  },
  false,
);

/** Whether a note's body has no more than comments, and headings that name no file. */
export const isShell: Fact<boolean> = memo((note) => {
  const body = note.text.slice(fences(note).bodyStart).trim();
  if (note.content.kind !== "text" || body.length > MAX_SHELL_LENGTH) return false;
  return outline(note).blocks.every(({ kind, start, end }) => {
    const text = note.text.slice(start, end).trimEnd();
    if (kind === "heading") return !/\[\[|\]\(|`/.test(text);
    return (spanAt(comments(note), start)?.end ?? 0) >= start + text.length;
  });
});

/** Whether a note is cut off below fields that only say what it is and when to load it. */
export const isOnlyLabel: SummaryField<boolean> = summaryField(
  "onlyLabel",
  (note) => {
    const block = hasBody(note) ? undefined : frontmatter(note);
    return block?.kind === "read" && [...block.entries.keys()].every((key) => LABEL_KEY.test(key));
  },
  false,
);

/** Whether a note has text besides its headings and the items of its lists. */
export const hasProse: SummaryField<boolean> = summaryField(
  "hasProse",
  (note) => outline(note).blocks.some(({ kind, opensItem }) => kind !== "heading" && !opensItem),
  true,
);

export function hasBody(note: Note): boolean {
  return VISIBLE.test(note.text.slice(fences(note).bodyStart));
}
