import { isUrl } from "../base/paths.ts";
import { lineEnd, type Span } from "../base/span.ts";
import { fences } from "./frontmatter/fences.ts";
import { field } from "./frontmatter/fields.ts";
import type { YamlValue } from "./frontmatter/yaml-value.ts";
import { codeContent, codeSpansIn, isInertAt } from "./markdown/outline.ts";
import { type Note, type SummaryField, summaryField } from "./note.ts";
import { sourcePath } from "./source-path.ts";

/** A file that a note gives as its source. */
export interface NamedSource {
  readonly path: string;
  readonly at: Span;
  /** A `mention` is a "Source: `path`" in the body; the others are in the frontmatter. */
  readonly form: "path" | "wikilink" | "mention";
}

export interface NamedSources {
  readonly files: readonly NamedSource[];
  /** Whether the frontmatter also gives a source that is no file, such as a URL. */
  readonly hasOthers: boolean;
}

const SOURCE_KEYS = ["source", "sources"];
const PATH_KEYS = ["resource", "path", "file"];
const WIKILINK = /\[\[([^[\]|#\n]+)[^[\]\n]{0,300}\]\]/g;
const MARKDOWN_LINK = /^\[[^\]]*\]\(<?([^()<>]+)>?\)$/;
const LABEL = /(?<=^|[(.|] ?|^[ \t>]{0,8}(?:[-+*] |\d\d?\. )?)[*_]{0,2}Sources?[*_]{0,2}:[*_]{0,2} {1,3}(?=`)/gim;
const BETWEEN = /^(?:[,;]? (?:and |& |\+ )?|,)$/;
const GONE_ON_PURPOSE =
  /\b(?:deleted|removed|archived|retired|formerly|no longer|not committed|gitignored|local only|repo(?:sitory)?|branch|upstream)\b/i;

/** The single values of a field, as written. Without quotes, YAML reads a wikilink as a list in a list. */
export function scalars(note: Note, value: YamlValue): { text: string; at: Span }[] {
  const { at } = value;
  if (value.kind === "text") return value.text.trim() === "" ? [] : [{ text: value.text.trim(), at }];
  if (value.kind === "map") {
    const inner = PATH_KEYS.map((key) => value.entries.get(key)).find((entry) => entry !== undefined);
    return inner ? scalars(note, inner) : [{ text: "", at }];
  }
  const written = note.text.slice(at.start, at.end);
  return /^\[\[[^[\]"]+\]\]$/.test(written)
    ? [{ text: written, at }]
    : value.items.flatMap((item) => scalars(note, item));
}

/** The targets of a value that holds nothing but wikilinks. */
export function linkedNames(text: string): string[] {
  if (!text.startsWith("[[") || /[^\s,;]/.test(text.replace(WIKILINK, ""))) return [];
  return [...text.matchAll(WIKILINK)].map(([, target = ""]) => target.trim());
}

function filesIn({ text, at }: { text: string; at: Span }): NamedSource[] {
  const linked = linkedNames(text).filter((name) => !isUrl(name) && !/\{\{|<%|::/.test(name));
  if (linked.length > 0) return linked.map((path) => ({ path, at, form: "wikilink" }));
  const whole = sourcePath(MARKDOWN_LINK.exec(text)?.[1] ?? text);
  const paths = whole === undefined ? text.split(/[,;] ?/).map(sourcePath) : [whole];
  return paths.every((path) => path !== undefined) ? paths.map((path) => ({ path, at, form: "path" })) : [];
}

/** The paths in code after a "Source:" label in the body. */
function sourceLines(note: Note): NamedSource[] {
  const { text } = note;
  if (!/:[*_]{0,2} {1,3}`(?<=sources?[*_]{0,2}:[*_]{0,2} {1,3}`)/i.test(text)) return [];
  const found: NamedSource[] = [];
  let lineStop = 0;
  for (const { 0: label, index } of text.matchAll(LABEL)) {
    if (index < fences(note).bodyStart || isInertAt(note, index)) continue;
    if (index >= lineStop) lineStop = lineEnd(text, index);
    let from = index + label.length;
    const end = Math.min(lineStop, from + 1_000);
    if (GONE_ON_PURPOSE.test(text.slice(from, end).replace(/`[^`]*`/g, ""))) continue;
    for (const span of codeSpansIn(note, { start: from, end })) {
      if (span.start > from && !BETWEEN.test(text.slice(from, span.start))) break;
      const at = codeContent(note, span);
      const path = sourcePath(text.slice(at.start, at.end));
      if (path !== undefined) found.push({ path, at, form: "mention" });
      from = span.end;
    }
  }
  return found;
}

const NONE: NamedSources = { files: [], hasOthers: false };

export const namedSources: SummaryField<NamedSources> = summaryField(
  "namedSources",
  (note): NamedSources => {
    const listed = SOURCE_KEYS.flatMap((key) => {
      const value = field(note, key)?.value;
      return value ? scalars(note, value).map(filesIn) : [];
    });
    const files = [...listed.flat(), ...sourceLines(note)];
    return listed.length + files.length > 0 ? { files, hasOthers: listed.some((some) => some.length === 0) } : NONE;
  },
  NONE,
);
