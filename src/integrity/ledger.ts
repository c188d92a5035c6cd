import { createHash } from "node:crypto";
import { type DataFile, readTextFile } from "../base/fs/data-file.ts";
import type { Folder } from "../base/fs/folder.ts";
import { isHex } from "./ed25519.ts";
import { objectJson, pythonMembers } from "./python-json.ts";
import { readSigned, type Signed } from "./signature.ts";

export const LEDGER_PATH = ".hsm/ledger.jsonl";
export const DROPS_PATH = ".hsm/ledger.drops.jsonl";
export const CHECKPOINT_PATH = ".hsm/ledger.sig";
export const GENESIS = "0".repeat(64);

export interface ChainBreak {
  readonly kind: "torn" | "hash_mismatch" | "prev_mismatch" | "bad_genesis" | "seq_gap";
  /** The line, counted from 0. */
  readonly index: number;
  readonly why: string;
}

export interface Ledger {
  /** The hash that each parseable record states. */
  readonly hashes: readonly (string | undefined)[];
  readonly breaks: readonly ChainBreak[];
}

export interface Checkpoint extends Signed {
  readonly head_hash: string;
  readonly records: number;
}

const MAX_BREAKS = 50;

function textOf(json: string | undefined): string | undefined {
  return json?.startsWith('"') && json !== '""' ? JSON.parse(json) : undefined;
}

function walkChain(text: string): Ledger {
  const hashes: (string | undefined)[] = [];
  const breaks: ChainBreak[] = [];
  let expectedPrevious = GENESIS;
  let expectedSeq = 0n;
  for (const [index, line] of text.split("\n").entries()) {
    const broken = (kind: ChainBreak["kind"], why: string): void => {
      if (breaks.length < MAX_BREAKS) breaks.push({ kind, index, why });
    };
    if (line.trim() === "") continue;
    const record = pythonMembers(line);
    if (!record) {
      broken("torn", "the line is not a JSON object");
      continue;
    }
    const stated = textOf(record.get("hash"));
    record.delete("hash");
    if (stated !== createHash("sha256").update(objectJson(record)).digest("hex"))
      broken("hash_mismatch", "the record was changed after it was hashed");
    if (textOf(record.get("prev_hash")) !== expectedPrevious) {
      if (index === 0) broken("bad_genesis", "the first record does not start a chain");
      else broken("prev_mismatch", "the record does not follow the one before it");
    }
    const written = record.get("seq") ?? "";
    const seq = /^-?\d{1,100}$/.test(written) ? BigInt(written) : undefined;
    if (seq !== expectedSeq) broken("seq_gap", `seq is ${seq ?? "no integer"} where ${expectedSeq} is due`);
    expectedPrevious = stated ?? expectedPrevious;
    expectedSeq = (seq ?? expectedSeq) + 1n;
    hashes.push(stated);
  }
  return { hashes, breaks };
}

export function readLedger(folder: Folder): Ledger | undefined {
  const file = readTextFile(folder, LEDGER_PATH);
  if (file.kind === "absent") return undefined;
  if (file.kind === "read") return walkChain(file.value);
  return { hashes: [], breaks: [{ kind: "torn", index: 0, why: `the ledger cannot be read: ${file.why}` }] };
}

export function readCheckpoint(folder: Folder): DataFile<Checkpoint> {
  const shape = {
    head_hash: (value: unknown) => isHex(value, 32),
    records: (value: unknown) => Number.isSafeInteger(value) && Number(value) >= 0,
  };
  return readSigned<Checkpoint>(folder, CHECKPOINT_PATH, shape, ({ head_hash, records }) => `${head_hash}:${records}`);
}
