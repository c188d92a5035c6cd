// Runs the build `cli` on the checkout `root`, with the empty folder `home` as the user's.
import { spawnSync } from "node:child_process";

/** The day of the labels. Some checks go by the date, and a run must repeat. */
const TODAY = "2026-12-31";

function run({ cli, root, home }, args) {
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [cli, ...args, "--today", TODAY, root], {
    env: { PATH: process.env.PATH, HOME: home },
    encoding: "utf8",
    maxBuffer: 2 ** 29,
  });
  if (status !== 0 && status !== 1) throw new Error(stderr?.trim() || `the ${args[0]} ended with ${signal ?? status}`);
  return { status, stdout };
}

export function audit(setting, ...flags) {
  const { status, stdout } = run(setting, ["audit", ...flags, "--json", "--no-cache", "--allow-no-memory"]);
  // A code project with no agent memory gets no report.
  return { failed: status === 1, findings: stdout ? JSON.parse(stdout).findings : [] };
}

export const applyFixes = (setting) => run(setting, ["fix", "--apply"]);
