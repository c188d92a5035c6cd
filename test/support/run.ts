import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { audit as libraryAudit, verify as libraryVerify } from "rotbench";
import { expect, inject } from "vitest";
import { runInProcess } from "./in-process.ts";
import { parseReports, validated } from "./schema.ts";
import { PROJECT, tempFolder } from "./vault.ts";

export const CLI = path.join(PROJECT, "dist", "cli.cjs");
export const TODAY = "2026-06-01";

/** Only ends a hang. No test measures time. */
const HANG_MS = 100_000;

/**
 * Starts the built CLI in an empty home folder, with nothing on its PATH and none of our environment.
 * `env` adds variables, `cli` names another build, and the other options are those of `spawn`.
 */
export function start(args, { env, cli = CLI, ...options } = {}) {
  if (!inject("againstBuild")) throw new Error("a test that starts the build belongs in test/slow");
  const home = tempFolder();
  // A drill looks for the heavy packages beside rotbench.
  const NODE_PATH = cli === CLI ? path.join(PROJECT, "test/slow/node_modules") : undefined;
  return spawn(process.execPath, [cli, ...args], {
    cwd: home,
    env: { HOME: home, TMPDIR: home, PATH: home, NODE_PATH, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: HANG_MS,
    killSignal: "SIGKILL",
    ...options,
  });
}

/** Waits for a process to end. `code` is its exit code, or the name of the signal that ended it. */
export async function finished(child) {
  const read = (stream) => (stream && !stream.destroyed ? text(stream) : "");
  const [[code, signal], stdout, stderr] = await Promise.all([
    once(child, "close"),
    read(child.stdout),
    read(child.stderr),
  ]);
  return { code: code ?? signal, stdout, stderr };
}

/**
 * Runs the CLI to its end, with `input` on stdin. The default tests run it in this process, and take only `env`, `cwd`
 * and `input`. The slow tests start the build.
 */
export function execute(args, { input, ...options } = {}) {
  if (!inject("againstBuild")) return runInProcess(args, { input, ...options });
  if (input === undefined) return finished(start(args, options));
  const child = start(args, { ...options, stdio: "pipe" });
  child.stdin.end(input);
  return finished(child);
}

/** As `execute`. With `--json`, `reports` holds the validated reports and `report` the first. */
export async function rotbench(args, options = {}) {
  const run = await execute(args, options);
  const reports = args.includes("--json") ? parseReports(run.stdout) : [];
  return { ...run, reports, report: reports[0] };
}

/** The library's report, validated. It runs on TODAY with no qmd, unless given `today` or a `PATH`. */
export async function verify(dir, { PATH = "", ...options } = {}) {
  const usual = process.env.PATH;
  process.env.PATH = PATH;
  try {
    return validated("report", await libraryVerify(dir, { today: TODAY, ...options }));
  } finally {
    process.env.PATH = usual;
  }
}

/** The library's audit, validated. It runs on TODAY unless given `today`. */
export async function audit(dir, options = {}) {
  return validated("audit-report", await libraryAudit(dir, { today: TODAY, ...options }));
}

/** A report's findings as "level check note". */
export function findings(report) {
  return report.findings.map(({ level, check, note }) => `${level} ${check} ${note}`);
}

/** The job was refused: exit 2, no output, and one line on stderr that matches `reason`. */
export function expectRefusal({ code, stdout, stderr }, reason) {
  expect(stderr).toMatch(/^rotbench: [^\n]+\n$/);
  expect(stderr).not.toContain("internal error");
  expect(stderr).toMatch(reason);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
}

/** The path of a program on our own PATH, if there is one. */
export function which(name) {
  return process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
}
