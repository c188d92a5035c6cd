import { isUrl } from "../base/paths.ts";
import { lineEnd, type Span } from "../base/span.ts";
import { statusField } from "./frontmatter/fields.ts";
import { blockAt, codeContent, isInertAt, outline } from "./markdown/outline.ts";
import { linkedNames, scalars } from "./named-sources.ts";
import type { SummaryField } from "./note.ts";
import { type Fact, memo, type Note, summaryField } from "./note.ts";
import { anyField, isRetired } from "./retired.ts";
import { wikilinkCandidates } from "./wikilinks.ts";

/** Another note, as one note names it. */
export interface Naming {
  readonly name: string;
  readonly at: Span;
}

const NOT_IN_FORCE = /^\W{0,6}(?:draft|proposed|proposal|planned|pending|rejected|withdrawn|abandoned|cancell?ed)\b/i;
const SUPERSEDED = /\b(?:superseded|replaced)\b/i;
const AS_PAST =
  /\b(?:supersede[ds]|replace[ds]|archived?s?|deprecated|obsolete|outdated|retired|historical|formerly|no longer|do not use|for history)\b|~~|\((?:old|legacy)\)/i;
// In an entry these may be part of the note's title.
const PAST_SECTION = /\b(?:legacy|history|former|previous|past|old|older|inactive)\b/i;
const NEARBY = 400;

/** The notes that this one takes the place of. */
export const predecessors: SummaryField<readonly Naming[]> = summaryField(
  "predecessors",
  (note) => {
    const value = anyField(note, "supersedes", "replaces")?.value;
    if (!value) return [];
    return scalars(note, value).flatMap(({ text, at }) => {
      // A link to one section supersedes only that.
      if (text.includes("#")) return [];
      const linked = linkedNames(text);
      const plain = /^\[[^\]]*\]\(([^()]+)\)$/.exec(text)?.[1] ?? text;
      const names = linked.length > 0 ? linked : [...new Set([plain, ...plain.split(", ")])];
      return names.filter((name) => name !== "").map((name) => ({ name, at }));
    });
  },
  [],
);

/** A draft takes nobody's place yet. */
export function isInForce(note: Note): boolean {
  return !NOT_IN_FORCE.test(statusField(note)?.text ?? "");
}

/** Whether a note says of itself that another has taken its place. */
export const saysSuperseded: SummaryField<boolean> = summaryField(
  "saysSuperseded",
  (note) => {
    if (!isRetired(note)) return false;
    if (anyField(note, "superseded_by", "replaced_by") || SUPERSEDED.test(statusField(note)?.text ?? "")) return true;
    return outline(note)
      .blocks.slice(0, 2)
      .some(({ start }) => /^[^\n]{0,40}\bsuperseded\b/i.test(note.text.slice(start, start + 60)));
  },
  false,
);

/** Whether the line of an entry, an item above it or a heading above it says that the entry is past. */
function isListedAsPast(note: Note, at: Span): boolean {
  const says = (start: number, end: number): boolean =>
    AS_PAST.test(
      note.text.slice(start, Math.min(end, start + 2 * NEARBY)).replace(/\]\([^()]*\)|[\w/-]{1,200}\.md\b/g, ""),
    );
  const block = blockAt(note, at.start);
  if (!block) return true;
  const from = Math.max(block.start, at.start - NEARBY);
  const before = note.text.slice(from, at.start);
  const after = note.text.slice(at.end, Math.min(block.end, at.end + NEARBY));
  const lineStart = block.opensItem ? from : from + before.lastIndexOf("\n") + 1;
  if (says(lineStart, at.end + (block.opensItem ? after.length : lineEnd(after, 0)))) return true;
  for (let above = block.parent ?? block.heading; above; above = above.parent ?? above.heading) {
    const title = above.level > 1 ? note.text.slice(above.start, Math.min(above.end, above.start + NEARBY)) : "";
    if (says(above.start, above.end) || PAST_SECTION.test(title)) return true;
  }
  return false;
}

/** What an index offers as current. */
export const currentEntries: Fact<readonly Naming[]> = memo((note) => {
  const { links, codeSpans } = outline(note);
  const written = [
    ...links.map(({ url, start, end }) => ({
      name: url.replace(/#.*/, "").replaceAll("%20", " "),
      at: { start, end },
    })),
    ...wikilinkCandidates(note).map(({ target, at }) => ({ name: target, at })),
  ].filter(({ at }) => !isInertAt(note, at.start));
  const spans = codeSpans
    .map((span) => codeContent(note, span))
    .map((at) => ({ name: note.text.slice(at.start, at.end), at }))
    .filter(({ name }) => name.endsWith(".md"));
  return [...written, ...spans].filter(({ name, at }) => name !== "" && !isUrl(name) && !isListedAsPast(note, at));
});
