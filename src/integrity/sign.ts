import { Folder } from "../base/fs/folder.ts";
import { readSeed } from "./keys.ts";
import { writeSignature } from "./signature.ts";
import { unsignedMarkdown } from "./vault-hash.ts";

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
