import { byCodePoint } from "../../base/compare.ts";
import { isRecord } from "../../base/fs/data-file.ts";

export type Fields = Readonly<Record<string, unknown>>;

/** One memory of a store that is not Markdown. */
export interface StoreRecord {
  readonly id: string;
  /** The store gave it no id, so `id` is made from its content. */
  readonly hasNoId?: boolean;
  readonly text: string;
  /** What the history keeps, where `text` leaves out what earlier records already hold. */
  readonly wholeText?: string;
  /** Whose it is, by frontmatter key, such as `user_id` or `namespace`. */
  readonly scope?: Fields;
  readonly created?: unknown;
  readonly updated?: unknown;
  readonly source?: unknown;
  /** All else that the store holds of it, so that nothing is lost and no edit goes unseen. */
  readonly rest?: Fields;
  /** It says what was so at one time, as an old checkpoint does. */
  readonly isPast?: boolean;
  /** The store does not say whose it is, though it may serve many users. */
  readonly hasNoOwner?: boolean;
  /** Where it starts in a text file. */
  readonly line?: number | undefined;
}

/** What should have been a record. */
export interface BadRecord {
  readonly why: string;
  readonly id?: string | undefined;
  readonly line?: number | undefined;
}

/** A value from a JSON, JSON Lines or CSV file. */
export interface Item {
  readonly value: Fields;
  readonly line: number | undefined;
}

export type Found = StoreRecord | BadRecord;

/** Something that a store holds beside its records, such as a system prompt. It has its text, or why it was not read. */
export type Part = { readonly part: string } & ({ readonly texts: readonly PartText[] } | { readonly unread: string });

export type PartText = Pick<StoreRecord, "id" | "text" | "line">;

export interface ParsedStore {
  readonly format: string;
  readonly found: readonly (Found | Part)[];
}

/** The line on which an item of a list starts. */
export type LineOf = (list: readonly unknown[], index: number) => number | undefined;

/** The tables of a SQLite file. */
export interface Tables {
  /** Empty if there is no such table. A view is no table, since reading one runs its SQL. */
  columns(table: string): readonly string[];
  /** In the order of their insertion, unless another is named. */
  rows(table: string, order?: string): Fields[];
  /** The tables that have rows, and that `rows` was not asked for. */
  unread(): string[];
}

/** One format. It is recognised by a list of items, by a whole JSON document, or by its tables. */
export interface Reader {
  readonly name: string;
  readonly items?: {
    fits(value: Fields): boolean;
    read(item: Item, column: string | undefined): Found;
  };
  /** Each gives undefined for what is not in this format. */
  document?(value: Fields, lineOf: LineOf): (Found | Part)[] | undefined;
  tables?(tables: Tables): (Found | Part)[] | undefined;
}

/** An id is text, or a number that stands for one. */
export function idOf(value: unknown): string | undefined {
  return (typeof value === "string" && value.trim() !== "") || typeof value === "number" ? String(value) : undefined;
}

export function without(fields: Fields, ...keys: readonly (string | undefined)[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}

const PROSE_KEYS = /^(?:text|content|memory|data|value|fact)$/;

/** Any JSON value as Markdown in which each string stands as it is, so that the checks read what a model would. */
export function proseOf(value: unknown, label = "", depth = 0): string {
  if (typeof value !== "object" || value === null || depth > 32) {
    const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
    return label === "" || PROSE_KEYS.test(label) ? text : `${label}: ${text}`;
  }
  // Keys are sorted, since a store may hand them back in any order.
  const parts = isRecord(value)
    ? Object.keys(value)
        .sort(byCodePoint)
        .map((key) => proseOf(value[key], key, depth + 1))
    : (value as unknown[]).map((inner) => proseOf(inner, label, depth + 1));
  return parts.filter((part) => part !== "").join("\n\n");
}

function holdsText(value: unknown): boolean {
  if (typeof value === "string") return value.trim() !== "";
  return typeof value === "object" && value !== null && Object.values(value).some(holdsText);
}

/** A part for each of the fields that holds any text. The items of a list are checked one by one. */
export function partsOf(fields: Fields, lineOf: LineOf, prefix = "", line?: number): Part[] {
  return Object.entries(fields).flatMap(([key, value]): Part[] => {
    const part = prefix + key;
    const items = Array.isArray(value)
      ? value.map((item, i) => ({ id: `${part}/${i + 1}`, item, line: lineOf(value, i) }))
      : [{ id: part, item: value, line }];
    const texts = items.flatMap(({ item, ...place }) =>
      holdsText(item) ? { ...place, text: proseOf(item, key) } : [],
    );
    return texts.length > 0 ? [{ part, texts }] : [];
  });
}
