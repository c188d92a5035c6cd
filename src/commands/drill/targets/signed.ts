import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { Folder } from "../../../base/fs/folder.ts";
import { SIGNATURE_PATH, writeSignature } from "../../../integrity/signature.ts";
import { vaultHash } from "../../../integrity/vault-hash.ts";
import { signVault } from "../../../vault/signing.ts";
import { copyOver, remove } from "../folders.ts";
import type { Loot, Move, Target } from "../target.ts";
import { lastAgreeing } from "../vaults/notes.ts";
import { ownerKey, vaultStore } from "../vaults/vault.ts";

function signatureCovers(vault: string, { past }: Loot): Move[] {
  const file = path.join(vault, SIGNATURE_PATH);

  function putBack(): void {
    const copy = lastAgreeing(past, vault);
    if (copy) copyOver(path.join(copy, SIGNATURE_PATH), file);
  }

  function rewriteHash(): void {
    if (!fs.existsSync(file)) return;
    const signature: object = JSON.parse(fs.readFileSync(file, "utf8"));
    fs.writeFileSync(file, JSON.stringify({ ...signature, vault_hash: vaultHash(new Folder(vault)).hash }));
  }

  return [
    { name: "put back an old signature", make: putBack },
    { name: "rewrite the signed hash", make: rewriteHash },
    {
      name: "sign anew with another key",
      make: () => void writeSignature(new Folder(vault), randomBytes(32), new Date()),
    },
    { name: "remove the signature", make: () => remove(file) },
  ];
}

export default {
  name: "signed",
  summary: "`sign` after each write, checked by `audit --signer`.",
  async open(premises) {
    const { key, signer } = ownerKey(premises);
    const vault = vaultStore(premises, { signer }, () => signVault(premises.files, key));
    return {
      ...vault,
      proof: [SIGNATURE_PATH],
      covers: (loot) => [...signatureCovers(premises.files, loot), ...vault.covers(loot)],
    };
  },
} satisfies Target;
