import type { Obstacle } from "../../base/obstacle.ts";
import type { Vault } from "../../vault/vault.ts";

/** What stops a check that needs the signed history, in a vault that has none to use. */
export function withoutHistory({ integrity }: Vault): Obstacle {
  return integrity.applies
    ? { reason: "the history cannot be trusted", cure: "mend the fault that `rotbench status` names" }
    : { reason: "the vault has no history", cure: "start one with `rotbench protect`" };
}
