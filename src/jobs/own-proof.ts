import fs from "node:fs";
import path from "node:path";
import type { AuditOptions } from "../api.ts";
import { RotbenchError } from "../errors.ts";
import { SIGNATURE_PATH } from "../facts/signature.ts";
import { isFolder } from "../vault/real-path.ts";
import { vaultAbove } from "./find-vault.ts";

/** A history vouches for its whole vault, so a folder within one can answer to a signer only by a signature of its own. */
export function requireOwnProof(dir: string, { signer, witness }: AuditOptions): void {
  const isSigned = (): boolean => fs.existsSync(path.join(dir, SIGNATURE_PATH));
  const needsHistory = witness !== undefined || (signer !== undefined && !isSigned());
  const vault = needsHistory && isFolder(dir) ? vaultAbove(dir)?.name : undefined;
  if (vault === undefined) return;
  const flags = [signer === undefined ? [] : "--signer", witness === undefined ? [] : "--witness"].flat().join(" and ");
  throw new RotbenchError(
    `${dir} is part of a recorded vault, whose history is checked as a whole; run \`rotbench audit ${vault}\` with the same ${flags}`,
  );
}
