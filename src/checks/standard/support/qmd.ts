// qmd is the search index that the standard's own tool uses, where it is installed.

import { createHash } from "node:crypto";
import { type DataFile, readJsonFile } from "../../../base/fs/data-file.ts";
import { pathBytes } from "../../../base/fs/file-names.ts";
import { findProgram, runProgram } from "../../../base/fs/programs.ts";
import { memoize } from "../../../base/lazy.ts";
import type { Vault } from "../../../vault/vault.ts";

export const INGEST_PATH = ".hsm/ingest.json";

const program = memoize(({ folder }: Vault) => findProgram("qmd", folder.root));

/** Why the checks on the index cannot run, if they cannot. */
export function withoutQmd(vault: Vault): string | undefined {
  return program(vault) ? undefined : "qmd is not installed";
}

/** The name of the collection for the vault whose real path is `root`. */
export function qmdCollection(root: string): string {
  return `fbt_${createHash("sha1").update(pathBytes(root)).digest("hex").slice(0, 10)}`;
}

/** What `qmd collection list` printed; undefined if it gave no answer. */
export function collectionList(vault: Vault): string | undefined {
  const qmd = program(vault);
  return qmd && runProgram(qmd, ["collection", "list"], { seconds: 15 })?.stdout;
}

export const ingestRecord: (vault: Vault) => DataFile<unknown> = memoize(({ folder }) =>
  readJsonFile(folder, INGEST_PATH),
);

export function contentHash({ folder, notes }: Vault): string {
  const hash = createHash("sha1");
  for (const { path } of notes) {
    hash.update(pathBytes(`${path}\0`));
    folder.stream(path, (chunk) => hash.update(chunk));
    hash.update("\0");
  }
  return hash.digest("hex");
}
