import { count } from "../../base/numbers.ts";
import { SIGNATURE_PATH } from "../../integrity/signature.ts";
import { contentIdentity, notYetCoveredMemory, unsignedMemory } from "../../vault/signing.ts";
import { auditCheck } from "../define.ts";
import standard, {
  signature,
  UNCOVERED_HELP,
  uncoveredEvidence,
  whyNotSigned,
} from "../standard/provenance-integrity.ts";
import { withoutHistory } from "../support/without-history.ts";

const CHECKPOINT = ".rotbench/history/checkpoint";

/** The standard's check, except that a history takes the place of the signature. */
export default auditCheck({
  ...standard,
  why: `${standard.why} A vault with a history needs no signature.`,
  rank: 100,
  level: "fail",
  kinds: { unpinned: "warn", behind: "warn" },
  guarded: true,
  notApplicable(vault) {
    const { applies, history } = vault.integrity;
    if (!applies) return whyNotSigned(vault);
    return history ? undefined : withoutHistory(vault);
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
        note: CHECKPOINT,
        kind: "unpinned",
        detail: "the history holds, but no signer is pinned, so anyone could have written it",
        help: "pass the owner's public key as --signer",
      };
    if (inspection.unexplained)
      yield {
        note: CHECKPOINT,
        kind: "behind",
        detail: `the witness has seen ${count(inspection.unexplained, "log")} on another branch, which that branch lacks in this clone`,
        help: "run `git fetch`; if this stays, that branch was rolled back, or anchored and never pushed",
      };
  },
  vaultInfo(vault) {
    const { applies } = vault.integrity;
    if (!applies && signature(vault).kind !== "read") return undefined;
    const waiting = notYetCoveredMemory(vault);
    const unsigned = applies || vault.signer ? [] : unsignedMemory(vault);
    if (unsigned.length > 0 || waiting.length === 0) return uncoveredEvidence([...unsigned, ...waiting]);
    return {
      note: applies ? CHECKPOINT : SIGNATURE_PATH,
      detail: `${count(waiting.length, "file")} of memory, such as ${waiting[0]}, ${waiting.length === 1 ? "is" : "are"} not yet covered by the ${applies ? "history" : "signature"}; \`rotbench record\` covers them`,
      help: "read them, and then run `rotbench record`",
    };
  },
});
