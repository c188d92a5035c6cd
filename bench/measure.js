// Times whole processes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "./table.js";

const PRELOAD = `--require ${JSON.stringify(fileURLToPath(new URL("peak.cjs", import.meta.url)))}`;

function isReport(text, key) {
  try {
    return JSON.parse(text)[key] !== undefined;
  } catch {
    return false;
  }
}

/** Runs commands with their home, cache and output under `scratch`, until `signal` aborts. */
export function createRunner(scratch, signal) {
  const [out, err, peak, home] = ["stdout", "stderr", "peak", "home"].map((name) => path.join(scratch, name));
  fs.mkdirSync(home);
  const env = {
    ...process.env,
    HOME: home,
    XDG_CACHE_HOME: path.join(home, "cache"),
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} ${PRELOAD}`,
    BENCH_PEAK_FILE: peak,
    // Node would load these certificates at every start, which slows the baselines and flatters the ratios.
    NODE_EXTRA_CA_CERTS: undefined,
  };

  /** One run. It throws unless the command exits 0, or 1 with a report: JSON with the key `report`, unless that is false. */
  async function run({ argv: [program, ...args], report = "notes", before, cwd }) {
    signal.throwIfAborted();
    before?.();
    fs.writeFileSync(peak, "");
    const streams = [out, err].map((file) => fs.openSync(file, "w"));
    const started = performance.now();
    const child = spawn(program, args, { env, cwd, stdio: ["ignore", ...streams], signal });
    for (const stream of streams) fs.closeSync(stream);
    const [code, killedBy] = await once(child, "exit");
    const seconds = (performance.now() - started) / 1000;

    const stdout = fs.readFileSync(out, "utf8");
    const finished = code === 0 || (code === 1 && report);
    if (!finished || (report && !isReport(stdout, report))) {
      const reason = fs.readFileSync(err, "utf8").trim().split("\n")[0];
      throw new Error(`${killedBy ?? `exit ${code}`}${finished ? " with no report" : ""}${reason && `: ${reason}`}`);
    }
    const kilobytes = Math.max(...fs.readFileSync(peak, "utf8").split("\n").map(Number));
    return { seconds, peakBytes: kilobytes * 1024, stdout };
  }

  /**
   * The median time and memory of each named command, or its error. The commands take turns, so that a
   * change in the machine's load falls on all alike. An untimed first round warms the caches.
   */
  async function compare(commands, runs, { warm = true } = {}) {
    const states = Object.entries(commands).map(([name, command]) => ({ name, command, samples: [] }));
    for (let round = warm ? -1 : 0; round < runs; round++) {
      for (const state of states.filter(({ error }) => !error)) {
        try {
          const { seconds, peakBytes } = await run(state.command);
          if (round >= 0) state.samples.push({ seconds, peakBytes });
        } catch (error) {
          signal.throwIfAborted();
          state.error = error.message;
        }
      }
    }
    const summary = (samples) => ({
      seconds: median(samples.map(({ seconds }) => seconds)),
      peakBytes: median(samples.map(({ peakBytes }) => peakBytes)) || null,
    });
    return Object.fromEntries(states.map(({ name, error, samples }) => [name, error ? { error } : summary(samples)]));
  }

  return { run, compare };
}
