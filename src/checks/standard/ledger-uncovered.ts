import { count } from "../../base/numbers.ts";
import { standardCheck } from "../define.ts";
import { CHECKPOINT_OF_ONE, CHECKPOINT_OF_TWO, VAULT_WITH_LEDGER } from "./ledger-samples.ts";
import { CHECKPOINT_PATH, checkpointState, LEDGER_LABEL, withoutLedger } from "./support/ledger.ts";

export default standardCheck({
  id: "ledger_uncovered",
  summary: "The ledger has records past its checkpoint.",
  why: "Until they are signed, those records can be changed or dropped without a trace.",
  help: "sign a new checkpoint with the tool that writes the ledger",
  example: {
    rotten: { ...VAULT_WITH_LEDGER, [CHECKPOINT_PATH]: CHECKPOINT_OF_ONE },
    mended: { [CHECKPOINT_PATH]: CHECKPOINT_OF_TWO },
  },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    const state = checkpointState(vault);
    if (state.kind !== "holds" || state.uncovered === 0) return;
    yield { note: LEDGER_LABEL, detail: `the checkpoint does not cover the last ${count(state.uncovered, "record")}` };
  },
});
