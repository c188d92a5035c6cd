import { ownerWriter, record } from "../../jobs/record.ts";
import type { Premises, Store, Target } from "../target.ts";
import { historyCovers, repin } from "../vaults/history-covers.ts";
import { ownerKey, vaultStore } from "../vaults/vault.ts";

export function recordedStore(premises: Premises, witness?: string): Store {
  const { key, signer } = ownerKey(premises);
  const vault = vaultStore(premises, { signer, witness });
  return {
    ...vault,
    proof: [".rotbench"],
    async remember(fact) {
      await vault.remember(fact);
      record(ownerWriter(premises.files, key), { actor: "owner", source: fact.source });
    },
    covers: (loot) => [...historyCovers(premises.files, loot), ...vault.covers(loot)],
    rewriteState: () => repin(premises.files),
  };
}

export default {
  name: "recorded",
  summary: "`record` after each write, checked by `audit --signer`.",
  open: async (premises) => recordedStore(premises),
} satisfies Target;
