import { cached } from "../base/cached.ts";
import type { Span } from "../base/span.ts";
import { blockAt, isInertAt } from "./markdown/outline.ts";
import { type Note, type SummaryField, summaryField } from "./note.ts";

/** An `@path` in prose. Hosts take the path up to the next space, punctuation and all. */
export interface Import {
  readonly at: Span;
  readonly path: string;
}

const IMPORT = /(?<=^|\s|(?:^|\s)(?:\*{1,3}|_{1,3}|\[))@((?:[\p{L}\p{N}._/-]|~\/)(?:\\ |[^\s\\]){0,500})/gu;

const pathOf = (written: string): string => (written.split("#", 1)[0] as string).replaceAll("\\ ", " ");

export const imports: SummaryField<readonly Import[]> = summaryField(
  "imports",
  (note) => {
    const { text } = note;
    if (!text.includes("@")) return [];
    return [...text.matchAll(IMPORT)].flatMap(({ 1: run = "", index: start }) => {
      if (!blockAt(note, start) || isInertAt(note, start)) return [];
      // Markup ends the run of text, and so the path.
      const written = run.split(text[start - 1] === "_" ? /_+\W*$/ : /\*|`|\]\(|<[/!a-z]/, 1)[0] as string;
      const path = pathOf(written);
      return path === "" ? [] : [{ at: { start, end: start + 1 + written.length }, path }];
    });
  },
  [],
);

/** The paths that a note imports, for use before it has a summary. */
export function importedPaths(note: Note): string[] {
  const { text } = note;
  const spans = text.includes("@") ? cached(["imports", text], () => imports(note).map(({ at }) => at)) : [];
  return spans.map(({ start, end }) => pathOf(text.slice(start + 1, end)));
}
