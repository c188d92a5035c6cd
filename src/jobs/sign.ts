import { readSeed } from "../attest/keys.ts";
import { writeSignature } from "../attest/signature.ts";
import { unsignedMarkdown } from "../attest/vault-hash.ts";
import { Folder } from "../vault/folder.ts";

export interface Signing {
  readonly signer: string;
  readonly files: number;
  /** Notes that the standard's signature has no way to cover. */
  readonly uncovered: readonly string[];
}

export function signVault(dir: string, keyFile: string): Signing {
  const folder = new Folder(dir);
  const seed = readSeed(keyFile, folder.root);
  const uncovered = unsignedMarkdown(folder);
  return { ...writeSignature(folder, seed, new Date()), uncovered };
}
