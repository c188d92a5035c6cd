// The checks on qmd, the search index that the standard's own tool uses where it is installed.

import { createHash } from "node:crypto";
import { isRecord, readJsonFile } from "../../base/fs/data-file.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { findProgram, runProgram } from "../../base/fs/programs.ts";
import { memoize } from "../../base/lazy.ts";
import type { Obstacle } from "../../base/obstacle.ts";
import type { Vault } from "../../vault/vault.ts";
import { sample, standardCheck } from "../define.ts";
import { RETRIEVAL_LABEL } from "./retrieval.ts";

const INGEST_PATH = ".hsm/ingest.json";

const program = memoize(({ folder }: Vault) => findProgram("qmd", folder.root));

/** Why the checks on the index cannot run, if they cannot. */
function withoutQmd(vault: Vault): Obstacle | undefined {
  return program(vault) ? undefined : { reason: "qmd is not installed", cure: "install qmd, and put it on the PATH" };
}

/** The name of the collection for the vault whose real path is `root`. */
export function qmdCollection(root: string): string {
  return `fbt_${createHash("sha1").update(pathBytes(root)).digest("hex").slice(0, 10)}`;
}

/** What `qmd collection list` printed; undefined if it gave no answer. */
function collectionList(vault: Vault): string | undefined {
  const qmd = program(vault);
  return qmd && runProgram(qmd, ["collection", "list"], { seconds: 15 })?.stdout.toString();
}

const ingestRecord = memoize(({ folder }: Vault) => readJsonFile(folder, INGEST_PATH));

function contentHash({ folder, notes }: Vault): string {
  const hash = createHash("sha1");
  for (const { path } of notes) {
    hash.update(pathBytes(`${path}\0`));
    folder.stream(path, (chunk) => hash.update(chunk));
    hash.update("\0");
  }
  return hash.digest("hex");
}

export const notIndexed = standardCheck({
  id: "not_indexed",
  summary: "qmd is installed, but has no index of this vault.",
  why: "Recall then falls back on a plain scan, which finds only exact words.",
  help: "index the vault with the tool that writes it, or take qmd off the PATH",
  example: {
    qmd: true,
    rotten: { "backups.md": sample("name: backups") },
    mended: {},
  },
  notApplicable: withoutQmd,
  *checkVault(vault) {
    const [list, name] = [collectionList(vault), qmdCollection(vault.folder.root)];
    if (list === undefined) yield { note: RETRIEVAL_LABEL, detail: "`qmd collection list` gave no answer" };
    else if (!list.includes(name)) yield { note: RETRIEVAL_LABEL, detail: `qmd has no collection ${name}` };
  },
});

export const indexDrift = standardCheck({
  id: "index_drift",
  summary: "The notes have changed since qmd indexed them.",
  why: "Search answers from the old text, so the agent recalls what the notes no longer say.",
  help: "index the vault again with the tool that writes it",
  example: {
    qmd: true,
    rotten: {
      "backups.md": sample("name: backups"),
      [INGEST_PATH]: '{"content_hash": "6f1ed002ab5595859014ebf0951522d9d5f1a3c4"}\n',
    },
    mended: { [INGEST_PATH]: '{"content_hash": "42986c9cda70a384938e80c5f3df77d6e51c19ce"}\n' },
  },
  notApplicable: (vault) =>
    withoutQmd(vault) ?? (ingestRecord(vault).kind === "absent" ? `no ${INGEST_PATH}` : undefined),
  *checkVault(vault) {
    const file = ingestRecord(vault);
    const recorded = file.kind === "read" && isRecord(file.value) ? file.value.content_hash : undefined;
    if (typeof recorded !== "string") {
      const why = file.kind === "malformed" ? file.why : "it has no content_hash";
      yield { note: RETRIEVAL_LABEL, detail: `${INGEST_PATH} does not say what was indexed: ${why}` };
    } else if (recorded !== contentHash(vault)) {
      yield { note: RETRIEVAL_LABEL, detail: "the notes have changed since they were indexed" };
    }
  },
});
