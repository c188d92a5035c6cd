// Measures the built CLI beside the floor, and holds it against the speed and memory targets.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { guardReport, renderGuard } from "./guard.js";
import { historyReport, renderHistory } from "./history.js";
import { hookReport, renderHook } from "./hook.js";
import { generated, millionRows, scaleRows, sizeOf, startUpRows, vaultRows } from "./jobs.js";
import { largeReport, renderLarge } from "./large-repository.js";
import { lspReport, renderLsp } from "./lsp.js";
import { createRunner } from "./measure.js";
import { peersReport, renderPeers } from "./peers.js";
import { renderRepositories, repositoriesReport } from "./repositories.js";
import { table } from "./table.js";

const USAGE = `npm run bench -- [options]

  --notes N          Size of the generated vault (default: 10000)
  --runs N           Timed runs of each job (default: 5)
  --vault DIR        Measure this folder instead; jobs that write get a copy
  --layout NAME      Audit it as this layout
  --against COMMAND  Add another scorer, called as COMMAND [--deep] --json DIR
  --scale            Add both verbs on ten times the notes
  --million          Add both verbs on a million small notes
  --history          Measure only an append to the history, at 1,000 entries and at --entries
  --entries N        Size of the larger history (default: 1000000)
  --guard            Measure only a guarded read, in a vault of --notes
  --hook             Measure only what the hook adds to Node's start, also at 100 and 100,000 entries
  --lsp              Measure only a keystroke in the editor, in a vault of --notes
  --repositories DIR Measure only an audit of each checkout in DIR, beside that of --build
  --build FILE       The dist/cli.cjs of another build
  --peers DIR        Measure only an audit of each checkout in DIR, beside the linters in bench/peers
  --large            Measure only an audit of repositories with 50,000 commits and with 200,000 files
  --json             Print the report as JSON

Exit 0: every target met. Exit 1: a target missed. Exit 2: a job failed.
`;

/** What is measured by itself, and how it is shown. */
const APART = {
  history: [historyReport, renderHistory],
  guard: [guardReport, renderGuard],
  hook: [hookReport, renderHook],
  lsp: [lspReport, renderLsp],
  repositories: [repositoriesReport, renderRepositories],
  peers: [peersReport, renderPeers],
  large: [largeReport, renderLarge],
};

function readOptions() {
  const [flag, text] = [{ type: "boolean" }, { type: "string" }];
  const { values } = parseArgs({
    options: {
      notes: { ...text, default: "10000" },
      runs: { ...text, default: "5" },
      vault: text,
      layout: text,
      against: text,
      scale: flag,
      million: flag,
      history: flag,
      guard: flag,
      hook: flag,
      lsp: flag,
      repositories: text,
      build: text,
      peers: text,
      large: flag,
      entries: { ...text, default: "1000000" },
      json: flag,
      help: flag,
    },
  });
  for (const name of ["notes", "runs", "entries"]) {
    if (!/^[1-9]\d*$/.test(values[name])) throw new Error(`--${name} must be a whole number above 0.`);
    values[name] = Number(values[name]);
  }
  if (values.vault !== undefined) {
    // npm runs scripts in the package's root, and keeps the caller's folder in INIT_CWD.
    const dir = path.resolve(process.env.INIT_CWD ?? ".", values.vault);
    if (!fs.statSync(dir, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${dir} is not a folder.`);
    values.vault = fs.realpathSync(dir);
  }
  return values;
}

async function benchmark(options, scratch, signal) {
  const context = { ...options, scratch, runner: createRunner(scratch, signal) };
  const dir = options.vault ?? (await generated(context, options.notes));
  const vault = { source: options.vault ?? "generated", ...(await sizeOf(context, dir)) };
  if (vault.notes === 0) throw new Error(`${dir} holds no notes.`);
  const rows = [...(await vaultRows(context, dir)), ...(await startUpRows(context))];
  if (options.scale) rows.push(...(await scaleRows(context, options.notes)));
  if (options.million) rows.push(...(await millionRows(context)));
  return { machine: thisMachine(), vault, runs: options.runs, rows };
}

function thisMachine() {
  return {
    cpu: os.cpus()[0]?.model ?? "unknown CPU",
    cores: os.availableParallelism(),
    memoryBytes: os.totalmem(),
    system: `${os.type()} ${os.arch()}`,
    node: process.version,
  };
}

const machineText = ({ cpu, cores, memoryBytes, system, node }) =>
  `${cpu}, ${cores} cores, ${Math.round(memoryBytes / 2 ** 30)} GiB, ${system}, Node ${node}`;

const megabytes = (bytes) => (bytes === null ? "-" : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`);

function cells({ job, error, seconds, peakBytes, baseline, ratio, target, met }) {
  if (error) return [job, "-", "-", "-", "-", "-", "-", "-", "error"];
  return [
    job,
    `${seconds.toFixed(3)} s`,
    megabytes(peakBytes),
    baseline.name,
    `${baseline.seconds.toFixed(3)} s`,
    megabytes(baseline.peakBytes),
    `${ratio.toFixed(2)}×`,
    ...(target
      ? [target.ratio ? `${target.ratio}×` : megabytes(target.peakBytes), met ? "met" : "missed"]
      : ["-", "-"]),
  ];
}

function render({ machine, vault, runs, rows }) {
  const head = ["job", "time", "peak", "baseline", "time", "peak", "ratio", "target", "result"];
  return [
    machineText(machine),
    `Vault: ${vault.source}, ${vault.notes} notes, ${megabytes(vault.bytes)}. Timed runs: ${runs}; figures are medians.`,
    "",
    ...table(head, rows.map(cells)),
    ...rows.filter(({ error }) => error).map(({ job, error }) => `\n${job}: ${error}`),
  ].join("\n");
}

async function main(signal) {
  const options = readOptions();
  if (options.help) {
    process.stdout.write(USAGE);
    return 0;
  }
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-bench-"));
  try {
    const [measure, show] = APART[Object.keys(APART).find((name) => options[name])] ?? [];
    const report = measure
      ? { machine: thisMachine(), ...(await measure(scratch, options, signal)) }
      : await benchmark(options, scratch, signal);
    const text = () => (show ? `${machineText(report.machine)}\n${show(report)}` : render(report));
    process.stdout.write(`${options.json ? JSON.stringify(report, null, 2) : text()}\n`);
    if (report.rows.some(({ error }) => error)) return 2;
    return [...report.rows, ...(report.pack ?? [])].some(({ met }) => met === false) ? 1 : 0;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

const interrupt = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => interrupt.abort(name));
try {
  process.exitCode = await main(interrupt.signal);
} catch (error) {
  const { aborted, reason } = interrupt.signal;
  if (!aborted) console.error(error.message);
  process.exitCode = aborted ? 128 + os.constants.signals[reason] : 2;
}
