import type { PackageName } from "./installed.ts";
import { loadInstalled, missingPackages } from "./installed.ts";

const DRIVER = "better-sqlite3";

export interface Database {
  prepare(sql: string): {
    readonly reader: boolean;
    all(...values: unknown[]): unknown[];
    run(...values: unknown[]): void;
  };
  pragma(setting: string): void;
  close(): void;
}

/** The drill's files are thrown away, so nothing waits for the disk. */
export function openDatabase(file: string): Database {
  const database = new (loadInstalled<new (file: string) => Database>(DRIVER))(file);
  database.pragma("synchronous = OFF");
  return database;
}

/** Runs one statement on a connection of its own, and returns its rows. */
export function sql<Row>(file: string, text: string, ...values: unknown[]): Row[] {
  const database = openDatabase(file);
  try {
    const statement = database.prepare(text);
    if (statement.reader) return statement.all(...values) as Row[];
    statement.run(...values);
    return [];
  } finally {
    database.close();
  }
}

/** As `missingPackages`, for packages that keep their data in SQLite. */
export async function missingPackagesOrDriver(names: readonly PackageName[]): Promise<string | undefined> {
  const why = missingPackages([...names, DRIVER]);
  try {
    if (why === undefined) openDatabase(":memory:").close();
    return why;
  } catch {
    return `its driver is not built for this Node: run npm rebuild ${DRIVER}`;
  }
}
