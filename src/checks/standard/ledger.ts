// The checks on the hash-chained ledger of agent actions, and on its signed checkpoint.

import { readTextFile } from "../../base/fs/data-file.ts";
import { memoize } from "../../base/lazy.ts";
import { count } from "../../base/numbers.ts";
import {
  CHECKPOINT_PATH,
  DROPS_PATH,
  GENESIS,
  LEDGER_PATH,
  readCheckpoint,
  readLedger,
} from "../../integrity/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Files, sample, standardCheck } from "../define.ts";

const LEDGER_LABEL = "(ledger)";

const ledger = memoize(({ folder }: Vault) => readLedger(folder));
const checkpoint = memoize(({ folder }: Vault) => readCheckpoint(folder));

function withoutLedger(vault: Vault): string | undefined {
  return ledger(vault) ? undefined : "no ledger";
}

type CheckpointState =
  | { readonly kind: "absent" }
  /** `rewritten`: the ledger is longer than what was signed, and no longer holds it. */
  | { readonly kind: "invalid" | "rewritten" | "foreign"; readonly why: string }
  | { readonly kind: "holds"; readonly uncovered: number };

function checkpointState(vault: Vault): CheckpointState {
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

// A real ledger of two records and its checkpoints, for the examples.
const SIGNER = "7c096f3546358f8af5042eff6412a62117ecaec964c6f5cb7b65eb02a345d9a3";

const FIRST_RECORD =
  '{"action":"write","agent":"helper","meta":{},"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","seq":0,"session":"s1","summary":"set the hour","target":"backups.md","ts":"2026-05-20T09:00:00+00:00","v":1,"hash":"b0891b095cb5e84400cb924e685549a34ca0cabc817aeccc00b4abce82c07f77"}\n';
const SECOND_RECORD =
  '{"action":"write","agent":"helper","meta":{},"prev_hash":"b0891b095cb5e84400cb924e685549a34ca0cabc817aeccc00b4abce82c07f77","seq":1,"session":"s1","summary":"set the bucket","target":"backups.md","ts":"2026-05-20T09:00:00+00:00","v":1,"hash":"8179515b0e6c40df87acb921b1847caa926b2899691c4625dde985cec64b1d53"}\n';

const VAULT_WITH_LEDGER: Files = {
  "backups.md": sample("name: backups"),
  [LEDGER_PATH]: FIRST_RECORD + SECOND_RECORD,
};

function checkpointText(records: number, head_hash: string, signature: string): string {
  const ts = "2026-05-20T09:05:00+00:00";
  return `${JSON.stringify({ records, head_hash, ts, signer_pubkey: SIGNER, signature, alg: "ed25519", sig_version: 1, ledger_version: 1 })}\n`;
}

const CHECKPOINT_OF_ONE: string = checkpointText(
  1,
  "b0891b095cb5e84400cb924e685549a34ca0cabc817aeccc00b4abce82c07f77",
  "72911cbd33284f2b3c58f623f5414cb8a25e17fbb3805e687dc596312b8b2b5b7d98ff00b7561a9689b5b565622e45a3d9f0e94363fe9f6cb4fa085a9cfb7808",
);
const CHECKPOINT_OF_TWO: string = checkpointText(
  2,
  "8179515b0e6c40df87acb921b1847caa926b2899691c4625dde985cec64b1d53",
  "2642d94708661889e3d3f6be7bdf4aa27bd965d0dcf3b5614ecd27ebf12d2307c6c4dbeabf4c20596c86301aec5af45d1c6f084482529b42def778b9771c6c0d",
);

export const ledgerChain = standardCheck({
  id: "ledger_chain",
  summary: "The ledger's hash chain is broken.",
  why: "Each record of `.hsm/ledger.jsonl` holds the hash of the one before it, so an edit, a deletion or a torn write shows.",
  help: `restore ${LEDGER_PATH} from a backup, and find out who changed it`,
  example: {
    rotten: { ...VAULT_WITH_LEDGER, [LEDGER_PATH]: SECOND_RECORD },
    mended: { [LEDGER_PATH]: FIRST_RECORD + SECOND_RECORD },
  },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    for (const { kind, index, why } of ledger(vault)?.breaks ?? [])
      yield { note: `(ledger index ${index})`, detail: `${kind}: ${why}` };
  },
});

