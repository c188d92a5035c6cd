// Node has no flock, and a lock that expires by age stalls every writer after a kill. Here each writer creates a flag
// file with a unique name, and proceeds if it sees no other. Names are never reused, so anyone can remove a dead
// writer's flag without a race.
import { randomInt } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorCode, RotbenchError } from "../../base/errors.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { isAbandoned, newTag } from "../../base/fs/process-tag.ts";

const TAG = /^[\w-]+\.\d+\.\d*\.\w+$/;
const MAX_WAIT_MS = 60_000;

export interface Lock {
  /** The real path of the folder that holds the flags. */
  readonly folder: string;
  /** That folder as the user would name it. */
  readonly shown: string;
  /** How the name of a flag starts. */
  readonly prefix: string;
  /** After how long a flag from another machine or container counts as dead. */
  readonly foreignLifeMs?: number;
}

function otherHolder(own: string, { folder, prefix, foreignLifeMs }: Lock): string | undefined {
  return fs.readdirSync(pathBytes(folder)).find((name) => {
    if (name === own || !name.startsWith(prefix) || !TAG.test(name.slice(prefix.length))) return false;
    const flag = pathBytes(`${folder}/${name}`);
    if (!isAbandoned(flag, name.slice(prefix.length), foreignLifeMs)) return true;
    removeFlag(flag);
    return false;
  });
}

function removeFlag(flag: string | Buffer): void {
  try {
    fs.unlinkSync(flag);
  } catch (error) {
    // In a sticky folder, another user's dead flag cannot be removed.
    if (errorCode(error) !== "ENOENT" && errorCode(error) !== "EPERM") throw error;
  }
}

/** Runs `use` while no other holder of the lock does. */
export function withLock<T>(lock: Lock, use: () => T): T {
  const own = lock.prefix + newTag();
  const flag = pathBytes(`${lock.folder}/${own}`);
  const deadline = Date.now() + MAX_WAIT_MS;
  for (let attempt = 1; ; attempt++) {
    fs.closeSync(fs.openSync(flag, "wx", 0o600));
    let holder: string | undefined;
    try {
      holder = otherHolder(own, lock);
      if (holder === undefined) return use();
    } finally {
      removeFlag(flag);
    }
    if (Date.now() > deadline)
      throw new RotbenchError(`another writer holds ${path.join(lock.shown, holder)}; remove it if none runs`);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, randomInt(1, Math.min(40, 4 * attempt)));
  }
}
