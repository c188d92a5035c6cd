import { type Day, dayOf } from "../base/dates.ts";
import type { Span } from "../base/span.ts";
import { listItems } from "./markdown/list-items.ts";
import { type Fact, memo } from "./note.ts";

export interface ChangelogEntry {
  readonly at: Span;
  readonly day: Day;
  readonly text: string;
}

const WORD = /change[^a-z\d\n]{0,8}log/i;
const DATED = /^[*_]{0,2}(\d{4}-\d\d-\d\d)[*_]{0,2} ?[:：][*_]{0,2}/;

/** The offset of the first "changelog", or -1. Most notes lack the word, and so need no parse. */
export const changelogWordAt: Fact<number> = memo(({ text }) => text.search(WORD));

export const changelog: Fact<readonly ChangelogEntry[]> = memo((note) => {
  if (changelogWordAt(note) < 0) return [];
  return listItems(note).flatMap(({ at, text, inChangelog }) => {
    const dated = inChangelog ? DATED.exec(text) : null;
    const day = dated ? dayOf(dated[1] as string) : undefined;
    return dated && day !== undefined ? [{ at, day, text: text.slice(dated[0].length) }] : [];
  });
});
