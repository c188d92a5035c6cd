// What a store's owner does through rotbench: keeps a key and a witness, audits and reads.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { RotbenchError } from "../../../base/errors.ts";
import { auditMemory } from "../../../engine/audit.ts";
import type { Expected } from "../../../integrity/log/inspect.ts";
import { signerOf } from "../../../integrity/log/signer.ts";
import type { ReadResult, StoreFolders } from "../target.ts";

/** One key for both of the owner's stores. */
export function ownerKey({ trusted }: StoreFolders): { readonly key: string; readonly signer: string } {
  const key = path.join(trusted, "owner.key");
  if (!fs.existsSync(key)) fs.writeFileSync(key, randomBytes(32), { mode: 0o600 });
  return { key, signer: signerOf(fs.readFileSync(key)).key };
}

export function newWitness({ trusted }: StoreFolders): string {
  return fs.mkdtempSync(path.join(trusted, "witness-"));
}

/** The findings that make `rotbench audit` exit 1: fails that are not waived. */
export function failures(vault: string, expected: Expected): string[] {
  return auditMemory(vault, expected)
    .findings.filter(({ level, waived }) => level === "fail" && waived === undefined)
    .map(({ check, note, detail }) => `${check} ${note}: ${detail}`);
}

/** Reads through rotbench. Only a history that it will not trust counts as a refusal: any other error is the drill's. */
export async function unlessRefused(read: () => Promise<ReadResult>): Promise<ReadResult> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof RotbenchError && error.message.startsWith("history_integrity: "))) throw error;
    return { served: [], refusals: [error.message] };
  }
}
