// Tells JSON, JSON Lines and CSV apart, and finds the reader for what they hold.

import { RotbenchError } from "../../base/errors.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { csvItems } from "./csv.ts";
import { type Json, parseJson } from "./json.ts";
import { langgraphSaver } from "./readers/langgraph-saver.ts";
import { langgraphStore } from "./readers/langgraph-store.ts";
import { letta } from "./readers/letta.ts";
import { mcpMemory } from "./readers/mcp-memory.ts";
import { mem0 } from "./readers/mem0.ts";
import { hasText, rows, textColumn } from "./readers/rows.ts";
import type { Reader } from "./record.ts";
import { type BadRecord, type Fields, type Item, type ParsedStore, type Part, partsOf } from "./record.ts";

/** What none of these claims is read as plain rows. */
export const READERS: readonly Reader[] = [mem0, langgraphStore, langgraphSaver, letta, mcpMemory];

/** The keys under which an export holds its list. */
const LIST_KEYS = ["results", "memories", "items", "records", "data"];
const OPENS_JSON = /^\s*(?:"\s*)?[[{]/;

type Items = readonly (Item | BadRecord)[];

function readAll(reader: Reader, items: Items, column: string | undefined): ParsedStore {
  return {
    format: reader.name,
    found: items.flatMap((item) => ("why" in item ? item : (reader.items?.read(item, column) ?? []))),
  };
}

function withParts(parsedStore: ParsedStore | undefined, parts: readonly Part[]): ParsedStore | undefined {
  return parsedStore && { ...parsedStore, found: [...parsedStore.found, ...parts] };
}

/** The format is that of most of the values that have one, so that bad records do not decide it. */
function readerOf(values: readonly Fields[], column: string | undefined): Reader | undefined {
  const fitting = (value: Fields): Reader | undefined =>
    (column === undefined ? READERS.find(({ items }) => items?.fits(value)) : undefined) ??
    (hasText(value, column) ? rows : undefined);
  const votes = values.map(fitting);
  const [most] = [...READERS, rows]
    .map((reader) => ({ reader, count: votes.filter((vote) => vote === reader).length }))
    .sort((a, b) => b.count - a.count);
  return most?.count ? most.reader : undefined;
}

function fromItems(items: Items, column: string | undefined): ParsedStore | undefined {
  const values = items.flatMap((item) => ("value" in item ? [item.value] : []));
  const reader = items.length === 0 ? rows : readerOf(values, column);
  return reader && readAll(reader, items, column);
}

function itemOf(value: unknown, line: number | undefined, what: string): Item | BadRecord {
  return isRecord(value) ? { value, line } : { line, why: `${what} is not an object` };
}

/** The list of records within an export: under a usual key, or else the only list that holds any. */
function listWithin(value: Fields, column: string | undefined): unknown[] | undefined {
  const holdsRecords = (list: unknown[]): boolean => readerOf(list.filter(isRecord), column) !== undefined;
  const usual = LIST_KEYS.map((key) => value[key]).filter((list) => Array.isArray(list));
  const isRecordItself = readerOf([value], column) !== undefined;
  // Beside its list, a server's answer may have a `message`.
  if (isRecordItself) return "id" in value || "key" in value ? undefined : usual.find(holdsRecords);
  const [only, other] = Object.values(value).filter((list) => Array.isArray(list) && holdsRecords(list));
  return usual.find(holdsRecords) ?? (other ? undefined : (only as unknown[] | undefined)) ?? usual[0];
}

function fromDocument({ value, lineOf }: Json, text: string, column: string | undefined): ParsedStore | undefined {
  const fromList = (list: readonly unknown[]): ParsedStore | undefined =>
    fromItems(
      list.map((item, i) => itemOf(item, lineOf(list, i), `item ${i + 1}`)),
      column,
    );
  if (!isRecord(value)) return Array.isArray(value) ? fromList(value) : undefined;
  for (const reader of READERS) {
    const found = reader.document?.(value, lineOf);
    if (found) return { format: reader.name, found };
  }
  const list = listWithin(value, column);
  if (list) {
    const others = Object.fromEntries(Object.entries(value).filter(([, inner]) => inner !== list));
    return withParts(fromList(list), partsOf(others, lineOf));
  }
  // A package.json has a `description` too. A lone record is a line of JSON Lines, or has a reader of its own.
  if (!text.trim().includes("\n")) return fromLines(text, column);
  const parsedStore = fromItems([{ value, line: 1 }], column);
  return parsedStore?.format === rows.name ? undefined : parsedStore;
}

/** A broken document may have whole objects on its lines too, but there commas part them. */
function isJsonLines(text: string): boolean {
  const lines = text.split("\n").map((line) => line.trim());
  const whole = lines.filter((line) => line.startsWith("{") && line.endsWith("}"));
  return whole.length > lines.filter((line) => line.endsWith(",")).length;
}

function fromLines(text: string, column: string | undefined): ParsedStore | undefined {
  const items = text.split("\n").flatMap((written, i) => {
    // This also takes off the byte order mark of a file that was appended.
    const line = written.trim();
    if (line === "") return [];
    const parsed = parseJson(line, i + 1);
    return "why" in parsed ? parsed : itemOf(parsed.value, i + 1, "it");
  });
  return fromItems(items, column);
}

function fromCsv(text: string, column: string | undefined): ParsedStore | undefined {
  const table = csvItems(text, (names) => textColumn(names, column));
  return (
    table &&
    withParts(
      readAll(rows, table.items, table.column),
      partsOf({ title: table.title }, () => 1),
    )
  );
}

/** Undefined if the text is no store. `file` is how an error names it. */
export function fromText(text: string, file: string, column: string | undefined): ParsedStore | undefined {
  if (text.trim() === "") return { format: rows.name, found: [] };
  if (!OPENS_JSON.test(text)) return fromCsv(text, column) ?? fromLines(text, column);
  const parsed = parseJson(text);
  if ("why" in parsed) {
    const parsedStore = isJsonLines(text) ? fromLines(text, column) : fromCsv(text, column);
    if (parsedStore) return parsedStore;
    throw new RotbenchError(`${file}:${parsed.line}: ${parsed.why}`);
  }
  // Letta sometimes encodes its JSON twice. All of it then lies on one line of the file.
  return typeof parsed.value === "string"
    ? fromText(parsed.value.replace(/[\r\n]/g, " "), file, column)
    : fromDocument(parsed, text, column);
}
