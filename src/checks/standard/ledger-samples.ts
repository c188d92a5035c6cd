// A real ledger of two records and its checkpoints, for the examples of the ledger checks.

import { type Files, sample } from "../define.ts";
import { LEDGER_PATH } from "./support/ledger.ts";

export const SIGNER = "7c096f3546358f8af5042eff6412a62117ecaec964c6f5cb7b65eb02a345d9a3";

export const FIRST_RECORD =
  '{"action":"write","agent":"helper","meta":{},"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","seq":0,"session":"s1","summary":"set the hour","target":"backups.md","ts":"2026-05-20T09:00:00+00:00","v":1,"hash":"b0891b095cb5e84400cb924e685549a34ca0cabc817aeccc00b4abce82c07f77"}\n';
export const SECOND_RECORD =
  '{"action":"write","agent":"helper","meta":{},"prev_hash":"b0891b095cb5e84400cb924e685549a34ca0cabc817aeccc00b4abce82c07f77","seq":1,"session":"s1","summary":"set the bucket","target":"backups.md","ts":"2026-05-20T09:00:00+00:00","v":1,"hash":"8179515b0e6c40df87acb921b1847caa926b2899691c4625dde985cec64b1d53"}\n';

export const VAULT_WITH_LEDGER: Files = {
  "backups.md": sample("name: backups"),
  [LEDGER_PATH]: FIRST_RECORD + SECOND_RECORD,
};

function checkpoint(records: number, head_hash: string, signature: string): string {
  const ts = "2026-05-20T09:05:00+00:00";
  return `${JSON.stringify({ records, head_hash, ts, signer_pubkey: SIGNER, signature, alg: "ed25519", sig_version: 1, ledger_version: 1 })}\n`;
}

export const CHECKPOINT_OF_ONE: string = checkpoint(
  1,
  "b0891b095cb5e84400cb924e685549a34ca0cabc817aeccc00b4abce82c07f77",
  "72911cbd33284f2b3c58f623f5414cb8a25e17fbb3805e687dc596312b8b2b5b7d98ff00b7561a9689b5b565622e45a3d9f0e94363fe9f6cb4fa085a9cfb7808",
);
export const CHECKPOINT_OF_TWO: string = checkpoint(
  2,
  "8179515b0e6c40df87acb921b1847caa926b2899691c4625dde985cec64b1d53",
  "2642d94708661889e3d3f6be7bdf4aa27bd965d0dcf3b5614ecd27ebf12d2307c6c4dbeabf4c20596c86301aec5af45d1c6f084482529b42def778b9771c6c0d",
);
