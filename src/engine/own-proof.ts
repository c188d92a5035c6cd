import fs from "node:fs";
import path from "node:path";
import type { AuditOptions } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import { isFolder } from "../base/fs/real-path.ts";
import { SIGNATURE_PATH } from "../checks/standard/support/signature.ts";
import { vaultAbove } from "../history/find-vault.ts";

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
