import { memoize } from "../../base/lazy.ts";
import { loadTombstones } from "../../history/erasure/tombstone.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { lineAt } from "../../notes/lines.ts";
import { shorten } from "../../notes/masking/quote.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck } from "../define.ts";

const ADDRESS = "Ines Duarte lives at Rua das Flores 12 in Porto.\n";
const HELP = "find out what brought it back, then remove the passage or `rotbench forget` the note";

const erased = memoize(({ folder, integrity }: Vault) =>
  loadTombstones(new DataDir(folder), integrity.history, integrity.payloads),
);

export default auditCheck({
  id: "erased_reappeared",
  summary: "Content that was erased has come back.",
  why: "A backup, a sync or an agent has undone `rotbench forget`, and recording the note again does not clear the finding. The content is recognised by keyed hashes that stay in the copy where it was erased, so a clone cannot run this check.",
  help: HELP,
  example: {
    recorded: [{ files: { "ines.md": ADDRESS, "shipping.md": "We ship on Mondays.\n" } }],
    forgotten: ["ines.md"],
    rotten: { "shipping.md": `We ship on Mondays.\n${ADDRESS}` },
    mended: { "shipping.md": "We ship on Mondays.\n" },
  },
  rank: 102,
  level: "fail",
  guarded: true,
  notApplicable: ({ integrity }) =>
    integrity.history?.steps.some(({ entry }) => entry.op === "erase")
      ? { reason: "this copy lacks the hashes of what was erased", cure: "audit the copy where it was erased" }
      : "nothing was erased",
  appliesTo: (_, vault) => erased(vault).tombstones.length > 0,
  *checkNote(note, vault) {
    const match = erased(vault).find(note);
    if (!match) return;
    // The finding marks no text, since every report would then quote it.
    yield {
      detail: `the note holds content that was erased on ${shorten(match.tombstone.time.slice(0, 10))}`,
      identity: match.tombstone.time,
      help: `it starts on line ${lineAt(note, match.start)}; ${HELP}`,
    };
  },
});
