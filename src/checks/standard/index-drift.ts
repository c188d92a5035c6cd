import { isRecord } from "../../base/fs/data-file.ts";
import { sample, standardCheck } from "../define.ts";
import { contentHash, INGEST_PATH, ingestRecord, withoutQmd } from "./support/qmd.ts";
import { RETRIEVAL_LABEL } from "./support/retrieval.ts";

export default standardCheck({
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
