import { foldCase } from "../base/compare.ts";
import { mergeSpans, type Span, spanAt, spanOfMatch } from "../base/span.ts";
import { fences } from "./frontmatter/fences.ts";
import { blockAt, isCodeAt, isInertAt, outline } from "./markdown/outline.ts";
import type { Note, SummaryField } from "./note.ts";
import { packedList } from "./packed.ts";
import { wikilinkCandidates } from "./wikilinks.ts";

/** A reference to another file, or to a place in this one. */
export interface Link {
  readonly at: Span;
  /** `mem` is Serena's `mem:name`. */
  readonly syntax: "wiki" | "markdown" | "mem";
  /** As written, but percent-decoded; "" for a link within the note. */
  readonly target: string;
  readonly part?: string | undefined;
  /** What follows a wikilink's `|`. */
  readonly label?: string | undefined;
  readonly embed?: true | undefined;
  /** Cursor's `[text](mdc:path)`, whose path starts at the project's root. */
  readonly fromProject?: true | undefined;
}

type Extras = Pick<Link, "part" | "label" | "embed" | "fromProject">;

/** Cursor's editor puts this before any destination, even a web address. */
export const CURSOR_SCHEME = "mdc:";
const HAS_SCHEME = /^(?:[a-z][a-z0-9+.-]*:|\/\/|www\.|~)/i;
// Shell tests, character classes, nested lists, footnote marks and template variables only look like wikilinks.
const NOT_A_NAME = /^:\w+:$|^[\d\s,.-]{1,9}$|^-\w |^["'$^]|[{}<>]|==|\.\.\.|…/;
const MEM = /(?<![\w-])mem:([\w-][\w/-]*)(?![\w/-]*[<{*])/g;

// `[[1]](notes.md)` is a Markdown link, and `[[Bees]](insects)` a wikilink with a remark.
const DESTINATION = /\([^()\n]{0,300}?(?:[/#]|\w\.[a-z]|mailto:)/iy;

function opensDestination(text: string, offset: number): boolean {
  DESTINATION.lastIndex = offset;
  return DESTINATION.test(text);
}

export function decoded(text: string): string {
  if (!text.includes("%")) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** LaTeX. Inline, it has no space inside its dollar signs and no digit after them, which tells it from prices. */
const MATH =
  /\$\$(?:(?!\n[ \t>]*\n)[^$`]){1,4000}\$\$|(?<![\w\\$])\$(?![\s/{])[^$`\n]{1,500}(?<!\s)\$(?![\w{])|^[ \t]*\\\[$(?:(?!\\\[)[^`]){1,4000}?\\\]/gm;

/** Obsidian's `%% … %%`, formulas, and backticks in the frontmatter. */
function hiddenSpans(note: Note): Span[] {
  const { text } = note;
  const fields = text.slice(0, fences(note).bodyStart);
  const spans = fields.includes("`") ? [...fields.matchAll(/`[^`\n]*`/g)].map((match) => spanOfMatch(match)) : [];
  const marks = text.includes("%%") ? [...text.matchAll(/%%/g)].filter(({ index }) => !isCodeAt(note, index)) : [];
  for (let i = 1; i < marks.length; i += 2) spans.push({ start: marks[i - 1]?.index ?? 0, end: marks[i]?.index ?? 0 });
  if (/\$|\\\[/.test(text)) for (const match of text.matchAll(MATH)) spans.push(spanOfMatch(match));
  return mergeSpans(spans);
}

function markdownLinks(note: Note): { links: Link[]; defined: Set<string> } {
  const { text } = note;
  const defined = new Set<string>();
  const all = text.includes("](") || text.includes("]:") ? outline(note).links : [];
  const bracketed = all.some(({ kind }) => kind === "definition") ? text.match(/\[[^[\]\n]+\](?!:)/g) : null;
  const used = new Set(bracketed?.map(foldCase));
  const links: Link[] = [];
  for (const { start, end, kind, url: written } of all) {
    if (kind === "definition") {
      const label = foldCase(text.slice(start, text.indexOf("]", start) + 1));
      defined.add(label);
      if (!used.has(label)) continue;
    }
    const fromProject = written.startsWith(CURSOR_SCHEME) || undefined;
    const url = fromProject ? written.slice(CURSOR_SCHEME.length) : written;
    if (HAS_SCHEME.test(url) || url === "" || url === "#") continue;
    const label = text.startsWith("[[", start) ? text.slice(start, end).indexOf("]](") : -1;
    if (label >= 0 && !opensDestination(text, start + label + 2)) continue;
    const hash = url.indexOf("#");
    const target = decoded(url.slice(0, url.search(/[?#]|$/)));
    const part = hash < 0 ? undefined : decoded(url.slice(hash + 1));
    const embed = kind === "image" || undefined;
    links.push({ at: { start, end }, syntax: "markdown", target, part, embed, fromProject });
  }
  return { links, defined };
}

function wikilinks(note: Note, defined: ReadonlySet<string>): Link[] {
  const { text } = note;
  const links: Link[] = [];
  for (const { at, target, part, label, embed } of wikilinkCandidates(note)) {
    // Foam resolves a wikilink through a definition of the same name, which is checked in its place.
    const hasDefinition = defined.size > 0 && defined.has(foldCase(text.slice(at.start + (embed ? 2 : 1), at.end - 1)));
    if (hasDefinition || NOT_A_NAME.test(target) || opensDestination(text, at.end) || isInertAt(note, at.start))
      continue;
    const name = at.start < fences(note).bodyStart ? target.replaceAll("''", "'") : target;
    links.push({ at, syntax: "wiki", target: name, part, label, embed: embed || undefined });
  }
  return links;
}

function memReferences(note: Note): Link[] {
  const matches = note.text.includes("mem:") ? [...note.text.matchAll(MEM)] : [];
  return matches
    .filter(({ index }) => blockAt(note, index)?.kind !== "code")
    .map((match) => ({ at: spanOfMatch(match), syntax: "mem", target: match[1] as string }));
}

function findLinks(note: Note): Link[] {
  const markdown = markdownLinks(note);
  const all = [...markdown.links, ...wikilinks(note, markdown.defined), ...memReferences(note)];
  const hidden = all.length > 0 ? hiddenSpans(note) : [];
  return all.filter(({ at }) => !spanAt(hidden, at.start)).sort((a, b) => a.at.start - b.at.start);
}

const SYNTAXES = ["wiki", "markdown", "mem"] as const;

type Packed = readonly [start: number, length: number, syntax: number, target: string, extras?: Extras];

function pack({ at, syntax, target, part, label, embed, fromProject }: Link): Packed {
  const [length, kind] = [at.end - at.start, SYNTAXES.indexOf(syntax)];
  if ((part ?? label ?? embed ?? fromProject) === undefined) return [at.start, length, kind, target];
  return [at.start, length, kind, target, { part, label, embed, fromProject }];
}

function unpack([start, length, syntax, target, extras]: Packed): Link {
  const link = { at: { start, end: start + length }, syntax: SYNTAXES[syntax] as Link["syntax"], target };
  return extras ? Object.assign(link, extras) : link;
}

/** Every link that a reader would follow, in order: none in code, formulas or comments, and none to the web. */
export const links: SummaryField<readonly Link[]> = packedList("links", findLinks, pack, unpack);
