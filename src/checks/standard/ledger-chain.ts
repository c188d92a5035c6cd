import { standardCheck } from "../define.ts";
import { FIRST_RECORD, SECOND_RECORD, VAULT_WITH_LEDGER } from "./ledger-samples.ts";
import { LEDGER_PATH, ledger, withoutLedger } from "./support/ledger.ts";

export default standardCheck({
  id: "ledger_chain",
  summary: "The ledger's hash chain is broken.",
  why: "Each record of `.hsm/ledger.jsonl` holds the hash of the one before it, so an edit, a deletion or a torn write shows.",
  help: `restore ${LEDGER_PATH} from a backup, and find out who changed it`,
  example: {
    rotten: { ...VAULT_WITH_LEDGER, [LEDGER_PATH]: SECOND_RECORD },
    mended: { [LEDGER_PATH]: FIRST_RECORD + SECOND_RECORD },
  },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    for (const { kind, index, why } of ledger(vault)?.breaks ?? [])
      yield { note: `(ledger index ${index})`, detail: `${kind}: ${why}` };
  },
});
