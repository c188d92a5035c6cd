// Tells a store's format from its content, and reads it.

import fs from "node:fs";
import { errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { decode, isDecodable, UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { realPath } from "../../base/fs/real-path.ts";
import { LIMITS } from "../../base/limits.ts";
import { number } from "../../base/numbers.ts";
import { isMarkdown } from "../../base/paths.ts";
import { quote, quoteName } from "../../notes/masking/quote.ts";
import type { BadRecord, Found, ParsedStore, Part, StoreRecord } from "./record.ts";
import { isDatabase, withTables } from "./sqlite.ts";
import { fromText, READERS } from "./text.ts";

/** A record whose id an earlier one has. The application still reads it, so it is kept under another. */
export interface DuplicateId {
  readonly id: string;
  readonly keptAs: string;
  readonly line: number | undefined;
}

interface StoreContents {
  readonly records: readonly StoreRecord[];
  /** `label` stands for it in a report, whether or not it has an id. */
  readonly bad: readonly (BadRecord & { readonly label: string })[];
  readonly repeats: readonly DuplicateId[];
  readonly parts: readonly Part[];
}

/** Gives each record a name of its own: the second `a` is `a#2`, unless the store has one. */
function withUniqueIds(found: readonly (Found | Part)[]): StoreContents {
  const [read, unread] = [found.filter((one) => "text" in one), found.filter((one) => "why" in one)];
  const own = new Set(read.map(({ id }) => id));
  const copies = new Map<string, number>();
  function unique(id: string): string {
    let copy = (copies.get(id) ?? 0) + 1;
    while (copy > 1 && (own.has(`${id}#${copy}`) || copies.has(`${id}#${copy}`))) copy++;
    const name = copy === 1 ? id : `${id}#${copy}`;
    copies.set(name, 1).set(id, copy);
    return name;
  }

  const repeats: DuplicateId[] = [];
  const records = read.map((record) => {
    const { id, line, hasNoId } = record;
    const keptAs = unique(id);
    if (keptAs !== id && !hasNoId) repeats.push({ id, keptAs, line });
    return { ...record, id: keptAs };
  });
  const bad = unread.map((one) => ({
    ...one,
    label: unique(one.id ?? (one.line === undefined ? "row" : `line-${one.line}`)),
  }));
  const parts = found
    .filter((one) => "part" in one)
    .map((one) =>
      "texts" in one ? { ...one, texts: one.texts.map((text) => ({ ...text, id: unique(text.id) })) } : one,
    );
  return { records, bad, repeats, parts };
}

const MAX_DATABASE_BYTES = 1 << 30;

export interface StoreFile extends StoreContents {
  /** As the user named it. */
  readonly name: string;
  readonly real: string;
  readonly format: string;
}

function fromDatabase(file: string, real: string): ParsedStore {
  return withTables(file, real, (tables) => {
    const parsedStores = READERS.flatMap((reader) => {
      const found = reader.tables?.(tables);
      return found ? [{ format: reader.name, found }] : [];
    });
    if (!parsedStores[0])
      throw new RotbenchError(`${file} is a SQLite database, but has no table of Mem0 or LangGraph`);
    const others = tables.unread().map((part) => ({ part, unread: "this table is not read" }));
    // LangGraph's saver and its store may share a file.
    return { format: parsedStores[0].format, found: [...parsedStores.flatMap(({ found }) => found), ...others] };
  });
}

function textOf(file: string, real: string): string {
  const bytes = fs.readFileSync(real);
  if (!isDecodable(bytes)) throw ioError("read", file, UNDECODABLE_REASON);
  return decode(bytes);
}

function fromFile(file: string, real: string, column: string | undefined): ParsedStore {
  const stats = fs.statSync(real);
  if (!stats.isFile())
    throw new RotbenchError(`${file} is ${stats.isDirectory() ? "a folder" : "no regular file"}, not a store's file`);
  if (isMarkdown(file))
    throw new RotbenchError(`${file} is a file, not a folder; name the folder that holds the notes`);
  const isSqlite = isDatabase(real);
  const most = isSqlite ? MAX_DATABASE_BYTES : LIMITS.dataFileBytes;
  if (stats.size > most) throw new RotbenchError(`${file} is past the limit of ${number(most)} bytes`);
  const parsedStore = isSqlite ? fromDatabase(file, real) : fromText(textOf(file, real), file, column);
  if (parsedStore) return parsedStore;
  const wanted = column === undefined ? "text column (--column names one)" : `column ${quote(column)}`;
  throw new RotbenchError(
    `${file} is a file, not a folder, and no store that is known: it is not from Mem0, LangGraph, Letta or the MCP memory server, and has no ${wanted}`,
  );
}

/** `column` names the text, in rows where it has none of the usual names. */
export function readStore(file: string, column: string | undefined): StoreFile {
  try {
    const real = realPath(file);
    const { format, found } = fromFile(file, real, column);
    return { name: file, real, format, ...withUniqueIds(found) };
  } catch (error) {
    if (errorCode(error) === "ENOENT") throw new RotbenchError(`${file}: no such file`);
    throw errorCode(error) === undefined ? error : ioError("read", file, error);
  }
}

const placeOf = (name: string, line: number | undefined): string => (line === undefined ? name : `${name}:${line}`);

export function badRecordText({ name }: StoreFile, { id, line, why }: BadRecord): string {
  const which = id === undefined ? "a record" : `the record ${quoteName(id)}`;
  return `${placeOf(name, line)}: ${which}${line === undefined ? "" : ` on line ${line}`} cannot be read: ${why}`;
}

export function repeatText({ name }: StoreFile, { id, keptAs, line }: DuplicateId): string {
  return `${placeOf(name, line)}: an earlier record has the id ${quoteName(id)}, so this one is kept as ${quoteName(keptAs)}`;
}
