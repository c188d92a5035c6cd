// Runs the command, and hands the results to GitHub's runner.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { commandLine, input, sinceInput } from "./arguments.js";
import { prepareHistory } from "./history.js";

const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const { GITHUB_OUTPUT, GITHUB_STEP_SUMMARY, RUNNER_TEMP } = process.env;

function rotbench(...words) {
  const args = [CLI, ...words, "--", input("vault")];
  const run = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  if (run.status === 0 || run.status === 1) return run;
  const complaint = run.stderr?.trim().split("\n").at(-1);
  throw run.error ?? new Error(complaint?.replace(/^rotbench: /, "") || `it ended with ${run.signal ?? run.status}`);
}

/** The runner obeys commands in whatever a step prints, and this text quotes notes. */
function log(text) {
  const token = randomUUID();
  process.stdout.write(`::stop-commands::${token}\n${text}::${token}::\n`);
}

function setOutputs(outputs) {
  const end = randomUUID();
  const entries = Object.entries(outputs).map(([name, value]) => `${name}<<${end}\n${value}\n${end}\n`);
  fs.appendFileSync(GITHUB_OUTPUT, entries.join(""));
}

/** The command line, with `--since` where there is a change to judge. */
function preparedCommand() {
  const words = commandLine();
  const since = sinceInput(words[0]);
  if (words[0] !== "audit") return words;
  const { ref, remark } = prepareHistory(input("vault"), since);
  if (remark) log(`rotbench: ${remark}\n`);
  return ref === undefined ? words : [...words, `--since=${ref}`];
}

function report() {
  const folder = fs.mkdtempSync(path.join(RUNNER_TEMP, "rotbench-"));
  const files = {
    github: path.join(folder, "annotations"),
    markdown: path.join(folder, "rotbench.md"),
    json: path.join(folder, "rotbench.json"),
    sarif: path.resolve(input("sarif-file") || path.join(folder, "rotbench.sarif")),
  };
  const reports = Object.entries(files).map(([format, file]) => `--also=${format}=${file}`);
  const { status, stdout, stderr } = rotbench(...preparedCommand(), ...reports);
  log(stdout + stderr);
  // Only allow-no-memory lets a run end well with no report.
  if (stdout === "") {
    fs.appendFileSync(GITHUB_STEP_SUMMARY, "## No agent memory\n\nThere was nothing to audit.\n");
    setOutputs({ "exit-code": status });
    return status;
  }
  process.stdout.write(fs.readFileSync(files.github));
  fs.appendFileSync(GITHUB_STEP_SUMMARY, fs.readFileSync(files.markdown));
  const { stamp, score, ok } = JSON.parse(fs.readFileSync(files.json, "utf8"));
  setOutputs({
    "exit-code": status,
    verdict: stamp,
    score,
    ok,
    "sarif-file": files.sarif,
    "json-file": files.json,
    "markdown-file": files.markdown,
  });
  return status;
}

try {
  process.exitCode = report();
} catch ({ message }) {
  process.exitCode = 2;
  process.stdout.write(`::error title=rotbench could not do the job::${message.replace(/[%\r\n]/g, encodeURI)}\n`);
  setOutputs({ "exit-code": 2 });
  fs.appendFileSync(GITHUB_STEP_SUMMARY, "## rotbench could not do the job\n\nNo verdict. The step's log says why.\n");
}
