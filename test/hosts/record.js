// npm run record-hosts -- [HOST...] [--seeds 1-20,35] [--missing] [--jobs 2] [--into DIR] [--requests DIR]
// Runs the real hosts on generated projects and records what reaches the model. See README.md.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { arrivals } from "./arrivals.js";
import { generate, writeProject } from "./generate/project.js";
import { RECORDINGS, readRecording, writeRecording } from "./recording.js";
import { HOSTS, install } from "./run/hosts.js";
import { obstacle, runHost } from "./run/isolate.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: "string" },
    missing: { type: "boolean" },
    jobs: { type: "string", default: "2" },
    into: { type: "string", default: RECORDINGS },
    requests: { type: "string" },
  },
});

function refuse(reason) {
  console.error(`record-hosts: ${reason}`);
  process.exit(2);
}

function parseSeeds(list) {
  if (!/^\d+(-\d+)?(,\d+(-\d+)?)*$/.test(list)) refuse(`--seeds takes a list such as 1-20,35, not ${list}`);
  return list.split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  });
}

function isRecorded(host, seed) {
  const known = readRecording(host, options.into).get(seed);
  return known?.version === HOSTS[host].version && known.hash === generate(host, seed).hash;
}

async function record(store, host, seed) {
  const project = generate(host, seed);
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-seed-")));
  try {
    const [request] = await runHost(store, host, writeProject(project, base));
    const entry = { version: HOSTS[host].version, hash: project.hash, arrived: arrivals(request, project) };
    writeRecording(host, readRecording(host, options.into).set(seed, entry), options.into);
    if (!options.requests) return;
    fs.mkdirSync(options.requests, { recursive: true });
    fs.writeFileSync(path.join(options.requests, `${host}-${seed}.json`), JSON.stringify(request, null, 2));
  } finally {
    fs.rmSync(base, { recursive: true, force: true, maxRetries: 5 });
  }
}

const hosts = positionals.length ? positionals : Object.keys(HOSTS);
for (const host of hosts)
  if (!Object.hasOwn(HOSTS, host)) refuse(`${host} is not one of ${Object.keys(HOSTS).join(", ")}`);
if (!process.env.ROTBENCH_HOSTS) refuse("set ROTBENCH_HOSTS to a folder in which to install the hosts");
const store = path.resolve(process.env.ROTBENCH_HOSTS);
const reason = obstacle();
if (reason) refuse(reason);

// The hosts take turns, so a run that is stopped early has some of each.
const queue = hosts
  .flatMap((host) =>
    parseSeeds(options.seeds ?? `1-${HOSTS[host].seeds ?? 100}`).map((seed, turn) => ({ host, seed, turn })),
  )
  .filter(({ host, seed }) => !(options.missing && isRecorded(host, seed)))
  .sort((a, b) => a.turn - b.turn);
for (const host of hosts) install(store, host);

async function work() {
  while (queue.length) {
    const { host, seed } = queue.shift();
    const started = Date.now();
    try {
      await record(store, host, seed);
      console.error(`${host} ${seed}: recorded in ${Date.now() - started} ms`);
    } catch (error) {
      console.error(`${host} ${seed}: ${error.message}`);
      process.exitCode = 1;
    }
  }
}

await Promise.all(Array.from({ length: Number(options.jobs) }, work));
