// A line for each text: its version, and then its stored facts as JSON.

import { cacheStem, readLines, writeLines } from "./cache-file.ts";
import { FactStore } from "./fact-store.ts";
import { VERSION_LENGTH } from "./version.ts";

export interface FactFile {
  readonly store: FactStore;
  /** Keeps the facts of these versions, and drops the rest. */
  save(versions: ReadonlySet<string>): void;
}

export function openFacts(root: string): FactFile {
  const file = `${cacheStem(root)}.facts`;
  const earlier = new Map(readLines(file).map((line) => [line.toString("latin1", 0, VERSION_LENGTH), line]));
  const store = new FactStore(true, (version) => earlier.get(version)?.toString("utf8", VERSION_LENGTH));

  function save(versions: ReadonlySet<string>): void {
    const { added } = store;
    if (added.size === 0 && [...earlier.keys()].every((version) => versions.has(version))) return;
    const lineOf = (version: string): string | Buffer | undefined =>
      added.has(version) ? version + added.get(version) : earlier.get(version);
    writeLines(
      file,
      [...versions].map(lineOf).filter((line) => line !== undefined),
    );
  }

  return { store, save };
}
