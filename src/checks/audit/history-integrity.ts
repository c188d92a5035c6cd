import { count } from "../../base/numbers.ts";
import { erasuresElsewhere } from "../../integrity/log/elsewhere.ts";
import { erasedPlaces } from "../../integrity/log/entry.ts";
import { quoteName } from "../../notes/masking/quote.ts";
import { OLDER_STATE } from "../../vault/older.ts";
import { auditCheck } from "../define.ts";
import { withoutHistory } from "../support/without-history.ts";

const LOG = ".rotbench/history/log.jsonl";
const PACK = ".rotbench/payloads/pack";
const MAX_FAULTS = 50;

const UNWITNESSED_HELP = "name the witness that `rotbench anchor` publishes this vault to";

export default auditCheck({
  id: "history_integrity",
  summary: "The history was edited, cut, reordered, forged, replayed, rolled back or deleted.",
  why: "The history vouches for the notes, so they cannot be trusted until it is restored. The finding names the kind of edit and the entry. A rollback is detected only on a machine that saw the later history, or with a witness.",
  help: "bring back .rotbench from git or a backup, and find out who changed it",
  example: {
    recorded: [{ files: { "refunds.md": "Refunds need approval.\n" } }],
    rotten: { [LOG]: "" },
    mended: {},
    restored: true,
  },
  rank: 101,
  inChange: "always",
  level: "fail",
  guarded: true,
  notApplicable: (vault) => (vault.integrity.applies ? undefined : withoutHistory(vault)),
  *checkVault({ integrity }) {
    const { history, faults } = integrity.inspection;
    const paths = faults.length > 0 ? integrity.payloads().pathsBySeq() : undefined;
    for (const { edit, why, seq } of faults.slice(0, MAX_FAULTS)) {
      const path = seq === undefined || edit === "forge" ? undefined : paths?.get(seq);
      const detail = `${edit}: ${why}${path === undefined ? "" : ` (entry ${seq} recorded ${quoteName(path)})`}`;
      yield {
        note: LOG,
        detail,
        help: edit === "unwitnessed" ? UNWITNESSED_HELP : integrity.cure(),
        identity: `${detail} ${history?.checkpoint?.root}`,
      };
    }
    const altered = history ? integrity.payloads().faults(history.steps) : [];
    for (const { edit, why } of altered.slice(0, MAX_FAULTS))
      yield { note: PACK, detail: `${edit}: ${why}`, identity: why };
  },
  vaultInfo({ integrity }) {
    const { history } = integrity;
    if (!history) return undefined;
    if (integrity.isOlder())
      return { note: LOG, detail: OLDER_STATE, help: "if you mean to stay on it, run `rotbench record`" };
    const isCut = history.torn || history.pending.length > 0;
    const cut = `a write was cut off after the ${count(history.steps.length, "entry", "entries")} of the checkpoint`;
    // An erasure that is under way has removed payloads before its entry counts.
    const elsewhere = new Set(erasuresElsewhere(history).flatMap(erasedPlaces));
    const lacking = integrity.payloads().lacking([...history.steps, ...history.pending], elsewhere);
    if (lacking.length > 0)
      return {
        note: PACK,
        detail: `no payload is here for ${count(lacking.length, "entry", "entries")} that no one erased, from entry ${lacking[0]} on, so the actor, source and content are unknown${isCut ? `; and ${cut}` : ""}`,
        help: "that is to be expected in a clone; elsewhere, bring back the pack from a backup",
      };
    if (!isCut) return undefined;
    return {
      note: LOG,
      detail: `${cut}; nothing recorded is lost`,
      help: "the next `rotbench record` tidies it",
    };
  },
});
