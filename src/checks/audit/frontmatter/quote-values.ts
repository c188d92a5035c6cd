import { editText, insertion, type TextEdit } from "../../../base/edits.ts";
import type { Span } from "../../../base/span.ts";
import { frontmatter } from "../../../notes/frontmatter/fields.ts";
import { flatText } from "../../../notes/frontmatter/yaml-value.ts";
import { Note } from "../../../notes/note.ts";
import { inPlace, type Repairer } from "../../support/repair.ts";
import { frontmatterShape } from "./faults.ts";

/** In brackets, a list or a mapping may have been meant. */
const BRACKETED = /^\[.*\]$|^\{.*\}$/;
/** In `"a" and "b"`, the first quote closes early, so the outer two may not be a pair. */
const CLOSES_EARLY = /^(["'])(?:(?!\1).)*(?<![\s([])\1(?!\p{L})./u;

function quoting({ text }: Note, { start, end }: Span): TextEdit[] {
  const value = text.slice(start, end);
  const mark = /^(["']).*\1$/.test(value) ? 1 : 0;
  if (BRACKETED.test(value) || (mark === 1 && CLOSES_EARLY.test(value))) return [];
  const special = [...text.slice(start + mark, end - mark).matchAll(/["\\]/g)];
  return [
    { start, end: start + mark, text: '"' },
    ...special.map(({ index }) => insertion(start + mark + index, "\\")),
    { start: end - mark, end, text: '"' },
  ];
}

function fieldsOf(note: Note): string | undefined {
  const block = frontmatter(note);
  return block.kind === "read" ? flatText({ kind: "map", entries: block.entries, at: block.at }) : undefined;
}

/** Puts in quotes each value that only a lenient reader takes, so that a strict one reads the same. */
export const quoteValues: Repairer = inPlace(["frontmatter"], (note, offset, { vault }) => {
  const { looseKeys = [] } = vault.layout(note);
  const faults = frontmatterShape(note).faults.filter(
    ({ kind, key }) => kind === "repaired" && !looseKeys.includes(key),
  );
  if (faults[0]?.at.start !== offset) return undefined;
  const edits = faults.flatMap(({ at }) => quoting(note, at));
  return fieldsOf(Note.ofText(note.path, editText(note.text, edits))) === fieldsOf(note) ? { edits } : undefined;
});
