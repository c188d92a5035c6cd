import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { causeOf, errorCode, RotbenchError } from "../../base/errors.ts";
import { load } from "../../base/lazy.ts";
import type { Tables } from "./record.ts";

const HEADER = "SQLite format 3\0";
const DRIVER = "node-sqlite3-wasm";
const MAX_ATTEMPTS = 5;
/** What an open or interrupted database keeps beside it. The newest rows may be only there. */
const FILE_SUFFIXES = ["", "-wal", "-journal"];
/** Tables of SQLite's own, and those that hold a schema's version. */
const INTERNAL_TABLE = /^(?:sqlite_.*|(?:store_|vector_|memory_)?migrations)$/;

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function isDatabase(real: string): boolean {
  const head = Buffer.alloc(HEADER.length);
  const descriptor = fs.openSync(real, "r");
  try {
    fs.readSync(descriptor, head);
  } finally {
    fs.closeSync(descriptor);
  }
  return head.toString("latin1") === HEADER;
}

function driver(file: string): typeof import("node-sqlite3-wasm") {
  try {
    return load(DRIVER);
  } catch {
    throw new RotbenchError(`${file} is a SQLite database, and its optional driver is missing: npm install ${DRIVER}`);
  }
}

/** Even a read-only connection writes beside a database, so only a copy is ever opened. */
function copy(real: string, to: string): void {
  const state = (): string =>
    FILE_SUFFIXES.map((ending) => fs.statSync(real + ending, { throwIfNoEntry: false }))
      .map((stats) => `${stats?.size} ${stats?.mtimeMs}`)
      .join();
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const before = state();
    for (const ending of FILE_SUFFIXES) {
      fs.rmSync(to + ending, { force: true });
      try {
        if (!fs.lstatSync(real + ending).isFile()) continue;
        fs.copyFileSync(real + ending, to + ending);
        fs.chmodSync(to + ending, 0o600);
      } catch (error) {
        if (errorCode(error) !== "ENOENT") throw error;
      }
    }
    if (state() === before) return;
  }
  throw new Error("it kept changing while it was read");
}

/** `file` is as the user named it, and `real` its real path. */
export function withTables<T>(file: string, real: string, use: (tables: Tables) => T): T {
  const { Database } = driver(file);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-"));
  let database: InstanceType<typeof Database> | undefined;
  try {
    copy(real, path.join(scratch, "store"));
    const open = new Database(path.join(scratch, "store"), { fileMustExist: true });
    database = open;
    // The driver has no shared memory, and reads a write-ahead log only with the database to itself.
    open.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA query_only = ON; PRAGMA trusted_schema = OFF");
    const names = open
      .all("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0")
      .map(({ name }) => String(name));
    const columns = (table: string): string[] =>
      names.includes(table)
        ? open.all("SELECT name FROM pragma_table_info(?)", table).map(({ name }) => String(name))
        : [];
    const unread = new Set(names.filter((name) => !INTERNAL_TABLE.test(name)));
    return use({
      columns,
      // The list of columns leaves out generated ones, which are expressions too.
      rows(table, order = "rowid") {
        unread.delete(table);
        return open.all(`SELECT ${columns(table).map(quoted)} FROM ${table} ORDER BY ${order}`);
      },
      unread: () => [...unread].filter((table) => open.get(`SELECT 1 FROM ${quoted(table)} LIMIT 1`)),
    });
  } catch (error) {
    throw error instanceof RotbenchError ? error : new RotbenchError(`cannot read ${file}: ${causeOf(error)}`);
  } finally {
    database?.close();
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
