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
  readonly part?: string;
  /** What follows a wikilink's `|`. */
  readonly label?: string;
  readonly embed?: true;
}

type Extras = Pick<Link, "part" | "label" | "embed">;

const HAS_SCHEME = /^(?:[a-z][a-z0-9+.-]*:|\/\/|www\.|~)/i;
// Shell tests, character classes, nested lists, footnote marks and template variables only look like wikilinks.
const NOT_A_NAME = /^:\w+:$|^[\d\s,.-]{1,9}$|^-\w |^["'$^]|[{}<>]|==|\.\.\.|…/;
const MEM = /(?<![\w-])mem:([\w-][\w/-]*)(?![\w/-]*[<{*])/g;

export function decoded(text: string): string {
  if (!text.includes("%")) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Obsidian's `%% … %%`, and backticks in the frontmatter. */
function hiddenSpans(note: Note): Span[] {
  const { text } = note;
  const fields = text.slice(0, fences(note).bodyStart);
  const spans = fields.includes("`") ? [...fields.matchAll(/`[^`\n]*`/g)].map((match) => spanOfMatch(match)) : [];
  const marks = text.includes("%%") ? [...text.matchAll(/%%/g)].filter(({ index }) => !isCodeAt(note, index)) : [];
  for (let i = 1; i < marks.length; i += 2) spans.push({ start: marks[i - 1]?.index ?? 0, end: marks[i]?.index ?? 0 });
  return mergeSpans(spans);
}

function markdownLinks(note: Note): { links: Link[]; defined: Set<string> } {
  const { text } = note;
  const defined = new Set<string>();
  const all = text.includes("](") || text.includes("]:") ? outline(note).links : [];
  const bracketed = all.some(({ kind }) => kind === "definition") ? text.match(/\[[^[\]\n]+\](?!:)/g) : null;
  const used = new Set(bracketed?.map(foldCase));
  const links = all.flatMap(({ start, end, kind, url }): Link[] => {
    if (kind === "definition") {
      const label = foldCase(text.slice(start, text.indexOf("]", start) + 1));
      defined.add(label);
      if (!used.has(label)) return [];
    }
    if (HAS_SCHEME.test(url) || url === "" || url === "#") return [];
    const [path = "", ...part] = url.split("#");
    const target = decoded(path.split("?", 1)[0] as string);
    const extras: Extras = {
      ...(part.length > 0 && { part: decoded(part.join("#")) }),
      ...(kind === "image" && { embed: true }),
    };
    return [{ at: { start, end }, syntax: "markdown", target, ...extras }];
  });
  return { links, defined };
}

function wikilinks(note: Note, defined: ReadonlySet<string>): Link[] {
  const { text } = note;
  return wikilinkCandidates(note).flatMap(({ at, target, part, label, embed }): Link[] => {
    // Foam resolves a wikilink through a definition of the same name, which is checked in its place.
    const hasDefinition = defined.size > 0 && defined.has(foldCase(text.slice(at.start + (embed ? 2 : 1), at.end - 1)));
    if (hasDefinition || NOT_A_NAME.test(target) || text[at.end] === "(" || isInertAt(note, at.start)) return [];
    const name = at.start < fences(note).bodyStart ? target.replaceAll("''", "'") : target;
    const extras: Extras = {
      ...(part !== undefined && { part }),
      ...(label !== undefined && { label }),
      ...(embed && { embed }),
    };
    return [{ at, syntax: "wiki", target: name, ...extras }];
  });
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

function pack({ at, syntax, target, ...extras }: Link): Packed {
  const packed = [at.start, at.end - at.start, SYNTAXES.indexOf(syntax), target] as const;
  return Object.keys(extras).length === 0 ? packed : [...packed, extras];
}

function unpack([start, length, syntax, target, extras]: Packed): Link {
  const link = { at: { start, end: start + length }, syntax: SYNTAXES[syntax] as Link["syntax"], target };
  return extras ? Object.assign(link, extras) : link;
}

/** Every link that a reader would follow, in order: none in code or comments, and none to the web. */
export const links: SummaryField<readonly Link[]> = packedList("links", findLinks, pack, unpack);
