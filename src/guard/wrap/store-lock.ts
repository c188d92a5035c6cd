// A write has two steps, the store's and the history's. The holder of this lock sees both done, or neither.
// The history's own lock cannot serve, since it is never held across an `await`.

import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { errorCode, ioError } from "../../base/errors.ts";
import { type DataDir, FILES } from "../../integrity/log/data-dir.ts";
import { preparePayloads } from "../../integrity/log/writer.ts";

const LOCK_FILE = `${FILES.payloads}/turn`;
const POLL_MS = 10;
const HEARTBEAT_MS = 1000;
/** A lock file that has not been touched for this long was left by a process that died. */
const STALE_MS = 15_000;

/** The last queued call for each history, in this process. */
const queues = new Map<string, Promise<unknown>>();

function tryLock(dataDir: DataDir): number | undefined {
  try {
    preparePayloads(dataDir);
    const stored = dataDir.stats(LOCK_FILE);
    if (stored && Math.abs(Date.now() - stored.mtimeMs) > STALE_MS) fs.rmSync(dataDir.real(LOCK_FILE), { force: true });
    return fs.openSync(dataDir.real(LOCK_FILE), "wx", 0o600);
  } catch (error) {
    if (errorCode(error) === "EEXIST" && dataDir.hasFolder(FILES.payloads)) return undefined;
    throw errorCode(error) === undefined ? error : ioError("write to", dataDir.shown(""), error);
  }
}

async function whileLocked<T>(dataDir: DataDir, use: () => Promise<T>): Promise<T> {
  const file = tryLock(dataDir);
  if (file === undefined) return setTimeout(POLL_MS).then(() => whileLocked(dataDir, use));
  const heartbeat = setInterval(() => fs.futimesSync(file, new Date(), new Date()), HEARTBEAT_MS).unref();
  try {
    return await use();
  } finally {
    clearInterval(heartbeat);
    const isOurs = fs.fstatSync(file).nlink > 0;
    fs.closeSync(file);
    if (isOurs) fs.rmSync(dataDir.real(LOCK_FILE), { force: true });
  }
}

/** Runs `use` while no other wrapper of this history does, in any process. */
export function withStoreLock<T>(dataDir: DataDir, use: () => Promise<T>): Promise<T> {
  const { root } = dataDir.vaultDir;
  const result = (queues.get(root) ?? Promise.resolve()).then(() => whileLocked(dataDir, use));
  const leave = (): boolean => queues.get(root) === done && queues.delete(root);
  const done: Promise<unknown> = result.then(leave, leave);
  queues.set(root, done);
  return result;
}
