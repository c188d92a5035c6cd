// How long the language server takes to answer a keystroke, beside how long Node takes to start.
import { spawn, spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { generate } from "./generate.js";
import { median, table } from "./table.js";

const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const TYPED = "\nSee [the plan](gone.md) and [[later]].\n";
/** Between the keystrokes of a quick typist. */
const KEY_MS = 60;
/** Long enough that the server has begun to audit the whole vault. */
const PAUSE_MS = 700;

/** Starts the server on `dir`, and returns a function that types into one note and times each answer. */
async function openEditor(dir, env, signal) {
  const server = spawn(process.execPath, [CLI, "lsp", "--stdio"], { env, stdio: ["pipe", "pipe", "inherit"] });
  const client = createProtocolConnection(server.stdout, server.stdin);
  const answers = new EventEmitter();
  client.onNotification("textDocument/publishDiagnostics", ({ uri, version }) => answers.emit(`${uri} ${version}`));
  client.onNotification("window/showMessage", ({ message }) => answers.emit("error", new Error(message)));
  client.onClose(() => answers.listenerCount("error") && answers.emit("error", new Error("The server ended.")));
  client.listen();
  await client.sendRequest("initialize", { processId: null, rootUri: pathToFileURL(dir).href, capabilities: {} });
  await client.sendNotification("initialized", {});

  async function answered(method, params) {
    const [{ uri, version }, started] = [params.textDocument, performance.now()];
    await Promise.all([once(answers, `${uri} ${version}`, { signal }), client.sendNotification(method, params)]);
    return performance.now() - started;
  }

  async function type(file, pauseMs) {
    const [uri, samples] = [pathToFileURL(file).href, []];
    let text = fs.readFileSync(file, "utf8");
    await answered("textDocument/didOpen", { textDocument: { uri, languageId: "markdown", version: 0, text } });
    for (const key of TYPED) {
      const lines = text.split("\n");
      const end = { line: lines.length - 1, character: lines.at(-1).length };
      const textDocument = { uri, version: samples.length + 1 };
      const contentChanges = [{ range: { start: end, end }, text: key }];
      samples.push(await answered("textDocument/didChange", { textDocument, contentChanges }));
      text += key;
      await sleep(samples.length % 10 === 1 ? pauseMs : KEY_MS);
    }
    return samples;
  }

  return { type, close: () => server.kill() };
}

export async function lspReport(scratch, { notes, runs, vault }, signal) {
  const dir = vault ?? path.join(scratch, "vault");
  if (!vault) generate(dir, notes);
  const env = { PATH: process.env.PATH, HOME: path.join(scratch, "home") };
  const files = fs.readdirSync(dir, { recursive: true }).filter((file) => /^[^.].*\.md$/.test(file));
  const jobs = [
    { job: "typing on", pauseMs: KEY_MS, samples: [] },
    { job: "typing during an audit", pauseMs: PAUSE_MS, samples: [] },
  ];
  const step = Math.floor(files.length / (runs * jobs.length));
  if (step === 0) throw new Error(`${runs} runs need ${runs * jobs.length} notes.`);
  const starts = Array.from({ length: 21 }, () => {
    const started = performance.now();
    spawnSync(process.execPath, ["-e", "0"], { env });
    return performance.now() - started;
  });
  const editor = await openEditor(dir, env, signal);
  try {
    let next = 0;
    for (const { pauseMs, samples } of jobs)
      for (let run = 0; run < runs; run++)
        samples.push(...(await editor.type(path.join(dir, files.sort()[step * next++]), pauseMs)));
  } finally {
    editor.close();
  }
  const nodeMs = median(starts);
  const rows = jobs.map(({ job, samples }) => {
    const [ms, p95Ms] = [median(samples), samples.toSorted((a, b) => a - b)[Math.floor(samples.length * 0.95)]];
    return { job, keystrokes: samples.length, ms, p95Ms, nodeMs, ratio: ms / nodeMs, met: ms < nodeMs };
  });
  return { notes: files.length, rows };
}

export function renderLsp({ notes, rows }) {
  const head = ["job", "keystrokes", "median", "95th percentile", "node -e 0", "ratio", "target", "result"];
  const cells = ({ job, keystrokes, ms, p95Ms, nodeMs, ratio, met }) => [
    job,
    String(keystrokes),
    ...[ms, p95Ms, nodeMs].map((time) => `${time.toFixed(1)} ms`),
    `${ratio.toFixed(2)}×`,
    "1×",
    met ? "met" : "missed",
  ];
  return [
    `From a keystroke to its diagnostics, in a vault of ${notes} notes.`,
    "",
    ...table(head, rows.map(cells)),
  ].join("\n");
}
