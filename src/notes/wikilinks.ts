import type { Span } from "../base/span.ts";
import { type Fact, memo } from "./note.ts";

export interface Wikilink {
  readonly at: Span;
  /** The note or file that it names; "" for a link within the note. */
  readonly target: string;
  /** What follows the `#`. */
  readonly part: string | undefined;
  /** What follows the `|`. */
  readonly label: string | undefined;
  readonly embed: boolean;
}

// Single brackets may stand in pairs inside, as in [[Plan [v2]]].
const WIKILINK = /\[\[[^[\]\n]+(?:\[[^[\]\n]*\][^[\]\n]*){0,8}\]\]/y;

function isEscaped(text: string, offset: number): boolean {
  let before = offset;
  while (text[before - 1] === "\\") before--;
  return (offset - before) % 2 === 1;
}

/** Everything written like a wikilink, in code or not. Finding these takes no parse. */
export const wikilinkCandidates: Fact<readonly Wikilink[]> = memo(({ text }) => {
  const links: Wikilink[] = [];
  for (let start = text.indexOf("[["); start >= 0; start = text.indexOf("[[", start + 1)) {
    WIKILINK.lastIndex = start;
    if (!WIKILINK.test(text)) continue;
    const end = WIKILINK.lastIndex;
    if (isEscaped(text, start) || isEscaped(text, end - 2)) continue;
    const inner = text.slice(start + 2, end - 2);
    const bar = inner.indexOf("|");
    const written = bar < 0 ? inner : inner.slice(0, bar);
    // In a table the bar is escaped.
    const destination = written.endsWith("\\") ? written.slice(0, -1) : written;
    const hash = destination.indexOf("#");
    const target = hash < 0 ? destination : destination.slice(0, hash);
    const part = hash < 0 ? undefined : destination.slice(hash + 1);
    const label = bar < 0 ? undefined : inner.slice(bar + 1);
    const embed = text[start - 1] === "!";
    links.push({ at: { start: embed ? start - 1 : start, end }, target: target.trim(), part, label, embed });
  }
  return links;
});
