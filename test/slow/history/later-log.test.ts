// In git, a write after a commit begins a new log, and an erasure changes the logs before it.
import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { alarms, fact, read, write } from "../../history/support.ts";
import { recordedVault } from "../../support/history.ts";
import { commitAll, git } from "../../support/project.ts";
import { tempFolder } from "../../support/vault.ts";
import { killedAtEachStep } from "../support/killed.ts";

vi.setConfig({ testTimeout: 600_000 });

/** Two committed logs, which both have a version of b.md. */
async function committed(args) {
  const vault = await recordedVault({ files: { "a.md": fact("a"), "b.md": fact("b", "The harbour is shut.") } });
  commitAll(vault.dir);
  await vault.record({ files: { "b.md": fact("b", "The harbour master lives at the old mill.") } });
  commitAll(vault.dir);
  const run = (command, { env } = {}) => vault.run(command, { env: { PATH: process.env.PATH, ...env } });
  return { ...vault, run, args };
}

async function expectSoundHereAndInClone({ dir, signer, step }) {
  const clone = tempFolder();
  commitAll(dir);
  git(clone, "clone", dir, ".");
  expect([await alarms(dir), await alarms(clone, { signer })], step).toEqual([[], []]);
}

test("a record that begins a log is finished by the same call wherever it was killed", async () => {
  const prepare = async () => {
    const vault = await committed(["record"]);
    write(vault.dir, "a.md", fact("a", "It has changed."));
    return vault;
  };
  for await (const vault of killedAtEachStep(prepare, 2)) {
    const { dir, run, args, step } = vault;
    const isFalse = (alarm) => !alarm.startsWith("a.md: changed");
    expect([(await alarms(dir)).filter(isFalse), git(dir, "diff", "--name-only")], step).toEqual([[], "a.md"]);
    expect((await run(args)).code, step).toBe(0);
    await expectSoundHereAndInClone(vault);
  }
});

test("a forget that begins a log is finished by the same call wherever it was killed", async () => {
  for await (const vault of killedAtEachStep(() => committed(["forget", "b.md", "--apply"]))) {
    const { dir, run, args, step } = vault;
    expect(await alarms(dir), step).toEqual([]);
    expect(await run(args), step).toSatisfy(({ code }) => code < 2);
    expect(fs.existsSync(`${dir}/b.md`), step).toBe(false);
    expect(read(dir, ".rotbench/payloads/pack").toString(), step).not.toContain("harbour");
    await expectSoundHereAndInClone(vault);
  }
});
