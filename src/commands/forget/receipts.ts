import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { RotbenchError, withIoError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { decode } from "../../base/fs/decode.ts";
import { readBytes } from "../../base/fs/read.ts";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import { ownPath, type VaultDir } from "../../base/fs/write-whole.ts";
import { tryParseJson } from "../../base/json.ts";
import { validator } from "../../base/schemas.ts";
import { isInHistory, isSignedReceipt, type Receipt } from "../../history/erasure/receipt.ts";
import { readSigner } from "../../integrity/keys.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";

const MAX_RECEIPT_BYTES = 16 << 20;

/** Checks that a new file can be written, before anything is erased. Returns a function that writes it. */
export function reserve(file: string, mode: number): (text: string) => void {
  withIoError("write", file, () => {
    if (fs.lstatSync(file, { throwIfNoEntry: false })) throw new Error("it already exists, and is never overwritten");
    fs.accessSync(path.dirname(file), fs.constants.W_OK);
  });
  return (text) => withIoError("write", file, () => writeAtomic(file, text, { exclusive: true, mode }));
}

export function requireOutside(vaultDir: VaultDir, file: string): void {
  if (pathWithin(vaultDir.root, plannedRealPath(file)) !== undefined)
    throw new RotbenchError(`${file} is inside the vault, where it would undo the erasure; export to somewhere else`);
}

/** A new name in the vault's own folder of receipts, which is made if need be. */
export function receiptPath(vaultDir: VaultDir): string {
  const name = `${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}-${randomBytes(3).toString("hex")}.json`;
  const file = `.rotbench/receipts/${name}`;
  const real = ownPath(vaultDir, file);
  withIoError("write", path.join(vaultDir.name, file), () => fs.mkdirSync(path.dirname(real), { recursive: true }));
  return path.join(vaultDir.name, file);
}

export interface Verdict {
  readonly ok: boolean;
  readonly why: string;
}

export function verifyReceipt(file: string, vaultDir: VaultDir, signer: string | undefined): Verdict {
  const read = withIoError("read", file, () => readBytes(fs.realpathSync(file), MAX_RECEIPT_BYTES));
  const receipt = read.kind === "bytes" ? tryParseJson(decode(read.bytes)) : undefined;
  if (!isRecord(receipt) || receipt.version !== 1 || !("erased" in receipt))
    throw new RotbenchError(`${file} is not a receipt of version 1`);
  const fits = validator<Receipt>("receipt");
  if (!fits(receipt) || !isSignedReceipt(receipt)) return { ok: false, why: "it was changed after it was signed" };
  const signed = `signed by ${receipt.key}`;
  if (signer !== undefined && readSigner(signer, vaultDir.root) !== receipt.key)
    return { ok: false, why: `it is ${signed}, not by the pinned signer` };
  const isKept = isInHistory(receipt, new DataDir(vaultDir));
  if (isKept === false) return { ok: false, why: `the history of ${vaultDir.name} does not hold its erasure` };
  if (isKept)
    return { ok: true, why: `it is ${signed}, and entry ${receipt.history?.entry} of the history is its erasure` };
  const doubt = signer === undefined ? "; pass --signer to check whose key that is" : "";
  return { ok: true, why: `it is ${signed}, and was compared with no history${doubt}` };
}
