import { distance } from "fastest-levenshtein";
import { looseKey } from "../../../base/compare.ts";
import { once } from "../../../base/lazy.ts";
import { matchesOf } from "../../../base/scan.ts";
import { headingText, outline } from "../../../notes/markdown/outline.ts";
import { type SummaryField, summaryField } from "../../../notes/note.ts";

/** The places in a note that a link can name. */
export interface Anchors {
  readonly headings: readonly string[];
  /** Block ids, with their `^`, and ids given in HTML or in `{#id}`. */
  readonly ids: readonly string[];
}

// Each branch opens with a rare character, which is the quickest to search for.
const ID = /(\^(?<![^\s\])]\^)[\w-]+)[ \t]*$|=(?<=\b(?:id|name)=)["']?([^"'\s>]+)|\{:? ?#([\w:.-]+)/gm;

const NONE: Anchors = { headings: [], ids: [] };

export const anchors: SummaryField<Anchors> = summaryField(
  "anchors",
  (note): Anchors => ({
    headings: outline(note)
      .blocks.filter(({ kind }) => kind === "heading")
      .map((block) => headingText(note, block)),
    ids: matchesOf(note.text, ID).map((match) => match[1] ?? match[2] ?? match[3] ?? ""),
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
    // Foam leaves inline code out of a heading's name.
    rendered.replace(/`[^`]*`/g, ""),
    rendered.replace(/^[\d. ]+/, ""),
  ];
  return [...new Set([...new Set(spellings)].map(anchorKey))];
}

function anchorKey(text: string): string {
  return looseKey(text.normalize("NFD").replace(/[\u0300-\u036f\ufe0f]/g, ""));
}

/** Every key that names a place, including GitHub's `-1` for a heading that comes again. */
function anchorKeys({ headings, ids }: Anchors): Set<string> {
  const keys = new Set(ids.map((id) => (id.startsWith("^") ? id.toLowerCase() : anchorKey(id))));
  const seen = new Map<string, number>();
  for (const key of headings.flatMap(keysOf)) {
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    keys.add(earlier === 0 ? key : `${key}${earlier}`);
  }
  return keys;
}

const MAX_COMPARED = 500;
const MAX_KEY_LENGTH = 200;
/** The share of a key's characters in which a suggested heading may differ. */
const MAX_GAP = 0.4;

function names(part: string, keys: ReadonlySet<string>): boolean {
  const has = (name: string): boolean =>
    keys.has(name.startsWith("^") ? name.toLowerCase() : anchorKey(name.replace(/^user-content-/, "")));
  // After a comma, Dendron counts the lines to skip.
  return has(part.trim()) || has(part.replace(/,\d{1,4}$/, "")) || part.split("#").every((name) => has(name.trim()));
}

/** A test of whether a link's part names one of these places. */
export function placesIn(all: Anchors): (part: string) => boolean {
  const [written, keys] = [new Set(all.headings), once(() => anchorKeys(all))];
  return (part) => (!part.startsWith("^") && written.has(part)) || names(part, keys());
}

/** A search for the heading that a part may mean. */
export function closestAmong(headings: readonly string[]): (part: string) => string | undefined {
  const keyed = once(() =>
    headings.slice(0, MAX_COMPARED).map((heading) => ({ heading, other: anchorKey(heading).slice(0, MAX_KEY_LENGTH) })),
  );
  return (part) => {
    const key = anchorKey(part).slice(0, MAX_KEY_LENGTH);
    const gap = (other: string): number => {
      const contained = Math.min(other.length, key.length) >= 5 && (other.includes(key) || key.includes(other));
      return Math.min(contained ? MAX_GAP : 1, distance(key, other) / Math.max(key.length, other.length, 1));
    };
    const scored = keyed().map(({ heading, other }) => ({ heading, gap: gap(other) }));
    return scored.filter(({ gap }) => gap <= MAX_GAP).sort((a, b) => a.gap - b.gap)[0]?.heading;
  };
}

/** The heading that a change put in the place of the one that `part` named: a new one like it, or the only one where it stood. */
export function successor(part: string, before: Anchors, after: Anchors): string | undefined {
  const [old, now] = [new Set(before.headings), new Set(after.headings)];
  const similar = closestAmong(after.headings.filter((heading) => !old.has(heading)))(part);
  const index = before.headings.findIndex((heading) => placesIn({ headings: [heading], ids: [] })(part));
  if (similar !== undefined || index < 0) return similar;
  const [previous, next] = [before.headings[index - 1], before.headings[index + 1]];
  if (previous !== undefined && !now.has(previous)) return undefined;
  const place = previous === undefined ? 0 : after.headings.indexOf(previous) + 1;
  const heading = after.headings[place];
  return heading !== undefined && !old.has(heading) && after.headings[place + 1] === next ? heading : undefined;
}
