// Tells a note that was moved and edited from another note that was written from the same template.

import { foldCase } from "../../base/compare.ts";
import { updatedField } from "../../notes/frontmatter/fields.ts";
import { headingText } from "../../notes/markdown/outline.ts";
import { labelled, titleBlock } from "../../notes/markdown/prose-lines.ts";
import { noteNames } from "../../notes/names.ts";
import type { Note } from "../../notes/note.ts";

/** The share of the longer version, in characters, that must lie in lines that both have. */
const MIN_SIMILARITY = 0.8;

function namesOf(note: Note): string {
  const title = titleBlock(note);
  return [...noteNames(note).map(([, name]) => name), title ? headingText(note, title) : ""].join("\n");
}

/** The lines that hold anything. The `updated` date is left out, since any edit may change it. */
function linesOf(note: Note): string[] {
  const { start = 0, end = 0 } = updatedField(note)?.at ?? {};
  return (note.text.slice(0, start) + note.text.slice(end)).split("\n").flatMap((line) => line.trim() || []);
}

const wordsOf = (text: string): Set<string> => new Set(foldCase(text).match(/[\p{L}\p{N}]+/gu));

const sizeOf = (lines: readonly string[]): number => lines.join("").length;

/** A template's blanks are its `field: value` lines and table rows. */
const isField = (line: string): boolean => line.startsWith("|") || Boolean(labelled(line.replace(/^\d+\. /, ""))?.[1]);

/** Whether `after` is an edit of `before`: it has the same names and nearly the same text, about the same subject. */
export function isSameNote(before: Note, after: Note): boolean {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const kept = new Set(newLines);
  const lost = oldLines.filter((line) => !kept.has(line));
  const similarity = (sizeOf(oldLines) - sizeOf(lost)) / Math.max(sizeOf(oldLines), sizeOf(newLines));
  if (!(similarity >= MIN_SIMILARITY) || namesOf(before) !== namesOf(after)) return false;
  if (lost.length === 0) return true;
  // customers/alice/profile.md is about someone else once its text stops saying "Alice".
  const [oldWords, newWords] = [wordsOf(before.text), wordsOf(after.text)];
  const losesSubject = [...wordsOf(before.path)].some((word) => oldWords.has(word) && !newWords.has(word));
  return namesOf(before) !== "" && !losesSubject && !lost.some(isField);
}
