import type { VaultDir } from "../base/fs/write-whole.ts";
import { commandFor } from "../base/shell-command.ts";
import { copyElsewhere, copyInCommit, gitIn, privateCopy } from "./copies.ts";
import { DataDir, FILES } from "./log/data-dir.ts";
import type { Fault } from "./log/fault.ts";
import { Tracking } from "./log/tracking.ts";

/** Whether the logs are sound in themselves, and only disagree with what the state folder has seen. */
const isRollback = (faults: readonly Fault[]): boolean =>
  faults.length > 0 && faults.every(({ edit }) => edit === "rollback");

/** The command that ends these faults, and when it is the right one. */
export function cureFor(vaultDir: VaultDir, faults: readonly Fault[]): { command: string; advice: string } {
  const { name, root, holdsOnlyHistory } = vaultDir;
  if (faults[0]?.isInGit || (!isRollback(faults) && Tracking.of(vaultDir)?.differsFromIndex(root))) {
    const command = `${gitIn(vaultDir)} restore .rotbench/history`;
    return { command, advice: `bring back what git has, with \`${command}\`` };
  }
  const dataDir = new DataDir(vaultDir);
  if (faults[0]?.edit === "history deleted" && !dataDir.stats(FILES.history)) {
    const own = { holder: dataDir.shown(FILES.setAside), command: commandFor("protect", name, "--restore-history") };
    const copy = copyInCommit(vaultDir) ?? copyElsewhere(vaultDir, "switch") ?? (privateCopy(dataDir) && own);
    if (copy)
      return {
        command: copy.command,
        advice: `bring back the history that ${copy.holder} has, with \`${copy.command}\``,
      };
  }
  const target = holdsOnlyHistory ? name.replace(/\.rotbench$/, "") : name;
  const command = commandFor("protect", target, isRollback(faults) ? "--accept-rollback" : "--new-history");
  const advice = isRollback(faults)
    ? `bring back the newer copy, or, if you went back on purpose, run \`${command}\``
    : `bring back ${holdsOnlyHistory ? name : ".rotbench"} from git or a backup, or, if there is no good copy, run \`${command}\``;
  return { command, advice };
}

/** No cure of ours answers to a witness, or to a signer that was named. */
export function adviceOn(
  vaultDir: VaultDir,
  faults: readonly Fault[],
  required: { signer?: unknown; witness?: unknown },
): string | undefined {
  return required.signer === undefined && required.witness === undefined ? cureFor(vaultDir, faults).advice : undefined;
}
