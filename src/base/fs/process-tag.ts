// Locks and temporary files carry their process in their name, so that anyone can tell whether a kill left them behind.
import fs from "node:fs";
import os from "node:os";
import { digest } from "../digest.ts";
import { errorCode } from "../errors.ts";
import { once } from "../lazy.ts";

const TAG = /^([\w-]+)\.(\d+)\.(\d*)\.\w+$/;

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

/** A process's start time, which tells it from a later one with the same pid. "" where the system does not say. */
function startTimeOf(pid: number): string {
  const stat = orEmpty(() => fs.readFileSync(`/proc/${pid}/stat`, "latin1"));
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields[0] === "Z" ? "dead" : (fields[19] ?? "");
}

const machine = once(() => digest(os.hostname() + orEmpty(() => fs.readlinkSync("/proc/self/ns/pid"))).slice(0, 8));
const self = once(() => `${machine()}.${process.pid}.${startTimeOf(process.pid)}`);

/** A unique tag that names this process. */
export function newTag(): string {
  return `${self()}.${Math.random().toString(36).slice(2)}`;
}

/** Whether the process that made `file` under this tag is gone. For another machine's, the file's age decides. */
export function isAbandoned(file: string | Buffer, tag: string, foreignLifeMs = 10 * 60_000): boolean {
  const [, where, pid, startTime] = TAG.exec(tag) ?? [];
  if (where !== machine())
    return Date.now() - (fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= foreignLifeMs;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return true;
  }
  return !["", startTime].includes(startTimeOf(Number(pid)));
}
