// Tells a store's format from its content, and reads it.
import fs from "node:fs";
import { errorCode, ioError, RotbenchError } from "../errors.ts";
import { isMarkdown } from "../text/paths.ts";
import { number, quote } from "../text/words.ts";
import { isRecord } from "../vault/data-file.ts";
import { decode } from "../vault/decode.ts";
import { LIMITS } from "../vault/limits.ts";
import { realPath } from "../vault/real-path.ts";
import { csvItems } from "./csv.ts";
import { parseJson } from "./json.ts";
import { langgraphSaver } from "./readers/langgraph-saver.ts";
import { langgraphStore } from "./readers/langgraph-store.ts";
import { letta } from "./readers/letta.ts";
import { mcpMemory } from "./readers/mcp-memory.ts";
import { mem0 } from "./readers/mem0.ts";
import { namesText, rows } from "./readers/rows.ts";
import type { BadRecord, Found, Item, Reader, StoreRecord } from "./record.ts";
import { SQLITE_HEADER, withTables } from "./sqlite.ts";

const READERS: readonly Reader[] = [mem0, langgraphStore, langgraphSaver, letta, mcpMemory];
/** The keys under which an export holds its list. */
const LIST_KEYS = ["results", "memories", "items", "records", "data"];
const MOST_DATABASE_BYTES = 1 << 30;

export interface StoreFile {
  /** As the user named it. */
  readonly name: string;
  readonly real: string;
  readonly format: string;
  /** No two have one id. */
  readonly records: readonly StoreRecord[];
  readonly bad: readonly BadRecord[];
}

type Reading = { readonly format: string; readonly found: readonly Found[] } | undefined;

function fromItems(items: readonly (Item | BadRecord)[], column: string | undefined): Reading {
  const values = items.flatMap((item) => ("value" in item ? [item.value] : []));
  // The format is that of most of them, so that one bad record does not decide it.
  const own = READERS.find(
    (reader) => values.filter((value) => reader.items?.fits(value)).length * 2 >= Math.max(1, values.length),
  );
  const reader = (column === undefined && own) || rows;
  const hasText = values.some((value) => Object.keys(value).some((key) => namesText(key, column)));
  if (reader === rows && items.length > 0 && !hasText) return undefined;
  return {
    format: reader.name,
    found: items.flatMap((item) => ("why" in item ? item : (reader.items?.read(item, column) ?? []))),
  };
}

function itemOf(value: unknown, line: number | undefined, what: string): Item | BadRecord {
  return isRecord(value) ? { value, line } : { line, why: `${what} is not an object` };
}

function fromLines(text: string, column: string | undefined): Reading {
  const items = text.split("\n").flatMap((written, i) => {
    if (written.trim() === "") return [];
    const parsed = parseJson(written.replace(/^\ufeff/, ""), i + 1);
    return "why" in parsed ? parsed : itemOf(parsed.value, i + 1, "it");
  });
  return fromItems(items, column);
}

