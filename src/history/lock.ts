// Node has no flock, and a lock that goes stale by age stalls every writer after a kill. Here each writer raises a flag
// of its own and goes ahead if it sees no other. A dead writer's flag has a name that nobody reuses, so anyone may
// remove it without a race.
import { randomBytes, randomInt } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import { errorCode, RotbenchError } from "../errors.ts";
import { once } from "../lazy.ts";
import { digest } from "../text/digest.ts";
import { FILES, type Place } from "./place.ts";

const FLAG = /^lock\.([\w-]+)\.(\d+)\.(\d*)\.\w+$/;
const LONGEST_WAIT_MS = 60_000;
/** Whether a process on another machine still lives can only be guessed. */
const FOREIGN_LIFE_MS = 10 * 60_000;

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

/** When a process began, which tells it from a later one with its number. "" where the system does not say. */
function birthOf(pid: number): string {
  const stat = orEmpty(() => fs.readFileSync(`/proc/${pid}/stat`, "latin1"));
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields[0] === "Z" ? "dead" : (fields[19] ?? "");
}

const machine = once(() => digest(os.hostname() + orEmpty(() => fs.readlinkSync("/proc/self/ns/pid"))).slice(0, 8));
const ownFlag = once(
  () => `lock.${machine()}.${process.pid}.${birthOf(process.pid)}.${randomBytes(6).toString("hex")}`,
);

function isAlive(file: string, [, where, pid, birth]: RegExpExecArray): boolean {
  if (where !== machine())
    return Date.now() - (fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < FOREIGN_LIFE_MS;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return false;
  }
  return ["", birth].includes(birthOf(Number(pid)));
}

function rivalIn(folder: string): string | undefined {
  return fs.readdirSync(folder).find((name) => {
    const flag = name === ownFlag() ? null : FLAG.exec(name);
    if (!flag) return false;
    if (isAlive(`${folder}/${name}`, flag)) return true;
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
