import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { vaultOf } from "../support/history.ts";
import { audit, findings } from "../support/run.ts";
import { killedAtEachStep } from "./support/killed.ts";

// Each test runs the CLI some fifty times.
vi.setConfig({ testTimeout: 600_000 });

const INDEX = "- [A](a.md)\n- [B](b.md)\n- [C](c.md)\n";
const FILES = { "MEMORY.md": INDEX, "a.md": "Alpha ships.\n", "b.md": "Beta waits.\n", "c.md": "Gamma runs.\n" };
const HOLD = ["quarantine", "a.md", "c.md"];
const RELEASE = [...HOLD, "--release"];

async function expectState(dir, index, heldFiles, step) {
  expect(fs.readFileSync(path.join(dir, "MEMORY.md"), "utf8"), step).toBe(index);
  const names = fs.readdirSync(path.join(dir, ".rotbench/quarantine"));
  expect(
    names.filter((name) => /\.(?:held|json)$/.test(name)),
    step,
  ).toHaveLength(heldFiles);
  expect(findings(await audit(dir)), step).toEqual([]);
}

test.for([true, false])(
  "a quarantine that was killed is finished by the same call (history: %s)",
  async (hasHistory) => {
    const prepare = async () => ({ ...(await vaultOf(FILES, hasHistory)), args: HOLD });
    for await (const { dir, run, step } of killedAtEachStep(prepare)) {
      expect((await run(HOLD)).stderr, step).toMatch(/^$|already in quarantine/);
      await expectState(dir, "- [B](b.md)\n", 4, step);
      await run(RELEASE);
      await expectState(dir, INDEX, 0, step);
    }
  },
);

test.for([true, false])("a release that was killed is finished by the same call (history: %s)", async (hasHistory) => {
  const prepare = async () => {
    const vault = await vaultOf(FILES, hasHistory);
    await vault.run(HOLD);
    return { ...vault, args: RELEASE };
  };
  for await (const { dir, run, step } of killedAtEachStep(prepare)) {
    expect((await run(RELEASE)).stderr, step).toMatch(/^$|is not in quarantine/);
    await expectState(dir, INDEX, 0, step);
  }
});
