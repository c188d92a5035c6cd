import type { Target } from "../target.ts";
import { newWitness } from "../vaults/vault.ts";
import { recordedStore } from "./recorded.ts";

export default {
  name: "witnessed",
  summary: "`record` and `anchor` after each write, checked by `audit --signer --witness`.",
  open: async (premises) => recordedStore(premises, newWitness(premises)),
} satisfies Target;