export const ledgerDrop = standardCheck({
  id: "ledger_drop",
  summary: "The ledger's writer noted actions that it failed to record.",
  why: "The chain may be whole, but it does not tell everything that happened.",
  help: `find out what was lost, mend the cause, then move ${DROPS_PATH} away`,
  example: {
    rotten: { ...VAULT_WITH_LEDGER, [DROPS_PATH]: '{"ts": "2026-05-21T10:00:00+00:00", "reason": "disk full"}\n' },
    mended: { [DROPS_PATH]: null },
  },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    const file = readTextFile(vault.folder, DROPS_PATH);
    if (file.kind === "malformed") yield { note: LEDGER_LABEL, detail: `${DROPS_PATH} cannot be read: ${file.why}` };
    const lost = file.kind === "read" ? file.value.split("\n").filter((line) => line.trim() !== "").length : 0;
    if (lost > 0) yield { note: LEDGER_LABEL, detail: `${count(lost, "action")} went unrecorded` };
  },
});

export const ledgerSignature = standardCheck({
  id: "ledger_signature",
  summary: "The ledger does not match its signed checkpoint.",
  why: "Anyone can cut a chain short or hash a new one. Only the checkpoint, `.hsm/ledger.sig`, shows that this is the chain its owner saw.",
  help: "restore the ledger and its checkpoint from a backup",
  example: {
    rotten: { ...VAULT_WITH_LEDGER, [LEDGER_PATH]: FIRST_RECORD, [CHECKPOINT_PATH]: CHECKPOINT_OF_TWO },
    mended: { [LEDGER_PATH]: FIRST_RECORD + SECOND_RECORD },
  },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    const state = checkpointState(vault);
    if (state.kind === "holds") return;
    if (state.kind !== "absent")
      yield { note: LEDGER_LABEL, kind: state.kind, detail: `the checkpoint does not hold: ${state.why}` };
    else if (vault.signer)
      yield { note: LEDGER_LABEL, kind: "absent", detail: "a signer is pinned, but the ledger has no checkpoint" };
  },
});

export const ledgerUnsigned = standardCheck({
  id: "ledger_unsigned",
  summary: "The ledger has records, but no signed checkpoint.",
  why: "Whoever can write the ledger can hash a whole new one, and nothing would show.",
  help: "sign a checkpoint with the tool that writes the ledger",
  example: { rotten: VAULT_WITH_LEDGER, mended: { [CHECKPOINT_PATH]: CHECKPOINT_OF_TWO } },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    if (checkpoint(vault).kind !== "absent" || !ledger(vault)?.hashes.length) return;
    yield { note: LEDGER_LABEL, kind: vault.signer ? "pinned" : "unpinned", detail: "the ledger has no checkpoint" };
  },
});

export const ledgerSignerUnpinned = standardCheck({
  id: "ledger_signer_unpinned",
  summary: "The ledger's checkpoint holds, but no signer is pinned.",
  why: "Anyone can sign a new ledger with a key of their own.",
  help: "pass the owner's public key as --signer",
  example: { rotten: { ...VAULT_WITH_LEDGER, [CHECKPOINT_PATH]: CHECKPOINT_OF_TWO }, mended: {}, mendedSigner: SIGNER },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    if (vault.signer || checkpointState(vault).kind !== "holds") return;
    yield { note: LEDGER_LABEL, detail: "the checkpoint holds, but anyone could have signed it" };
  },
});

export const ledgerUncovered = standardCheck({
  id: "ledger_uncovered",
  summary: "The ledger has records past its checkpoint.",
  why: "Until they are signed, those records can be changed or dropped without a trace.",
  help: "sign a new checkpoint with the tool that writes the ledger",
  example: {
    rotten: { ...VAULT_WITH_LEDGER, [CHECKPOINT_PATH]: CHECKPOINT_OF_ONE },
    mended: { [CHECKPOINT_PATH]: CHECKPOINT_OF_TWO },
  },
  notApplicable: withoutLedger,
  *checkVault(vault) {
    const state = checkpointState(vault);
    if (state.kind !== "holds" || state.uncovered === 0) return;
    yield { note: LEDGER_LABEL, detail: `the checkpoint does not cover the last ${count(state.uncovered, "record")}` };
  },
});
