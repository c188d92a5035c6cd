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
  const { checkpoint, logs = [] } = trustedHistory(dataDir, { signer, witness: isEmpty ? undefined : witness }) ?? {};
  if (!checkpoint) throw noHistory({ name: dir });
  const seen = new Set(checkpoints.map(({ log, size }) => `${log} ${size}`));
  const unseen = logs.flatMap(
    (log) => (log.rows[0] && !seen.has(`${log.id} ${log.rows.length}`) && log.checkpoint) || [],
  );
  if (unseen.length === 0) return { checkpoint, isNew: false };
  for (const one of unseen) publish(witness, one);
  // Another vault, or another copy of this one, may have published in the same moment.
  trustedHistory(dataDir, { signer, witness });
  return { checkpoint, isNew: true };
}
