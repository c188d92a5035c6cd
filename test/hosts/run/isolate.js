// Runs a real host against the mock model, in a network namespace that has loopback alone.
import { execFile, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { HOSTS, launch } from "./hosts.js";

const INSIDE = fileURLToPath(new URL("inside.js", import.meta.url));
const ENV = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" };

/** The arguments with which `unshare` runs a command. Anyone but root needs a user namespace too. */
function isolated(...command) {
  const user = process.getuid() === 0 ? [] : ["--user", "--map-root-user"];
  return [...user, "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...command];
}

/** Why no host can be run here, or undefined if one can. */
export function obstacle() {
  if (process.platform !== "linux" || process.arch !== "x64") return "the hosts are run only on Linux x64";
  const { status, error, stderr } = spawnSync("unshare", isolated("true"), { env: ENV, encoding: "utf8" });
  if (status === 0) return undefined;
  return `a network namespace with loopback alone cannot be made (${error?.message ?? stderr.trim()})`;
}

/**
 * The requests that a host sends when started in `cwd`: the first, and one after each of the scripted `calls`.
 * `pages` maps each URL that it can fetch to a text.
 */
export async function runHost(store, name, { cwd, home, calls = [], pages, args = [], env = {} }) {
  const tmp = fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-host-"));
  const usual = launch(store, name, { home, tmp });
  const job = { ...usual, command: [...usual.command, ...args], env: { ...usual.env, ...env }, cwd, calls, pages };
  try {
    const command = isolated(process.execPath, INSIDE, JSON.stringify(job));
    const { stdout } = await promisify(execFile)("unshare", command, { env: ENV, maxBuffer: 2 ** 26 });
    return JSON.parse(stdout);
  } catch (error) {
    throw new Error(`${name} did not finish: ${error.stderr || error.message}`);
  } finally {
    fs.rmSync(tmp, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** What a host prints for a command that needs no model, such as `plugin install`. It throws if that fails. */
export async function runHostCommand(store, name, { cwd, home, args }) {
  const { command, env } = launch(store, name, { home, tmp: home });
  const program = command.slice(0, -HOSTS[name].args.length);
  const variables = Object.entries(env).map((pair) => pair.join("="));
  const words = isolated("env", "-i", ...variables, ...program, ...args);
  return (await promisify(execFile)("unshare", words, { cwd, env: ENV })).stdout;
}
