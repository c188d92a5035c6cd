import { contentIdentity, unsignedMemory } from "../../vault/signing.ts";
import { auditCheck } from "../define.ts";
import standard, {
  signature,
  UNCOVERED_HELP,
  uncoveredEvidence,
  whyNotSigned,
} from "../standard/provenance-integrity.ts";

/** The standard's check, except that a history takes the place of the signature. */
export default auditCheck({
  ...standard,
  why: `${standard.why} A vault with a history needs no signature.`,
  rank: 100,
  level: "fail",
  kinds: { unpinned: "warn" },
  guarded: true,
  notApplicable(vault) {
    const { applies, history } = vault.integrity;
    if (!applies) return whyNotSigned(vault);
    return history ? undefined : "the history cannot be trusted";
  },
  *checkVault(vault) {
    const { applies, inspection } = vault.integrity;
    // The standard's check looks at all Markdown, and a project holds much that is not memory.
    const faults = applies
      ? []
      : [...(standard.checkVault?.(vault, []) ?? [])].filter(({ kind }) => kind !== "uncovered");
    yield* faults;
    if (vault.signer && faults.length === 0)
      for (const note of unsignedMemory(vault))
        yield {
          note,
          detail: `a signer is pinned, but the ${applies ? "history" : "signature"} does not cover this note`,
          help: applies ? "name its layout in .rotbench/config.yaml, then run `rotbench record`" : UNCOVERED_HELP,
          identity: contentIdentity(vault, note),
        };
    if (applies && !inspection.pinned)
      yield {
        note: ".rotbench/history/checkpoint",
        kind: "unpinned",
        detail: "the history holds, but no signer is pinned, so anyone could have written it",
        help: "pass the owner's public key as --signer",
      };
  },
  vaultInfo: (vault) =>
    !vault.integrity.applies && !vault.signer && signature(vault).kind === "read"
      ? uncoveredEvidence(unsignedMemory(vault))
      : undefined,
});
