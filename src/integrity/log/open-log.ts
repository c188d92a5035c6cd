// Which log the next entry goes to. Git merges new files without conflict, so a log that it may have taken never grows.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { FILES, folderOfLog } from "./data-dir.ts";
import { smallText } from "./disk.ts";
import type { History } from "./history.ts";
import { Log } from "./log.ts";

/** It changes if the log is stashed, checked out or copied, and whenever HEAD moves. */
function stampOf({ dataDir, tracking }: History, { id, folder }: Log): string {
  return `${id} ${dataDir.stats(`${folder}/log.jsonl`)?.ino} ${tracking?.git.reflogSize()}\n`;
}

function isOpen(history: History, log: Log): boolean {
  const { dataDir, tracking } = history;
  // Every branch reads a takeover, so it shares its log with no note.
  if (log.opening?.op === "takeover") return false;
  if (log.pending.length > 0 || log.torn || log.folder !== folderOfLog(log.id) || tracking?.hasLog(log.id))
    return false;
  return (!tracking && log.id === "") || smallText(dataDir.real(FILES.open), 200) === stampOf(history, log);
}

export function markOpen(history: History, log: Log): void {
  const { dataDir, tracking } = history;
  if ((tracking || log.id !== "") && !isOpen(history, log))
    fs.writeFileSync(dataDir.writable(FILES.open), stampOf(history, log));
}

/** The newest log, if this key may still append to it, or else a new one that comes after all. */
export function logToWrite(history: History, key: string, isNew: boolean): Log {
  const { dataDir, logs } = history;
  const newest = logs.at(-1);
  if (!newest) return new Log(dataDir, "", FILES.history, undefined);
  const mayAppend = key === newest.key || (newest.chain.keys.has(key) && !history.isOwner(key));
  if (!isNew && mayAppend && isOpen(history, newest)) return newest;
  const time = Math.max(Date.now(), Number(newest.id.split("-", 1)[0]) + 1);
  const id = `${String(time).padStart(13, "0")}-${randomBytes(4).toString("hex")}`;
  return new Log(dataDir, id, folderOfLog(id), logs[0]);
}
