import { count } from "../../base/numbers.ts";
import { standardCheck } from "../define.ts";
import { VAULT_WITH_LEDGER } from "./ledger-samples.ts";
import { DROPS_PATH, drops, LEDGER_LABEL, withoutLedger } from "./support/ledger.ts";

export default standardCheck({
  id: "ledger_drop",
  summary: "The ledger's writer noted actions that it failed to record.",
  why: "The chain may be whole, but it does not tell everything that happened.",
  help: `find out what was lost, mend the cause, then move ${DROPS_PATH} away`,
  example: {
    rotten: { ...VAULT_WITH_LEDGER, [DROPS_PATH]: '{"ts": "2026-05-21T10:00:00+00:00", "reason": "disk full"}\n' },
    mended: { [DROPS_PATH]: null },
  },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    const file = drops(vault);
    if (file.kind === "malformed") yield { note: LEDGER_LABEL, detail: `${DROPS_PATH} cannot be read: ${file.why}` };
    const lost = file.kind === "read" ? file.value.split("\n").filter((line) => line.trim() !== "").length : 0;
    if (lost > 0) yield { note: LEDGER_LABEL, detail: `${count(lost, "action")} went unrecorded` };
  },
});
