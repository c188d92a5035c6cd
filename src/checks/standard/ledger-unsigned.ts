import { standardCheck } from "../define.ts";
import { CHECKPOINT_OF_TWO, VAULT_WITH_LEDGER } from "./ledger-samples.ts";
import { CHECKPOINT_PATH, checkpoint, LEDGER_LABEL, ledger, withoutLedger } from "./support/ledger.ts";

export default standardCheck({
  id: "ledger_unsigned",
  summary: "The ledger has records, but no signed checkpoint.",
  why: "Whoever can write the ledger can hash a whole new one, and nothing would show.",
  help: "sign a checkpoint with the tool that writes the ledger",
  example: { rotten: VAULT_WITH_LEDGER, mended: { [CHECKPOINT_PATH]: CHECKPOINT_OF_TWO } },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    if (checkpoint(vault).kind !== "absent" || !ledger(vault)?.hashes.length) return;
    yield { note: LEDGER_LABEL, kind: vault.signer ? "pinned" : "unpinned", detail: "the ledger has no checkpoint" };
  },
});
