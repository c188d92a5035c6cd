// File modes do not bind root, so these tests run the CLI as another user.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BANK, byPath, chmod, inventory } from "../support/inventory.ts";
import { signed } from "../support/keys.ts";
import { expectRefusal, rotbench } from "../support/run.ts";
import { makeVault, note, tempFolder, writeFiles } from "../support/vault.ts";

/** Options that run the CLI as a user whom file modes bind. Skips the test if no such user can run it. */
async function unprivileged(skip) {
  if (process.getuid() !== 0) return {};
  const nobody = { uid: 65534, gid: 65534 };
  const works = await rotbench(["--version"], nobody).then(
    ({ code }) => code === 0,
    () => false,
  );
  if (!works) skip("running as root, and no other user can run this checkout");
  return nobody;
}

describe("verify", () => {
  function lock(file) {
    fs.chmodSync(file, 0);
    onTestFinished(() => fs.chmodSync(file, 0o700));
  }

  test.for([
    ["the vault", "."],
    ["a folder of notes", "inner"],
    ["a note", "inner/b.md"],
  ])("nothing passes when %s cannot be read", async ([, name], { skip }) => {
    const user = await unprivileged(skip);
    const dir = makeVault({ "a.md": note(), "inner/b.md": note() });
    lock(path.join(dir, name));
    expectRefusal(await rotbench(["verify", dir], user), `${path.join(dir, name)}: permission denied`);
  });

  test("a folder that holds no notes need not be readable", async ({ skip }) => {
    const user = await unprivileged(skip);
    const dir = makeVault({ "a.md": note(), "archive/b.md": note() });
    lock(path.join(dir, "archive"));
    expect(await rotbench(["verify", "--json", dir], user)).toMatchObject({ code: 0, report: { notes: 1 } });
  });
});

describe("inventory", () => {
  const SERENA = { ".serena/memories/core.md": "The kiln is electric.\n" };
  const RULES = { "CLAUDE.md": "Run the tests.\n" };

  const TEXT = "The kiln is electric.\n";
  const texts = (...files) => Object.fromEntries(files.map((file) => [file, TEXT]));
  const homeWith = (files) => writeFiles(tempFolder(), files);
  const ofHome = (HOME, env = {}, options = {}) => inventory(HOME, ["--home"], { env: { HOME, ...env }, ...options });

  test("what cannot be read is not measured, and stops nothing else", async ({ skip }) => {
    const user = await unprivileged(skip);
    const dir = await signed(makeVault({ ...RULES, ...SERENA, ...BANK, "private/x": "" }));
    const locked = [".serena/memories", "memory-bank/progress.md", "private"];
    for (const file of locked) chmod(dir, file, 0);
    const report = await inventory(dir, [], user).finally(() => {
      for (const file of locked) chmod(dir, file, 0o755);
    });
    expect(byPath(report, ({ audit, signed }) => [audit.why ?? audit.score, signed.status])).toEqual({
      ".serena/memories": ["permission denied", "not_measured"],
      "CLAUDE.md": [100, "not_measured"],
      "memory-bank": ["cannot read memory-bank/progress.md: permission denied", "not_measured"],
    });
    expect(report.unsearched).toEqual([{ path: "private", why: "permission denied" }]);
  });

  test("a place that cannot be read is listed with the cause", async ({ skip }) => {
    const user = await unprivileged(skip);
    const home = homeWith(texts(".hermes/memories/USER.md", ".codex/AGENTS.md", ".letta/agents/a/memory/persona.md"));
    const locked = [".hermes/memories", ".letta/agents"];
    for (const folder of locked) chmod(home, folder, 0);
    const report = await ofHome(home, {}, user).finally(() => {
      for (const folder of locked) chmod(home, folder, 0o755);
    });
    expect(byPath(report, ({ audit }) => audit.why ?? audit.score)).toEqual({
      "~/.codex/AGENTS.md": 100,
      "~/.hermes/memories": "permission denied",
    });
    expect(report.unsearched).toEqual([{ path: "~/.letta/agents", why: "permission denied" }]);
  });
});
