// The entries that an index has, as models for a new one.

import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { lineEnd, type Span } from "../../../base/span.ts";
import { barePaths } from "../../../notes/bare-paths.ts";
import { field } from "../../../notes/frontmatter/fields.ts";
import type { Link } from "../../../notes/links.ts";
import { type Block, blockAt, headingText, outline } from "../../../notes/markdown/outline.ts";
import type { Note } from "../../../notes/note.ts";
import { stem, terms } from "../../../notes/words/terms.ts";
import { hostLinks, resolve } from "../../../vault/links/resolve.ts";
import type { Vault } from "../../../vault/vault.ts";

/** A list item or table row that names a note. */
export interface Entry {
  /** The line's text before the link or name, that itself, and the rest. */
  readonly before: string;
  readonly source: string;
  readonly after: string;
  readonly link: Link | undefined;
  /** The first row of its table. */
  readonly header: string | undefined;
  readonly file: string;
  readonly type: string | undefined;
  readonly heading: Block | undefined;
  /** The item or subheading that it stands under, which may say whom or what it is about. */
  readonly group: Block | undefined;
  /** Where the item ends, with all that is nested in it. */
  readonly end: number;
}

/** A new entry under such a heading would mark its note as retired. */
const RETIRING_HEADING = /\b(?:archiv|deprecat|retir|supersed|obsolete|outdated|old\b|done\b|completed|resolved)/i;

/** A heading that says nothing of the notes under it. */
const NEUTRAL = /^\W*(?:(?:all|other|more|misc|memory|memories|notes|files|index|topics?|contents|entries)\b\W*)+$/i;

/** Whether a subheading, or one above it, names a subject such as a person. */
export function isTopical(index: Note, heading: Block | undefined): boolean {
  if (!heading || heading === outline(index).blocks.find(({ level }) => level === 1)) return false;
  return !NEUTRAL.test(headingText(index, heading)) || isTopical(index, heading.heading);
}

export function isUnderRetiringHeading(index: Note, heading: Block | undefined): boolean {
  return (
    !!heading && (RETIRING_HEADING.test(headingText(index, heading)) || isUnderRetiringHeading(index, heading.heading))
  );
}

function namedFiles(index: Note, vault: Vault): { at: Span; link?: Link; file: string }[] {
  const linked = hostLinks(index, vault).flatMap((link) => {
    const resolution = resolve(link, index, vault);
    const file = resolution.kind === "found" ? resolution.paths[0] : undefined;
    return file === undefined || link.embed ? [] : [{ at: link.at, link, file }];
  });
  const bare = barePaths(index).map(({ at, path }) => ({ at, file: joinPath(folderOf(index.path), path) }));
  const isNote = (file: string): boolean => file !== index.path && vault.memberAt(file) !== undefined;
  return [...linked, ...bare].filter(({ file }) => isNote(file)).sort((a, b) => a.at.start - b.at.start);
}

export function entriesOf(index: Note, vault: Vault): Entry[] {
  const { text } = index;
  const ends = new Map<Block, number>();
  for (const block of outline(index).blocks)
    for (let item: Block | undefined = block; item; item = item.parent) ends.set(item, block.end);
  const named = namedFiles(index, vault).map((name) => ({ ...name, block: blockAt(index, name.at.start) }));
  const entries = named.flatMap(({ at, link, file, block }, i) => {
    if (!block || block === named[i - 1]?.block || block.quoted || isUnderRetiringHeading(index, block.heading))
      return [];
    const start = text.lastIndexOf("\n", block.start) + 1;
    if (!(block.opensItem || block.kind === "row") || lineEnd(text, start) < at.end) return [];
    return {
      before: text.slice(start, at.start),
      source: text.slice(at.start, at.end),
      after: text.slice(at.end, lineEnd(text, at.end)),
      link,
      header: block.header && text.slice(block.header.start, block.header.end),
      file,
      heading: block.heading,
      group: block.parent ?? (isTopical(index, block.heading) ? block.heading : undefined),
      end: lineEnd(text, ends.get(block) ?? block.end),
    };
  });
  return entries.map((entry) => ({ ...entry, type: field(vault.note(entry.file), "type")?.text }));
}

/** The heading that is named for the note's type or folder, as "References" is for `type: reference`. */
export function headingFor(note: Note, index: Note): Block | undefined {
  const key = (name: string): string => terms(name).map(stem).join(" ");
  const names = [field(note, "type")?.text ?? "", nameOf(folderOf(note.path.slice(folderOf(index.path).length)))];
  const keys = names.map(key).filter(Boolean);
  return outline(index).blocks.find((block) => block.level > 1 && keys.includes(key(headingText(index, block))));
}

/** The last entry of those most like the note: in its folder, of its type, and not nested. */
export function closestEntry(note: Note, entries: readonly Entry[]): Entry | undefined {
  const [folder, type] = [folderOf(note.path), field(note, "type")?.text];
  const likeness = (entry: Entry): number =>
    4 * Number(folderOf(entry.file) === folder) + 2 * Number(entry.type === type) + Number(/^\S/.test(entry.before));
  const best = entries.reduce((most, entry) => Math.max(most, likeness(entry)), 0);
  return entries.findLast((entry) => likeness(entry) === best);
}

/** Whether all the entries of the note's own subfolder, or else of its type, stand in the group of `model`. */
export function belongsWith(note: Note, index: Note, model: Entry, entries: readonly Entry[]): boolean {
  const [folder, type] = [folderOf(note.path), field(note, "type")?.text];
  const similar = entries.filter((entry) =>
    folder === folderOf(index.path) ? type !== undefined && entry.type === type : folderOf(entry.file) === folder,
  );
  return similar.length > 0 && similar.every(({ group }) => group === model.group);
}
