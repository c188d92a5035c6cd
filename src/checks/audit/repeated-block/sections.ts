import { addTo, groupBy } from "../../../base/group.ts";
import { hashText } from "../../../base/hash.ts";
import type { Span } from "../../../base/span.ts";
import { type Block, outline } from "../../../notes/markdown/outline.ts";
import { blockLines, TASK } from "../../../notes/markdown/prose-lines.ts";
import type { Note } from "../../../notes/note.ts";

/** The text that a section must hold, over all its copies but the first. */
const MIN_CHARACTERS = 200;

/**
 * The first section that a record holds more than once, word for word and under the same headings. Entries that
 * differ in so much as their time are separate events. Each place is the first line of a copy.
 */
export function sectionsSavedAgain(note: Note): Span[][] {
  const { blocks } = outline(note);
  const source = ({ start, end }: Span): string => note.text.slice(start, end);
  const titleOf = (heading: Block): string => source(heading).slice(0, 200);
  const titles = blocks.filter(({ kind }) => kind === "heading").map(titleOf);
  if (new Set(titles).size === titles.length) return [];
  const copies = new Map<string, Span[]>();
  for (const [heading, body] of groupBy(blocks.keys(), (i) => blocks[i]?.heading)) {
    const own = body.filter((i) => blocks[i]?.kind !== "heading");
    const prose = own.filter((i) => blocks[i]?.kind === "paragraph" && !TASK.test(source(blocks[i] as Block)));
    if (!heading || prose[0] === undefined) continue;
    let above = 0;
    for (let outer: Block | undefined = heading; outer; outer = outer.heading) above = hashText(titleOf(outer), above);
    const first = blockLines(note)[prose[0]]?.[0];
    if (first) addTo(copies, [above, ...own.map((i) => source(blocks[i] as Block))].join("\n"), first);
  }
  const found = [...copies].find(([text, places]) => text.length * (places.length - 1) >= MIN_CHARACTERS);
  return found ? [found[1].map(({ start, end }) => ({ start, end }))] : [];
}
