import type { Heading, ListItem, Nodes, Parent } from "mdast";
import { blankOut, type Span } from "../../base/span.ts";
import { type Fact, memo, type Note } from "../note.ts";
import { inertSpans, nonProse } from "./code.ts";
import { descend, plainText, spanOf, tree } from "./parse.ts";

/** Stands for code in `Item.prose`. */
const CODE_FILLER = "\ufffc";

/** A list item's own words, without those of the lists nested in it. */
export interface Item {
  readonly at: Span;
  /** The source of `at`, with comments and the quote marks of wrapped lines blanked out. */
  readonly text: string;
  /** `text` with its code overwritten too. Offsets in both are from `at.start`. */
  readonly prose: string;
  readonly parent: Item | undefined;
  readonly hasSublist: boolean;
  readonly inChangelog: boolean;
}

const TASK_BOX = /^\[[^\]\n]\](?:\s+|$)/;
const CHANGELOG = /^\s*change\s*log\s*$/i;
const EMOJI = /:[a-z0-9_+-]{1,40}:|\d\ufe0f?\u20e3|\{#[\w-]+\}|[\p{Extended_Pictographic}\p{S}\p{P}\p{M}\p{Cf}]/gu;

function isChangelogHeading(heading: Heading): boolean {
  return CHANGELOG.test(plainText(heading).replace(EMOJI, ""));
}

/** The stretches that changelog headings govern. One inside a quote or a list reaches no further than that. */
function changelogSections({ children }: Parent): Set<Nodes> {
  const governed = new Set<Nodes>();
  let depth: number | undefined;
  for (const child of children) {
    if (child.type === "heading" && child.depth <= (depth ?? 6))
      depth = isChangelogHeading(child) ? child.depth : undefined;
    else if (depth !== undefined) governed.add(child);
  }
  return governed;
}

function ownBlocks(item: ListItem): { own: Span[]; hasSublist: boolean } {
  const own: Span[] = [];
  let hasSublist = false;
  descend(item, true, (node) => {
    if (node === item || node.type === "blockquote") return true;
    if (node.type === "list") hasSublist = true;
    else if (node.type !== "code" && node.type !== "thematicBreak") own.push(spanOf(node));
    return undefined;
  });
  return { own, hasSublist };
}

function ownText(note: Note, own: readonly Span[]): Pick<Item, "at" | "text" | "prose"> | undefined {
  const join = (holes: readonly Span[], filler: string): string =>
    own
      .map(
        (block, i) =>
          " ".repeat(block.start - (own[i - 1]?.end ?? block.start)) + blankOut(note.text, block, holes, filler),
      )
      .join("");
  const unquote = (text: string): string => text.replace(/\n[ \t>]+/g, (lead) => "\n".padEnd(lead.length));
  const whole = unquote(join(nonProse(note).comments, " "));
  const text = whole.trimStart().replace(TASK_BOX, "").trimEnd();
  if (text === "") return undefined;
  const skipped = whole.trimEnd().length - text.length;
  const start = (own[0]?.start ?? 0) + skipped;
  const prose = unquote(join(inertSpans(note), CODE_FILLER)).slice(skipped, skipped + text.length);
  return { at: { start, end: start + text.length }, text, prose };
}

/** Every list item that says something, in document order. */
export const listItems: Fact<readonly Item[]> = memo((note) => {
  const items: Item[] = [];
  const outermost = { parent: undefined as Item | undefined, inChangelog: false, governed: new Set<Nodes>() };
  descend(tree(note), outermost, (node, above) => {
    if (!("children" in node) || node.type === "paragraph" || node.type === "table") return undefined;
    const inChangelog = above.inChangelog || above.governed.has(node);
    let { parent } = above;
    if (node.type === "listItem") {
      const { own, hasSublist } = ownBlocks(node);
      const words = ownText(note, own);
      if (words) {
        parent = { ...words, parent, hasSublist, inChangelog };
        items.push(parent);
      }
    }
    return { parent, inChangelog, governed: changelogSections(node) };
  });
  return items;
});
