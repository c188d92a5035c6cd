// A write is two steps, the store's and the history's. Whoever takes a turn sees neither without the other.
// The history's own lock cannot serve, since it is never held across an `await`.

import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { errorCode, ioError } from "../../base/errors.ts";
import { type DataDir, FILES } from "../../integrity/log/data-dir.ts";
import { preparePayloads } from "../../integrity/log/writer.ts";

const TURN = `${FILES.payloads}/turn`;
const POLL_MS = 10;
const HEARTBEAT_MS = 1000;
/** A turn whose file has not been touched for this long was left by a process that died. */
const STALE_MS = 15_000;

/** The last call in line for each history, in this process. */
const lines = new Map<string, Promise<unknown>>();

function tryToTake(place: DataDir): number | undefined {
  try {
    preparePayloads(place);
    const held = place.stats(TURN);
    if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_MS) fs.rmSync(place.real(TURN), { force: true });
    return fs.openSync(place.real(TURN), "wx", 0o600);
  } catch (error) {
    if (errorCode(error) === "EEXIST" && place.hasFolder(FILES.payloads)) return undefined;
    throw errorCode(error) === undefined ? error : ioError("write to", place.shown(""), error);
  }
}

async function holding<T>(place: DataDir, use: () => Promise<T>): Promise<T> {
  const file = tryToTake(place);
  if (file === undefined) return setTimeout(POLL_MS).then(() => holding(place, use));
  const heartbeat = setInterval(() => fs.futimesSync(file, new Date(), new Date()), HEARTBEAT_MS).unref();
  try {
    return await use();
  } finally {
    clearInterval(heartbeat);
    const isOurs = fs.fstatSync(file).nlink > 0;
    fs.closeSync(file);
    if (isOurs) fs.rmSync(place.real(TURN), { force: true });
  }
}

/** Runs `use` while no other wrapper of this history does, in any process. */
export function inTurn<T>(place: DataDir, use: () => Promise<T>): Promise<T> {
  const { root } = place.site;
  const result = (lines.get(root) ?? Promise.resolve()).then(() => holding(place, use));
  const leave = (): boolean => lines.get(root) === done && lines.delete(root);
  const done: Promise<unknown> = result.then(leave, leave);
  lines.set(root, done);
  return result;
}
