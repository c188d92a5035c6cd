import type { Memory } from "../../memory/memory.ts";
import { vaultCheck } from "../define.ts";
import standard from "../standard/provenance-integrity.ts";

/** The standard's check, except that a history takes the place of the signature. */
export default vaultCheck<Memory>({
  ...standard,
  why: `${standard.why} A vault with a history needs no signature.`,
  idle(memory) {
    const { applies, history } = memory.custody;
    if (!applies) return standard.idle(memory);
    return history ? undefined : "the history cannot be trusted";
  },
  *run(memory) {
    const { applies, inspection } = memory.custody;
    if (!applies) yield* standard.run(memory);
    else if (!inspection.pinned)
      yield {
        note: ".rotbench/history/checkpoint",
        kind: "unpinned",
        detail: "the history holds, but no signer is pinned, so anyone could have written it",
        help: "pass the owner's public key as --signer",
      };
  },
  remark: (memory) => (memory.custody.applies ? undefined : standard.remark?.(memory)),
});
