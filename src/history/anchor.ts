import { RotbenchError } from "../base/errors.ts";
import { readSigner } from "../integrity/keys.ts";
import type { Checkpoint } from "../integrity/log/checkpoint.ts";
import { DataDir } from "../integrity/log/data-dir.ts";
import { noHistory } from "../integrity/log/fault.ts";
import { History } from "../integrity/log/history.ts";
import { trustedHistory } from "../integrity/log/inspect.ts";
import { vaultDirOf } from "../integrity/log/vault-dir.ts";
import { readWitness } from "../integrity/log/witness.ts";

/** Publishes the checkpoint of each log to a witness, unless the history contradicts what is there. */
export function anchor(
  dir: string,
  to: string,
  signerName: string | undefined,
): { checkpoint: Checkpoint; entries: number; witness: string; isNew: boolean } {
  const dataDir = new DataDir(vaultDirOf(dir));
  const signer = signerName === undefined ? undefined : readSigner(signerName, dataDir.vaultDir.root);
  const witness = readWitness(to, new History(dataDir));
  const { name, branch, checkpoints, damaged } = witness;
  const isEmpty = checkpoints.length === 0 && damaged === undefined;
  const history = trustedHistory(dataDir, { signer, witness: isEmpty ? undefined : witness });
  if (!history?.checkpoint) throw noHistory({ name: dir });
  if (branch === undefined)
    throw new RotbenchError(`git has no branch checked out; name the one to anchor, as in --to '${name}#main'`);
  const seen = new Set(
    checkpoints.flatMap((one) => (["", branch].includes(one.branch) ? `${one.log} ${one.size}` : [])),
  );
  const unseen = history.logs.flatMap(({ id, rows, checkpoint }) =>
    checkpoint && rows[0] && !seen.has(`${id} ${rows.length}`) ? { ...checkpoint, branch } : [],
  );
  // Another copy of this vault may have published in the same moment. What it added need not be here yet.
  if (unseen.length > 0) {
    const after = readWitness(to, history, unseen);
    const shared = after.checkpoints.filter(({ vault, log }) => vault !== history.vault || history.log(log));
    trustedHistory(dataDir, { signer, witness: { ...after, checkpoints: shared } });
  }
  return { checkpoint: history.checkpoint, entries: history.steps.length, witness: name, isNew: unseen.length > 0 };
}
