import { currentHash, notesBeyondSignature, SIGNATURE_PATH, signature } from "../../facts/signature.ts";
import { count } from "../../text/words.ts";
import { sample, type VaultEvidence, vaultCheck } from "../define.ts";

const note = SIGNATURE_PATH;

export default vaultCheck({
  id: "provenance_integrity",
  summary: "The vault's signature is broken, foreign or out of date.",
  why: "A signature shows that the notes are as their owner left them. Anyone can sign again with a key of their own, so it proves that only when `--signer` pins the owner's key.",
  help: "review the notes, then sign them with `rotbench sign`",
  example: {
    rotten: { "backups.md": sample("name: backups"), [SIGNATURE_PATH]: '{"alg": "ed25519", "sig_vers\n' },
    mended: { [SIGNATURE_PATH]: null },
  },
  idle: (vault) => (signature(vault).kind === "absent" && !vault.signer ? "the vault is not signed" : undefined),
  *run(vault) {
    const file = signature(vault);
    const fault = (detail: string): VaultEvidence => ({ note, detail, identity: detail });
    if (file.kind === "absent") {
      yield fault("a signer is pinned, but the vault is not signed");
    } else if (file.kind === "malformed") {
      yield fault(`the signature file cannot be trusted: ${file.why}`);
    } else if (vault.signer && vault.signer !== file.value.signer_pubkey) {
      yield fault(`the vault is signed by ${file.value.signer_pubkey}, not by the pinned signer`);
    } else if (currentHash(vault) !== file.value.vault_hash.toLowerCase()) {
      // A baseline accepts the vault as it stood, and not whatever is done to it next.
      const identity = currentHash(vault);
      yield { note, kind: "changed", detail: "the vault has changed since it was signed", identity };
    } else if (!vault.signer) {
      yield {
        note,
        kind: "unpinned",
        detail: "the signature holds, but no signer is pinned, so anyone could have made it",
        help: "pass your own public key, or your key file, as --signer",
      };
    }
  },
  remark(vault) {
    const beyond = signature(vault).kind === "read" ? notesBeyondSignature(vault) : [];
    if (beyond.length === 0) return undefined;
    return {
      note,
      detail: `the signature does not cover ${count(beyond.length, "note")}, such as ${beyond[0]}`,
      help: "the standard signs only regular files whose names end in .md",
    };
  },
});
