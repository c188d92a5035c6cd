import { Writable } from "node:stream";
import { tempFolder } from "./vault.ts";

/** These are read once as a process starts, or make it load dist/. */
const NEED_A_PROCESS = ["NODE_OPTIONS", "ROTBENCH_PARSER", "ROTBENCH_THREADS"];

/** A stream that keeps what is written to it. */
function recorder() {
  const chunks: Buffer[] = [];
  const stream = new Writable({
    write(chunk, _encoding, done) {
      chunks.push(chunk);
      done();
    },
  });
  return Object.assign(stream, { text: () => Buffer.concat(chunks).toString() });
}

/** Changes the variables one by one, since `os.homedir()` would not see a new object. */
function replaceEnvironment(variables) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(variables)) if (value !== undefined) process.env[name] = value;
}

/** What src/cli.ts does in a process of its own. */
async function dispatch(args, input, mergeOutput) {
  if (args[0] === "hook" && input !== undefined) {
    const { runHook } = await import("../../src/commands/hook-event.ts");
    const { code, text } = await runHook(
      args.slice(1),
      () => input,
      () => import("../../src/guard/hook/memory.ts"),
    );
    return { code, stdout: code === 0 ? text : "", stderr: code === 0 ? "" : text };
  }
  const { main } = await import("../../src/commands/main.ts");
  const stdout = recorder();
  const io = { stdout, stderr: mergeOutput ? stdout : recorder(), exitCode: 0 };
  await main(args, io);
  return { code: io.exitCode, stdout: io.stdout.text(), stderr: io.stderr.text() };
}

async function runAlone(args, { env, cwd, input, mergeOutput }) {
  const home = tempFolder();
  const usual = { env: { ...process.env }, cwd: process.cwd() };
  process.chdir(cwd ?? home);
  replaceEnvironment({ HOME: home, TMPDIR: home, PATH: home, ROTBENCH_THREADS: "1", ...env });
  try {
    return await dispatch(args.map(String), input, mergeOutput);
  } finally {
    replaceEnvironment(usual.env);
    process.chdir(usual.cwd);
  }
}

let lastRun: Promise<unknown> = Promise.resolve();

/** Runs the CLI in an empty home folder. A process has one environment and one working folder, so runs take turns. */
export function runInProcess(args, { env = {}, cwd, input, mergeOutput = false, ...others } = {}) {
  const [unmet] = [...Object.keys(others), ...NEED_A_PROCESS.filter((name) => name in env)];
  if (unmet) throw new Error(`${unmet} needs a real process, so this test belongs in test/slow`);
  const run = lastRun.then(() => runAlone(args, { env, cwd, input, mergeOutput }));
  lastRun = run.catch(() => undefined);
  return run;
}
