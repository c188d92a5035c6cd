import path from "node:path";
import { expect } from "vitest";
import { newKey, recordedVault } from "./history.ts";
import { rotbench } from "./run.ts";
import { makeVault, PROJECT } from "./vault.ts";

const NODE_OPTIONS = `--require ${JSON.stringify(path.join(PROJECT, "test/support/die-at.cjs"))}`;

/** A vault of these files, and a way to run the CLI in it with the owner's key. */
export async function vaultOf(files, hasHistory) {
  if (hasHistory) return recordedVault({ files });
  const [dir, key] = [makeVault(files), newKey()];
  const run = (args, { env = {} } = {}) => rotbench(args, { cwd: dir, env: { HSM_SIGNING_KEY: key, ...env } });
  return { dir, run };
}

/** Yields a fresh vault for each step of its command `args`, as a kill just before that step leaves it. */
export async function* killedAtEachStep(prepare) {
  for (let step = 1; ; step++) {
    const vault = await prepare();
    const { code } = await vault.run(vault.args, { env: { NODE_OPTIONS, DIE_AT: String(step) } });
    if (code !== "SIGKILL") return expect([code, step > 3]).toEqual([0, true]);
    yield { ...vault, step: `killed at step ${step}` };
  }
}
