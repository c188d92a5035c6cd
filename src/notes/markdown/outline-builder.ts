import type { Span } from "../../base/span.ts";

/** A leaf of a note's body. Its span is source text: a heading has its `#`, and code has its fences. */
export interface Block extends Span {
  /** A `row` is one row of a table. */
  readonly kind: "heading" | "paragraph" | "code" | "html" | "row";
  /** A heading's level; 0 for other blocks. */
  readonly level: number;
  /** The first word after a code fence, in lower case; else "". */
  readonly lang: string;
  readonly quoted: boolean;
  /** Whether it is the first block of a list item. Its span starts after the list's marker, and before any task box. */
  readonly opensItem: boolean;
  /** The first block of the list item around it; for one that opens an item, of the item around that. */
  readonly parent: Block | undefined;
  /** The heading that it stands under; for a heading, the nearest one of a higher level. */
  readonly heading: Block | undefined;
  /** For a row, the first row of its table. */
  readonly header: Block | undefined;
}

/** A link, image or definition in Markdown's own syntax. Bare URLs are not listed. */
export interface MarkdownLink extends Span {
  readonly kind: "link" | "image" | "definition";
  readonly url: string;
}

/** The shape of a note's body, flat and in document order. The facts of `audit` are derived from this, not the tree. */
export interface Outline {
  readonly blocks: readonly Block[];
  /** Inline code, with its backticks. */
  readonly codeSpans: readonly Span[];
  readonly links: readonly MarkdownLink[];
}

/** What lies around a block. */
export interface Context {
  readonly quoted: boolean;
  /** The innermost list item. `first` is set once its first block is seen. */
  readonly item: { first: Block | undefined; readonly outer: Context["item"] } | undefined;
  readonly table: { header: Block | undefined } | undefined;
}

export const TOP: Context = { quoted: false, item: undefined, table: undefined };

export function within(container: "quote" | "item" | "table", { quoted, item, table }: Context): Context {
  return {
    quoted: quoted || container === "quote",
    item: container === "item" ? { first: undefined, outer: item } : item,
    table: container === "table" ? { header: undefined } : table,
  };
}

/** Takes the blocks of a note in order, and ties each to those around it. */
export class OutlineBuilder implements Outline {
  readonly blocks: Block[] = [];
  readonly codeSpans: Span[] = [];
  readonly links: MarkdownLink[] = [];
  #heading: Block | undefined;

  add(kind: Block["kind"], start: number, end: number, { quoted, item, table }: Context, level = 0, lang = ""): void {
    let heading = this.#heading;
    while (level > 0 && heading && heading.level >= level) heading = heading.heading;
    let around = item;
    while (around && !around.first) around = around.outer;
    const opensItem = item !== undefined && item.first === undefined;
    const block = {
      kind,
      start,
      end,
      level,
      lang,
      quoted,
      opensItem,
      parent: around?.first,
      heading,
      header: table?.header,
    };
    this.blocks.push(block);
    if (item) item.first ??= block;
    if (table) table.header ??= block;
    if (level > 0) this.#heading = block;
  }
}
