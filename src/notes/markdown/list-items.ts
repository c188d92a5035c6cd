import type { Heading, ListItem, Nodes, Parent } from "mdast";
import { blankOut, type Span } from "../../base/span.ts";
import { type Fact, memo, type Note } from "../note.ts";
import { inertSpans, nonProse } from "./code.ts";
import type { Block } from "./outline-builder.ts";
import { scannedOutline } from "./outline-scan.ts";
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

function wording(note: Note, own: readonly Span[]): Pick<Item, "at" | "text" | "prose"> | undefined {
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

export function parsedItems(note: Note): Item[] {
  const items: Item[] = [];
  const outermost = { parent: undefined as Item | undefined, inChangelog: false, governed: new Set<Nodes>() };
  descend(tree(note), outermost, (node, above) => {
    if (!("children" in node) || node.type === "paragraph" || node.type === "table") return undefined;
    const inChangelog = above.inChangelog || above.governed.has(node);
    let { parent } = above;
    if (node.type === "listItem") {
      const { own, hasSublist } = ownBlocks(node);
      const words = wording(note, own);
      if (words) {
        parent = { ...words, parent, hasSublist, inChangelog };
        items.push(parent);
      }
    }
    return { parent, inChangelog, governed: changelogSections(node) };
  });
  return items;
}

const ONE_MARKER = /(?<=(?:^|\n) {0,99}(?:[-*+]|\d{1,9}[.)]) {1,4})(?!\[.\]\s+\[)/y;
const COULD_SPELL_CHANGELOG = /^[^c]*c[^h]*h[^a]*a[^n]*n[^g]*g[^e]*e[^l]*l[^o]*o[^g]*g|&/i;

/** Undefined unless each item is one paragraph, and a heading that could be the changelog's has no markup. */
export function scannedItems(note: Note): Item[] | undefined {
  const blocks = scannedOutline(note)?.blocks;
  if (!blocks) return undefined;
  const items = new Map<Block | undefined, Item>();
  let changelogLevel: number | undefined;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i] as Block;
    if (block.opensItem) {
      ONE_MARKER.lastIndex = block.start;
      const words = block.kind === "paragraph" && ONE_MARKER.test(note.text) && wording(note, [block]);
      if (!words || block.quoted) return undefined;
      const { at, text, prose } = words;
      const [parent, hasSublist] = [items.get(block.parent), blocks[i + 1]?.parent === block];
      items.set(block, { at, text, prose, parent, hasSublist, inChangelog: changelogLevel !== undefined });
    } else if (block.parent) return undefined;
    else if (block.kind === "heading" && !block.quoted && block.level <= (changelogLevel ?? 6)) {
      const title = note.text.slice(block.start + block.level, block.end);
      const isChangelog = CHANGELOG.test(title);
      if (!isChangelog && COULD_SPELL_CHANGELOG.test(title)) return undefined;
      changelogLevel = isChangelog ? block.level : undefined;
    }
  }
  return [...items.values()];
}

/** Every list item that says something, in document order. */
export const listItems: Fact<readonly Item[]> = memo((note) => scannedItems(note) ?? parsedItems(note));
