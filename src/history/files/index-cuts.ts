// Finds the text to cut from an index so that it no longer links to some notes.

import { foldCase } from "../../base/compare.ts";
import { groupBy } from "../../base/group.ts";
import { folderOf, isMarkdown, joinPath, stemOf, withoutMarkdownExtension } from "../../base/paths.ts";
import { lineEnd, mergeSpans, type Span, spanOfMatch } from "../../base/span.ts";
import { barePaths } from "../../notes/bare-paths.ts";
import { blockAt } from "../../notes/markdown/outline.ts";
import { Note } from "../../notes/note.ts";
import { storeIndex } from "../../vault/links/file-index.ts";
import { hostLinks, resolve } from "../../vault/links/resolve.ts";
import type { Vault } from "../../vault/vault.ts";

/** The affected `lines`, and the `spans` to delete from them. */
export interface Cut {
  readonly lines: Span;
  readonly spans: readonly Span[];
}

interface Reference {
  readonly at: Span;
  readonly isWanted: boolean;
}

const ITEM = /^([ \t]*)(?:[-*+]|\d+[.)])[ \t]/;
/** What may stand before a link that opens its line. */
const OPENING = /^\s*(?:\d+[.)])?[^\p{L}\p{N}]*$/u;
const SEPARATOR_AFTER = /^(?: ?[,;·•/] +| and | \| (?=\[))/;
const SEPARATOR_BEFORE = /(?: ?[,;·•/] +| and | )$/;

/** A layout is recognised by its index. An index that is empty or is a table is not, so the file name counts too. */
export function isIndex(vault: Vault, path: string): boolean {
  const role = vault.memberAt(path)?.role;
  return role === "index" || (role !== undefined && /(?:^|\/)MEMORY\.md$|(?:^|[/_-])(?:index|INDEX)\.md$/.test(path));
}

/** A note with this text and path, which is not read from disk. */
export function noteOf(path: string, text: string): Note {
  return new Note(path, () => ({ kind: "text", text }));
}

/** Where a definition such as `[x]: x.md` is used. */
function usesOf({ text }: Note, definition: Span): Span[] {
  const label = /^(\[[^\]\n]+\]):/.exec(text.slice(definition.start, definition.end))?.[1];
  if (!label) return [];
  return [...text.matchAll(/\[(\[[^[\]\n]+\])\]|(?:\[[^[\]\n]*\](?=\[[^\]]))?(\[[^[\]\n]+\])(?:\[\])?(?![:(])/g)]
    .filter(([, wiki, used]) => foldCase(wiki ?? used ?? "") === foldCase(label))
    .map((match) => spanOfMatch(match));
}

function* referencesIn(index: Note, vault: Vault, wanted: ReadonlySet<string>): Generator<Reference> {
  const bare = new Set([...wanted].map(withoutMarkdownExtension));
  const stems = new Set([...wanted].map((path) => foldCase(stemOf(path))));
  for (const link of hostLinks(index, vault)) {
    const target = resolve(link, index, vault);
    // A note that is gone may still have its entry.
    const paths = target.kind === "found" ? target.paths : [joinPath(folderOf(index.path), link.target)];
    const isWanted =
      paths.every((path) => bare.has(withoutMarkdownExtension(path))) ||
      (target.kind === "missing" && bare.has(withoutMarkdownExtension(target.wanted))) ||
      (target.kind !== "found" && link.syntax === "wiki" && stems.has(foldCase(stemOf(link.target))));
    if (isWanted || (link.target !== "" && paths.some(isMarkdown)))
      for (const at of [link.at, ...usesOf(index, link.at)]) yield { at, isWanted };
  }
  const finder = storeIndex(vault, vault.member(index).store).finder();
  for (const { at, path } of barePaths(index)) {
    const here = joinPath(folderOf(index.path), path);
    const paths = wanted.has(here) || vault.memberAt(here) ? [here] : finder.find(path, index.path);
    const tick = Number(index.text[at.start - 1] === "`" && index.text[at.end] === "`");
    const isWanted = paths.every((file) => wanted.has(file));
    if (paths.length > 0) yield { at: { start: at.start - tick, end: at.end + tick }, isWanted };
  }
}

/** Widens a link's span to include the emphasis around it and the separator next to it. */
function withSeparator(text: string, link: Span, line: Span): Span {
  const emphasis = /[*_]{1,3}$/.exec(text.slice(line.start, link.start))?.[0] ?? "";
  const margin = text.startsWith(emphasis, link.end) ? emphasis.length : 0;
  const [start, end] = [link.start - margin, link.end + margin];
  const before = text.slice(line.start, start);
  const after = SEPARATOR_AFTER.exec(text.slice(end, line.end))?.[0];
  if (after && !(after.includes("|") && before.trimStart().startsWith("|"))) return { start, end: end + after.length };
  if (OPENING.test(before)) return { start, end: end + Number(text[end] === " ") };
  return { start: start - (SEPARATOR_BEFORE.exec(before)?.[0].length ?? 0), end };
}

/** The end of a list item with its indented lines. It stops at the first line that links to another note. */
function itemEnd(text: string, line: Span, leadsElsewhere: (lineStart: number) => boolean): number {
  const indent = ITEM.exec(text.slice(line.start, line.end))?.[1]?.length ?? Number.POSITIVE_INFINITY;
  let { end } = line;
  while (end < text.length && text.slice(end, lineEnd(text, end)).search(/\S/) > indent && !leadsElsewhere(end))
    end = Math.min(text.length, lineEnd(text, end) + 1);
  return end;
}

/** In order. A line that leads to other notes too, or lies in a longer paragraph, loses only the link. */
export function cutsOf(index: Note, vault: Vault, wanted: ReadonlySet<string>): Cut[] {
  const { text } = index;
  const leads = [...referencesIn(index, vault, wanted)].sort((a, b) => a.at.start - b.at.start);
  const byLine = groupBy(leads, ({ at }) => (at.start === 0 ? 0 : text.lastIndexOf("\n", at.start - 1) + 1));
  const leadsElsewhere = (start: number): boolean => byLine.get(start)?.some(({ isWanted }) => !isWanted) ?? false;
  const cuts: Cut[] = [];
  for (const [start, onLine] of byLine) {
    const own = onLine.filter(({ isWanted }) => isWanted).map(({ at }) => at);
    if (!own[0] || start < (cuts.at(-1)?.lines.end ?? 0)) continue;
    const line = { start, end: Math.min(text.length, lineEnd(text, (own.at(-1) as Span).end) + 1) };
    const block = blockAt(index, own[0].start);
    const opens = ITEM.test(text.slice(start, line.end)) || OPENING.test(text.slice(start, own[0].start));
    const isInProse = block?.kind === "paragraph" && (block.start < start || block.end > line.end) && !opens;
    // In a file that is an index by name only, a line with text before its link is prose, not an entry.
    const saysMore =
      vault.member(index).role !== "index" && block?.kind !== "row" && !OPENING.test(text.slice(start, own[0].start));
    if (leadsElsewhere(start) || isInProse || saysMore) {
      cuts.push({ lines: line, spans: mergeSpans(own.map((link) => withSeparator(text, link, line))) });
    } else {
      const lines = { start, end: itemEnd(text, line, leadsElsewhere) };
      cuts.push({ lines, spans: [lines] });
    }
  }
  return cuts;
}
