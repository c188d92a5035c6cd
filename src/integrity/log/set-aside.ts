import fs from "node:fs";
import { type DataDir, FILES, folderOfLog } from "./data-dir.ts";
import { eachLine } from "./disk.ts";
import { Log } from "./log.ts";
import type { Tracking } from "./tracking.ts";

/** The intact copies of the logs that are not `here`. */
export function readSetAside(dataDir: DataDir, here: ReadonlyMap<string, Log>): Log[] {
  return dataDir
    .logsIn(FILES.setAside)
    .flatMap((id) => (here.has(id) ? [] : new Log(dataDir, id, folderOfLog(id, FILES.setAside), here.get(""))))
    .filter((log) => log.catchUp(new Set()));
}

/** Where the first log is read from, if anywhere. A commit from before the history lacks it, and then its copy serves. */
export function firstFolderOf(history: { dataDir: DataDir; tracking: Tracking | undefined }): string | undefined {
  const { dataDir } = history;
  const isAway =
    !dataDir.stats(FILES.checkpoint) && dataDir.hasFolder(FILES.setAside) && history.tracking?.logLiesElsewhere("");
  return isAway ? FILES.setAside : dataDir.hasFolder(FILES.history) ? FILES.history : undefined;
}

/**
 * Brings the private copy of a log up to date. With "again", it copies anew a log that has one, after an erasure. A copy
 * is verified like any log before it is used, so it need not be synced.
 */
export function setAside({ dataDir, id, folder }: Log, again?: "again"): void {
  const copy = folderOfLog(id, FILES.setAside);
  if (copy === folder || (again && !dataDir.hasFolder(copy))) return;
  fs.mkdirSync(dataDir.writable(copy), { recursive: true, mode: 0o700 });
  const sizeIn = (parent: string, name: string): number => dataDir.stats(`${parent}/${name}`)?.size ?? 0;
  if (!again && sizeIn(copy, "log.jsonl") >= sizeIn(folder, "log.jsonl") && sizeIn(copy, "checkpoint") > 0) return;
  for (const name of ["edits", "marks", "log.jsonl", "checkpoint"]) {
    const from = again || name === "checkpoint" ? 0 : sizeIn(copy, name);
    const lines: string[] = [];
    eachLine(dataDir.real(`${folder}/${name}`), from, (line) => lines.push(`${line}\n`) > 0);
    fs.writeFileSync(dataDir.writable(`${copy}/${name}`), lines.join(""), { flag: from > 0 ? "a" : "w", mode: 0o600 });
  }
}
