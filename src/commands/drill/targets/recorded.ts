import { anchor } from "../../../history/anchor.ts";
import { ownerWriter, record } from "../../../history/record.ts";
import type { Premises, Store, Target } from "../target.ts";
import { historyCovers, repin } from "../vaults/history-covers.ts";
import { ownerKey, vaultStore } from "../vaults/vault.ts";

/** With a witness, each recording is anchored. */
export function recordedStore(premises: Premises, witness?: string): Store {
  const { key, signer } = ownerKey(premises);
  const vault = vaultStore(premises, { signer, witness }, (source) => {
    record(ownerWriter(premises.files, key), { actor: "owner", source });
    if (witness !== undefined) anchor(premises.files, witness, undefined);
  });
  return {
    ...vault,
    proof: [".rotbench"],
    covers: (loot) => [...historyCovers(premises.files, loot), ...vault.covers(loot)],
    rewriteState: () => repin(premises.files),
  };
}

export default {
  name: "recorded",
  summary: "`record` after each write, checked by `audit --signer`.",
  open: async (premises) => recordedStore(premises),
} satisfies Target;