function fromJson(text: string, file: string, column: string | undefined): Reading {
  const parsed = parseJson(text);
  if ("why" in parsed) {
    // One broken document may have whole objects on some lines, but JSON Lines has them from the left margin.
    const asLines =
      /^\{.*\}[ \t]*$/m.test(text) && !/^\s*(?:\[|\{\s*"\w+"\s*:\s*\[\s*\n)/.test(text)
        ? fromLines(text, column)
        : undefined;
    if (asLines) return asLines;
    if (text.trimStart().startsWith('"') || /^\{.*\}[ \t]*\n\s*\{/.test(text)) return undefined;
    throw new RotbenchError(`${file}:${parsed.line}: ${parsed.why}`);
  }
  const { value, lineOf } = parsed;
  // Letta sometimes encodes its JSON twice.
  if (typeof value === "string")
    return /^\s*[[{]/.test(value) ? fromJson(value.replaceAll("\n", " "), file, column) : undefined;
  for (const reader of isRecord(value) ? READERS : []) {
    const found = reader.document?.(value as Item["value"], lineOf);
    if (found) return { format: reader.name, found };
  }
  const inner =
    isRecord(value) && !Object.keys(value).some((key) => namesText(key, column) && typeof value[key] === "string");
  const list = (inner && LIST_KEYS.map((key) => value[key]).find(Array.isArray)) || [value].flat();
  return fromItems(
    list.map((item, i) => itemOf(item, lineOf(item) ?? lineOf(list), `item ${i + 1}`)),
    column,
  );
}

function fromText(text: string, file: string, column: string | undefined): Reading {
  if (text.trim() === "") return { format: rows.name, found: [] };
  const json = /^\s*(?:[[{]|"\s*[[{])/.test(text) ? fromJson(text, file, column) : undefined;
  if (json || /^\s*[[{]/.test(text)) return json;
  const items = csvItems(text, (name) => namesText(name, column));
  const found = items?.flatMap((item) => ("why" in item ? item : (rows.items?.read(item, column) ?? [])));
  return found ? { format: rows.name, found } : fromLines(text, column);
}

function fromDatabase(file: string, real: string): Reading {
  return withTables(file, real, (tables) =>
    READERS.reduce<Reading>((reading, reader) => {
      const found = reader.tables?.(tables);
      return found ? { format: reading?.format ?? reader.name, found: [...(reading?.found ?? []), ...found] } : reading;
    }, undefined),
  );
}

function readContent(file: string, column: string | undefined): { real: string; reading: Reading } {
  try {
    const real = realPath(file);
    const stats = fs.statSync(real);
    if (isMarkdown(file))
      throw new RotbenchError(`${file} is a file, not a folder; name the folder that holds the notes`);
    if (!stats.isFile()) throw new RotbenchError(`${file} is not a regular file`);
    const head = Buffer.alloc(SQLITE_HEADER.length);
    const descriptor = fs.openSync(real, "r");
    fs.readSync(descriptor, head);
    fs.closeSync(descriptor);
    const isDatabase = head.toString("latin1") === SQLITE_HEADER;
    const most = isDatabase ? MOST_DATABASE_BYTES : LIMITS.dataFileBytes;
    if (stats.size > most) throw new RotbenchError(`${file} is past the limit of ${number(most)} bytes`);
    return {
      real,
      reading: isDatabase ? fromDatabase(file, real) : fromText(decode(fs.readFileSync(real)), file, column),
    };
  } catch (error) {
    if (errorCode(error) === "ENOENT") throw new RotbenchError(`${file}: no such file`);
    throw errorCode(error) === undefined ? error : ioError("read", file, error);
  }
}

/** `column` names the text, in rows where it has none of the usual names. */
export function readStore(file: string, column: string | undefined): StoreFile {
  const { real, reading } = readContent(file, column);
  if (!reading)
    throw new RotbenchError(
      `${file} is a file, not a folder, and no store that is known: it is not from Mem0, LangGraph, Letta or the MCP memory server, and has no ${column === undefined ? "text column (--column names one)" : `column "${column}"`}`,
    );
  const records = new Map<string, StoreRecord>();
  const bad: BadRecord[] = [];
  for (const found of reading.found) {
    if ("why" in found) bad.push(found);
    else {
      // A second record with one id is still read by the application, so it is kept and checked.
      let { id } = found;
      for (let copy = 2; records.has(id); copy = Math.max(copy + 1, records.size)) id = `${found.id}#${copy}`;
      records.set(id, { ...found, id });
    }
  }
  return { name: file, real, format: reading.format, records: [...records.values()], bad };
}

export function badRecordText({ name }: StoreFile, { id, line, why }: BadRecord): string {
  const where = `${name}${line === undefined ? "" : `:${line}`}`;
  return `${where}: ${id === undefined ? `a record${line === undefined ? "" : ` on line ${line}`}` : `the record ${quote(id)}`} cannot be read: ${why}`;
}
