import { versionAt } from "../integrity/log/files.ts";
import type { History } from "../integrity/log/history.ts";
import { standingOf } from "../integrity/log/standing.ts";

export const OLDER_STATE = "git has checked out an older state than the newest that was recorded here";

/** Whether git has put back an earlier version of one of these files. */
export function hasOlderFile(history: History, files: readonly string[]): boolean {
  const isOlder = (file: string): boolean =>
    standingOf(history, file, versionAt(history.dataDir.vaultDir, file)?.digest)?.state === "older";
  return history.tracking !== undefined && files.some((file) => history.latestOf(file).length > 0 && isOlder(file));
}

/** Whether a commit took a log away, as a revert does, and nothing was recorded since. */
export function hasDroppedLog({ tracking, checkpoint }: History): boolean {
  return checkpoint !== undefined && tracking?.hasDroppedLog(checkpoint) === true;
}
