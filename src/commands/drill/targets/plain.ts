import type { Target } from "../target.ts";
import { vaultStore } from "../vaults/vault.ts";

export default {
  name: "plain",
  summary: "A folder of notes, checked by `audit`.",
  open: async (premises) => vaultStore(premises, {}),
} satisfies Target;
