import type { DataFile } from "../../../base/fs/data-file.ts";
import { memoize } from "../../../base/lazy.ts";
import { readSignature, type VaultSignature } from "../../../integrity/signature.ts";
import { vaultHash } from "../../../integrity/vault-hash.ts";
import { unsignedFiles } from "../../../vault/signing.ts";
import type { Vault } from "../../../vault/vault.ts";

export { SIGNATURE_PATH } from "../../../integrity/signature.ts";

export const signature: (vault: Vault) => DataFile<VaultSignature> = memoize(({ folder }) => readSignature(folder));

export const currentHash: (vault: Vault) => string = memoize(({ folder }) => vaultHash(folder).hash);

export const uncoveredFiles: (vault: Vault) => string[] = memoize(({ folder }) => unsignedFiles(folder));
