import { standardCheck } from "../define.ts";
import { CHECKPOINT_OF_TWO, SIGNER, VAULT_WITH_LEDGER } from "./ledger-samples.ts";
import { CHECKPOINT_PATH, checkpointState, LEDGER_LABEL, withoutLedger } from "./support/ledger.ts";

export default standardCheck({
  id: "ledger_signer_unpinned",
  summary: "The ledger's checkpoint holds, but no signer is pinned.",
  why: "Anyone can sign a new ledger with a key of their own.",
  help: "pass the owner's public key as --signer",
  example: { rotten: { ...VAULT_WITH_LEDGER, [CHECKPOINT_PATH]: CHECKPOINT_OF_TWO }, mended: {}, mendedSigner: SIGNER },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    if (vault.signer || checkpointState(vault).kind !== "holds") return;
    yield { note: LEDGER_LABEL, detail: "the checkpoint holds, but anyone could have signed it" };
  },
});
