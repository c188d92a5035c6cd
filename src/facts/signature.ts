import { readSignature, type VaultSignature } from "../attest/signature.ts";
import { unsignedMarkdown, vaultHash } from "../attest/vault-hash.ts";
import type { DataFile } from "../vault/data-file.ts";
import { type Vault, vaultFact } from "../vault/vault.ts";

export { SIGNATURE_PATH } from "../attest/signature.ts";

export const signature: (vault: Vault) => DataFile<VaultSignature> = vaultFact(({ folder }) => readSignature(folder));

export const currentHash: (vault: Vault) => string = vaultFact(({ folder }) => vaultHash(folder).hash);

export const unsignedFiles: (vault: Vault) => string[] = vaultFact(({ folder }) => unsignedMarkdown(folder));
