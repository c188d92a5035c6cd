import type { DataFile } from "../../base/fs/data-file.ts";
import { memoize } from "../../base/lazy.ts";
import { count } from "../../base/numbers.ts";
import type { Obstacle } from "../../base/obstacle.ts";
import { readSignature, SIGNATURE_PATH, type VaultSignature } from "../../integrity/signature.ts";
import { vaultHash } from "../../integrity/vault-hash.ts";
import { unsignedFiles } from "../../vault/signing.ts";
import type { Vault } from "../../vault/vault.ts";
import { sample, standardCheck, type VaultEvidence } from "../define.ts";

export const signature: (vault: Vault) => DataFile<VaultSignature> = memoize(({ folder }) => readSignature(folder));

const currentHash: (vault: Vault) => string = memoize(({ folder }) => vaultHash(folder).hash);

const uncoveredFiles: (vault: Vault) => string[] = memoize(({ folder }) => unsignedFiles(folder));

const note = SIGNATURE_PATH;

export const UNCOVERED_HELP =
  "a signature covers only regular files whose names end in .md; for others, run `rotbench record`, then `rotbench audit --signer`";

export function uncoveredEvidence(paths: readonly string[]): VaultEvidence | undefined {
  if (paths.length === 0) return undefined;
  const detail = `the signature does not cover ${count(paths.length, "note")}, such as ${paths[0]}`;
  return { note, kind: "uncovered", detail, help: UNCOVERED_HELP };
}

export function whyNotSigned(vault: Vault): Obstacle | undefined {
  return signature(vault).kind === "absent" && !vault.signer
    ? { reason: "the vault is not signed", cure: "sign it with `rotbench sign`" }
    : undefined;
}

export default standardCheck({
  id: "provenance_integrity",
  summary: "The vault's signature is broken, foreign or out of date.",
  why: "A signature shows that the notes are as their owner left them. Anyone can sign again with a key of their own, so it proves that only when `--signer` pins the owner's key.",
  help: "review the notes, then sign them with `rotbench sign`",
  example: {
    rotten: { "backups.md": sample("name: backups"), [SIGNATURE_PATH]: '{"alg": "ed25519", "sig_vers\n' },
    mended: { [SIGNATURE_PATH]: null },
  },
  notApplicable: whyNotSigned,
  *checkVault(vault) {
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
    } else {
      const uncovered = uncoveredEvidence(uncoveredFiles(vault));
      if (uncovered) yield uncovered;
    }
  },
  vaultInfo: (vault) =>
    signature(vault).kind === "read" && !vault.signer ? uncoveredEvidence(uncoveredFiles(vault)) : undefined,
});
