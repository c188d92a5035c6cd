// Tells a store's format from its content, and reads it.

import fs from "node:fs";
import { errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { decode, isDecodable, UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { realPath } from "../../base/fs/real-path.ts";
import { LIMITS } from "../../base/limits.ts";
import { number } from "../../base/numbers.ts";
import { isMarkdown } from "../../base/paths.ts";
import { quote, quoteName } from "../../notes/masking/quote.ts";
import { type Identified, identified, type Repeat } from "./ids.ts";
import { READERS } from "./readers/all.ts";
import type { BadRecord, Reading } from "./record.ts";
import { isDatabase, withTables } from "./sqlite.ts";
import { fromText } from "./text.ts";

const MAX_DATABASE_BYTES = 1 << 30;

export interface StoreFile extends Identified {
  /** As the user named it. */
  readonly name: string;
  readonly real: string;
  readonly format: string;
}

function fromDatabase(file: string, real: string): Reading {
  return withTables(file, real, (tables) => {
    const readings = READERS.flatMap((reader) => {
      const found = reader.tables?.(tables);
      return found ? [{ format: reader.name, found }] : [];
    });
    if (!readings[0]) throw new RotbenchError(`${file} is a SQLite database, but has no table of Mem0 or LangGraph`);
    const others = tables.unread().map((part) => ({ part, unread: "this table is not read" }));
    // LangGraph's saver and its store may share a file.
    return { format: readings[0].format, found: [...readings.flatMap(({ found }) => found), ...others] };
  });
}

function textOf(file: string, real: string): string {
  const bytes = fs.readFileSync(real);
  if (!isDecodable(bytes)) throw ioError("read", file, UNDECODABLE_REASON);
  return decode(bytes);
}

function fromFile(file: string, real: string, column: string | undefined): Reading {
  const stats = fs.statSync(real);
  if (!stats.isFile())
    throw new RotbenchError(`${file} is ${stats.isDirectory() ? "a folder" : "no regular file"}, not a store's file`);
  if (isMarkdown(file))
    throw new RotbenchError(`${file} is a file, not a folder; name the folder that holds the notes`);
  const isSqlite = isDatabase(real);
  const most = isSqlite ? MAX_DATABASE_BYTES : LIMITS.dataFileBytes;
  if (stats.size > most) throw new RotbenchError(`${file} is past the limit of ${number(most)} bytes`);
  const reading = isSqlite ? fromDatabase(file, real) : fromText(textOf(file, real), file, column);
  if (reading) return reading;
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
    return { name: file, real, format, ...identified(found) };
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

export function repeatText({ name }: StoreFile, { id, keptAs, line }: Repeat): string {
  return `${placeOf(name, line)}: an earlier record has the id ${quoteName(id)}, so this one is kept as ${quoteName(keptAs)}`;
}
