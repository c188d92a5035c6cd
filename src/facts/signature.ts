import { readSignature, type VaultSignature } from "../attest/signature.ts";
import { unsignedMarkdown, vaultHash } from "../attest/vault-hash.ts";
import { memoize } from "../lazy.ts";
import type { DataFile } from "../vault/data-file.ts";
import type { Vault } from "../vault/vault.ts";

export { SIGNATURE_PATH } from "../attest/signature.ts";

export const signature: (vault: Vault) => DataFile<VaultSignature> = memoize(({ folder }) => readSignature(folder));

export const currentHash: (vault: Vault) => string = memoize(({ folder }) => vaultHash(folder).hash);

export const unsignedFiles: (vault: Vault) => string[] = memoize(({ folder }) => unsignedMarkdown(folder));
