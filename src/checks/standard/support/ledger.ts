import { type DataFile, readTextFile } from "../../../base/fs/data-file.ts";
import { memoize } from "../../../base/lazy.ts";
import {
  type Checkpoint,
  DROPS_PATH,
  GENESIS,
  type Ledger,
  readCheckpoint,
  readLedger,
} from "../../../integrity/ledger.ts";
import type { Vault } from "../../../vault/vault.ts";

export { CHECKPOINT_PATH, DROPS_PATH, LEDGER_PATH } from "../../../integrity/ledger.ts";

export const LEDGER_LABEL = "(ledger)";

export const ledger: (vault: Vault) => Ledger | undefined = memoize(({ folder }) => readLedger(folder));

export const checkpoint: (vault: Vault) => DataFile<Checkpoint> = memoize(({ folder }) => readCheckpoint(folder));

export function withoutLedger(vault: Vault): string | undefined {
  return ledger(vault) ? undefined : "no ledger";
}

export function drops({ folder }: Vault): DataFile<string> {
  return readTextFile(folder, DROPS_PATH);
}

export type CheckpointState =
  | { readonly kind: "absent" }
  /** `rewritten`: the ledger is longer than what was signed, and no longer holds it. */
  | { readonly kind: "invalid" | "rewritten" | "foreign"; readonly why: string }
  | { readonly kind: "holds"; readonly uncovered: number };

export function checkpointState(vault: Vault): CheckpointState {
  const file = checkpoint(vault);
  if (file.kind === "absent") return file;
  if (file.kind === "malformed") return { kind: "invalid", why: file.why };
  const { head_hash, records, signer_pubkey } = file.value;
  const hashes = ledger(vault)?.hashes ?? [];
  const headAt = (length: number): string | undefined => (length === 0 ? GENESIS : hashes[length - 1]);
  if (headAt(hashes.length) !== head_hash) {
    if (hashes.length <= records)
      return { kind: "invalid", why: "the ledger was cut or rewritten after it was signed" };
    if (headAt(records) !== head_hash)
      return { kind: "rewritten", why: "the records that were signed have been replaced" };
  }
  if (vault.signer && vault.signer !== signer_pubkey)
    return { kind: "foreign", why: `it is signed by ${signer_pubkey}, not by the pinned signer` };
  return { kind: "holds", uncovered: Math.max(0, hashes.length - records) };
}
