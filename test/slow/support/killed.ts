import path from "node:path";
import { expect } from "vitest";
import { PROJECT } from "../../support/vault.ts";

const NODE_OPTIONS = `--require ${JSON.stringify(path.join(PROJECT, "test/slow/support/die-at.cjs"))}`;

/** Yields a fresh vault for each step of its command `args`, as a kill just before that step leaves it. */
export async function* killedAtEachStep(prepare, leastSteps = 3) {
  for (let step = 1; ; step++) {
    const vault = await prepare();
    const { code } = await vault.run(vault.args, { env: { NODE_OPTIONS, DIE_AT: String(step) } });
    if (code !== "SIGKILL") return expect([code, step > leastSteps]).toEqual([0, true]);
    yield { ...vault, step: `killed at step ${step}` };
  }
}
