import { readSigner } from "../integrity/keys.ts";
import type { Checkpoint } from "../integrity/log/checkpoint.ts";
import { DataDir } from "../integrity/log/data-dir.ts";
import { noHistory } from "../integrity/log/fault.ts";
import { trustedHistory } from "../integrity/log/inspect.ts";
import { vaultDirOf } from "../integrity/log/vault-dir.ts";
import { publish, readWitness } from "../integrity/log/witness.ts";

/** Publishes the newest checkpoint to a witness, unless the history contradicts what is there. */
export function anchor(
  dir: string,
  witness: string,
  signerName: string | undefined,
): { checkpoint: Checkpoint; isNew: boolean } {
  const dataDir = new DataDir(vaultDirOf(dir));
  const signer = signerName === undefined ? undefined : readSigner(signerName, dataDir.vaultDir.root);
  const { checkpoints, damaged } = readWitness(witness, dataDir.vaultDir.root);
  const isEmpty = checkpoints.length === 0 && damaged === undefined;
  const checkpoint = trustedHistory(dataDir, { signer, witness: isEmpty ? undefined : witness })?.checkpoint;
  if (!checkpoint) throw noHistory({ name: dir });
  if (checkpoints.at(-1)?.size === checkpoint.size) return { checkpoint, isNew: false };
  publish(witness, checkpoint);
  // Another vault, or another copy of this one, may have published in the same moment.
  trustedHistory(dataDir, { signer, witness });
  return { checkpoint, isNew: true };
}
