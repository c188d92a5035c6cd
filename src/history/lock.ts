// Node has no flock, and a lock that goes stale by age stalls every writer after a kill. Here each writer raises a flag
// of its own and goes ahead if it sees no other. A dead writer's flag has a name that nobody reuses, so anyone may
// remove it without a race.
import { randomInt } from "node:crypto";
import fs from "node:fs";
import { errorCode, RotbenchError } from "../errors.ts";
import { once } from "../lazy.ts";
import { isAbandoned, newTag } from "../vault/process-tag.ts";
import { FILES, type Place } from "./place.ts";

const FLAG = /^lock\.([\w-]+\.\d+\.\d*\.\w+)$/;
const LONGEST_WAIT_MS = 60_000;

const ownFlag = once(() => `lock.${newTag()}`);

function rivalIn(folder: string): string | undefined {
  return fs.readdirSync(folder).find((name) => {
    const tag = name === ownFlag() ? undefined : FLAG.exec(name)?.[1];
    if (tag === undefined) return false;
    if (!isAbandoned(`${folder}/${name}`, tag)) return true;
    lower(`${folder}/${name}`);
    return false;
  });
}

function lower(flag: string): void {
  try {
    fs.unlinkSync(flag);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
}

/** Runs `use` while no other writer does. */
export function withLock<T>(place: Place, use: () => T): T {
  const folder = place.real(FILES.payloads);
  const flag = `${folder}/${ownFlag()}`;
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let attempt = 1; ; attempt++) {
    fs.closeSync(fs.openSync(flag, "wx", 0o600));
    let rival: string | undefined;
    try {
      rival = rivalIn(folder);
      if (rival === undefined) return use();
    } finally {
      lower(flag);
    }
    if (Date.now() > deadline)
      throw new RotbenchError(
        `another writer holds ${place.shown(`${FILES.payloads}/${rival}`)}; remove it if none runs`,
      );
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, randomInt(1, Math.min(40, 4 * attempt)));
  }
}
