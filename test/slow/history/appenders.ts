import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { expect } from "vitest";
import { alarms, logLines, PACK, read } from "../../history/support.ts";

export const APPENDER = path.join(import.meta.dirname, "appender.js");

/** Starts appender.js, which waits for `go`. `shell` runs first, in the same process. */
export function appender(args, shell = ":") {
  const child = spawn("sh", ["-c", `${shell}; exec "$@"`, "sh", process.execPath, APPENDER, ...args.map(String)]);
  let [stdout, stderr] = ["", ""];
  child.stdout.on("data", (data) => (stdout += data));
  child.stderr.on("data", (data) => (stderr += data));
  const ended = once(child, "close").then(([code]) => ({ code, stderr, acks: stdout.split("\n").slice(1, -1) }));
  const go = () => {
    child.stdin.end();
    return Promise.race([once(child.stdout, "data"), ended]);
  };
  return { child, go, ended };
}

/** The acknowledgements, "entry source", for which the checkpoint signs no such entry. */
export function lost(dir, acks) {
  if (acks.length === 0) return [];
  const size = Number(read(dir, ".rotbench/history/checkpoint").toString().split("\n")[1]);
  const log = logLines(dir).slice(0, size);
  const pack = new Map(
    read(dir, PACK)
      .toString()
      .split("\n")
      .map((line) => [line.slice(0, 43), line]),
  );
  return acks.filter((ack) => {
    const [, seq, source] = /^(\d+) (.*)$/.exec(ack);
    return !pack.get(JSON.parse(log[seq] ?? "{}").payload)?.includes(`"source":"${source}"`);
  });
}

/** A note that was written and not yet recorded is rightly reported, so those of the appenders are left out. */
export const falseAlarms = async (dir, signer) =>
  (await alarms(dir, { signer })).filter(
    (alarm) => !/^w\d*-\d\.md: (?:changed|added), and nobody recorded it(?! \()/.test(alarm),
  );

/** Until a first record is acknowledged, the state folder may not know the signer yet. */
export function unpinnedAtMost(acks) {
  const allowed = (alarm) => acks.length === 0 && alarm.includes("no signer is pinned");
  return expect.toSatisfy((found) => found.every(allowed));
}
