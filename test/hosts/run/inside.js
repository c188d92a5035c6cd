// The part of a run that is inside the namespace: starts the mock and the host, and prints the host's requests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import { setTimeout } from "node:timers/promises";
import { startMock } from "./mock.js";
import { startWeb } from "./web.js";

/** Only ends a hang. */
const HANG_MS = 400_000;

if (Object.keys(os.networkInterfaces()).join() !== "lo") throw new Error("a host runs only with loopback alone");

const { command, env, cwd, calls, pages, gently } = JSON.parse(process.argv[2]);
const mock = await startMock(calls, pages);
if (pages) Object.assign(env, await startWeb(pages, env.TMPDIR));
const host = spawn(command[0], command.slice(1), { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
let said = "";
for (const stream of [host.stdout, host.stderr]) stream.on("data", (chunk) => (said += chunk));

const ended = once(host, "exit");
const stopped = [ended, setTimeout(HANG_MS), once(process, "SIGINT"), once(process, "SIGTERM")];
// A script that ends the model's turn lets the host finish by itself.
const turnsIfDone = () => (calls.at(-1) === null && host.exitCode === 0 ? mock.turns : undefined);
const turns = await Promise.race([mock.finished, Promise.race(stopped).then(turnsIfDone)]);
if (gently) {
  host.kill("SIGTERM");
  await Promise.race([ended, setTimeout(20_000)]);
}
try {
  process.kill(-host.pid, "SIGKILL");
} catch (error) {
  if (error.code !== "ESRCH") throw error;
}
await ended;
if (turns) process.stdout.write(JSON.stringify(turns), () => process.exit(0));
else process.stderr.write(said.slice(-2000) || "it printed nothing", () => process.exit(1));
