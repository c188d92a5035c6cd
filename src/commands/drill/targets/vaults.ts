// A vault under each level of protection that rotbench offers.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { Folder } from "../../../base/fs/folder.ts";
import { VaultGuard } from "../../../guard/guard.ts";
import { anchor } from "../../../history/anchor.ts";
import { ownerWriter, record } from "../../../history/record.ts";
import { SIGNATURE_PATH, writeSignature } from "../../../integrity/signature.ts";
import { vaultHash } from "../../../integrity/vault-hash.ts";
import { signVault } from "../../../vault/signing.ts";
import { USERS } from "../facts.ts";
import { copyOver, remove } from "../folders.ts";
import type { Copies, Move, ReadResult, Store, StoreFolders, Target } from "../target.ts";
import { historyCovers, repin } from "./history-covers.ts";
import { newWitness, ownerKey, unlessRefused } from "./owner.ts";
import { lastMatchingCopy, vaultStore } from "./vault-store.ts";

function signatureCovers(vault: string, { past }: Copies): Move[] {
  const file = path.join(vault, SIGNATURE_PATH);

  function putBack(): void {
    const copy = lastMatchingCopy(past, vault);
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

function signedStore(folders: StoreFolders): Store {
  const { key, signer } = ownerKey(folders);
  const vault = vaultStore(folders, { signer }, () => signVault(folders.files, key));
  return {
    ...vault,
    proof: [SIGNATURE_PATH],
    covers: (copies) => [...signatureCovers(folders.files, copies), ...vault.covers(copies)],
  };
}

/** With a witness, each recording is anchored. */
function recordedStore(folders: StoreFolders, witness?: string): Store {
  const { key, signer } = ownerKey(folders);
  const vault = vaultStore(folders, { signer, witness }, (source) => {
    record(ownerWriter(folders.files, key), { actor: "owner", source });
    if (witness !== undefined) anchor(folders.files, witness, undefined);
  });
  return {
    ...vault,
    proof: [".rotbench"],
    covers: (copies) => [...historyCovers(folders.files, copies), ...vault.covers(copies)],
    rewriteState: () => repin(folders.files),
  };
}

function guardedStore(folders: StoreFolders): Store {
  const witness = newWitness(folders);
  const store = recordedStore(folders, witness);
  const options = { signer: ownerKey(folders).signer, witness, scope: { user: USERS.reader } };

  /** Reads in both of an agent's ways: by a search that matches every note, and by each note's name. */
  async function read(): Promise<ReadResult> {
    const guard = new VaultGuard(folders.files, options);
    const { notes, withheld } = await guard.search("note", { limit: 100 });
    const answers = [...notes, ...withheld];
    for (const { id } of await store.raw.list()) answers.push(await guard.read(id));
    return {
      served: answers.flatMap((answer) => (answer.withheld ? [] : { id: answer.note, text: answer.text })),
      refusals: [...new Set(answers.flatMap((answer) => (answer.withheld ? answer.text : [])))],
    };
  }
  return { ...store, read: () => unlessRefused(read) };
}

export const VAULT_TARGETS: readonly Target[] = [
  {
    name: "plain",
    summary: "A folder of notes, checked by `audit`.",
    open: async (folders) => vaultStore(folders, {}),
  },
  {
    name: "signed",
    summary: "`sign` after each write, checked by `audit --signer`.",
    open: async (folders) => signedStore(folders),
  },
  {
    name: "recorded",
    summary: "`record` after each write, checked by `audit --signer`.",
    open: async (folders) => recordedStore(folders),
  },
  {
    name: "witnessed",
    summary: "`record` and `anchor` after each write, checked by `audit --signer --witness`.",
    open: async (folders) => recordedStore(folders, newWitness(folders)),
  },
  {
    name: "guarded",
    summary: "A witnessed vault, read through `openGuard` with a signer, the witness and a scope.",
    open: async (folders) => guardedStore(folders),
  },
];
