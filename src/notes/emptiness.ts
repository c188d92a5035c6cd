import { fences } from "./frontmatter/fences.ts";
import { frontmatter } from "./frontmatter/fields.ts";
import { type Note, type SummaryField, summaryField } from "./note.ts";

const VISIBLE = /[^\s\u200b-\u200d\u2060]/;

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

export function hasBody(note: Note): boolean {
  return VISIBLE.test(note.text.slice(fences(note).bodyStart));
}
