import { looseKey } from "../../../base/compare.ts";
import { headingText, outline } from "../../../notes/markdown/outline.ts";
import type { SummaryField } from "../../../notes/note.ts";
import { summaryField } from "../../../notes/note.ts";

/** The places in a note that a link can name. */
export interface Anchors {
  readonly headings: readonly string[];
  /** Block ids, with their `^`, and ids given in HTML or in `{#id}`. */
  readonly ids: readonly string[];
}

const ID = /(?:^|\s)(\^[\w-]+)[ \t]*$|\b(?:id|name)=["']?([^"'\s>]+)|\{:? ?#([\w:.-]+)/gm;

const NONE: Anchors = { headings: [], ids: [] };

export const anchors: SummaryField<Anchors> = summaryField(
  "anchors",
  (note): Anchors => ({
    headings: outline(note).blocks.flatMap((block) => (block.kind === "heading" ? [headingText(note, block)] : [])),
    ids: /[\^{=]/.test(note.text)
      ? [...note.text.matchAll(ID)].map((match) => match[1] ?? match[2] ?? match[3] ?? "")
      : [],
  }),
  NONE,
);

/** Hosts make slugs each in their own way, so only letters and digits are compared. */
function keysOf(heading: string): string[] {
  const rendered = heading.replace(/\]\([^()]*\)|\{:? ?#[^{}]*\}|\^[\w-]+$/g, "").replace(/\[\[[^[\]|]*\|/g, "");
  const spellings = [
    heading,
    rendered,
    rendered.replace(/<[^<>]*>|&\w+;|:\w+:/g, ""),
    rendered.replace(/^[\d. ]+/, ""),
  ];
  return [...new Set(spellings.map(anchorKey))];
}

export function anchorKey(text: string): string {
  return looseKey(text.normalize("NFD").replace(/[\u0300-\u036f\ufe0f]/g, ""));
}

/** Every key that names a place, including GitHub's `-1` for a heading that comes again. */
export function anchorKeys({ headings, ids }: Anchors): Set<string> {
  const keys = new Set(ids.map((id) => (id.startsWith("^") ? id.toLowerCase() : anchorKey(id))));
  const seen = new Map<string, number>();
  for (const key of headings.flatMap(keysOf)) {
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    keys.add(earlier === 0 ? key : `${key}${earlier}`);
  }
  return keys;
}
