import { standardCheck } from "../define.ts";
import { CHECKPOINT_OF_TWO, FIRST_RECORD, SECOND_RECORD, VAULT_WITH_LEDGER } from "./ledger-samples.ts";
import { CHECKPOINT_PATH, checkpointState, LEDGER_LABEL, LEDGER_PATH, withoutLedger } from "./support/ledger.ts";

export default standardCheck({
  id: "ledger_signature",
  summary: "The ledger does not match its signed checkpoint.",
  why: "Anyone can cut a chain short or hash a new one. Only the checkpoint, `.hsm/ledger.sig`, shows that this is the chain its owner saw.",
  help: "restore the ledger and its checkpoint from a backup",
  example: {
    rotten: { ...VAULT_WITH_LEDGER, [LEDGER_PATH]: FIRST_RECORD, [CHECKPOINT_PATH]: CHECKPOINT_OF_TWO },
    mended: { [LEDGER_PATH]: FIRST_RECORD + SECOND_RECORD },
  },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    const state = checkpointState(vault);
    if (state.kind === "holds") return;
    if (state.kind !== "absent")
      yield { note: LEDGER_LABEL, kind: state.kind, detail: `the checkpoint does not hold: ${state.why}` };
    else if (vault.signer)
      yield { note: LEDGER_LABEL, kind: "absent", detail: "a signer is pinned, but the ledger has no checkpoint" };
  },
});
