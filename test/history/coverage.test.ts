import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { openHistory } from "rotbench";
import { describe, expect, test } from "vitest";
import { LOG, newKey, recordedVault } from "../support/history.ts";
import { inventory } from "../support/inventory.ts";
import { commitAll, git } from "../support/project.ts";
import { expectRefusal, rotbench, verify } from "../support/run.ts";
import { makeVault, tempFolder, writeFiles } from "../support/vault.ts";
import { alarms, copyOf, fact, fiveNotes, PACK, PAYLOADS, read, remove, write } from "./support.ts";

const alarmedFiles = async (dir) => (await alarms(dir)).map((alarm) => alarm.split(": ")[0]).sort();

describe("what is covered", () => {
  const FILES = {
    ".hsm/fixtures.json": "[]\n",
    ".hsmignore": "drafts/\n",
    ".rotbench/config.yaml": "version: 1\n",
    "MEMORY.md": "- [a](a.md)\n",
    "raw/call.txt": "Ann said so.\n",
    "raw/scan.pdf": "%PDF".repeat(300_000),
  };

  test.for(Object.keys(FILES))("%s: added, changed and removed", async (file) => {
    const { dir, record } = await recordedVault({ files: { "a.md": fact("a") } });
    writeFiles(dir, { [file]: FILES[file] });
    expect(await alarms(dir)).toEqual([expect.stringContaining(`${file}: added`)]);
    await record({ files: {} });
    write(dir, file, `${FILES[file]}\n`);
    expect(await alarms(dir)).toEqual([expect.stringContaining(`${file}: changed`)]);
    remove(dir, file);
    expect(await alarms(dir)).toEqual([expect.stringContaining(`${file}: removed`)]);
  });

  test("a symlink is recorded as a link, and what it leads to outside is never read", async () => {
    const { dir, record } = await fiveNotes();
    const outside = writeFiles(tempFolder(), { "x.md": "Not for the vault.\n" });
    fs.symlinkSync("a.md", `${dir}/inner.md`);
    fs.symlinkSync(`${outside}/x.md`, `${dir}/outer.md`);
    fs.symlinkSync(outside, `${dir}/folder`);
    expect(await alarmedFiles(dir)).toEqual(["folder", "inner.md", "outer.md"]);
    await record({ files: {} });
    expect(await alarms(dir)).toEqual([]);
    expect(read(dir, PACK).toString()).not.toContain("Not for the vault");
    for (const link of ["inner.md", "c.md"]) remove(dir, link);
    fs.symlinkSync("b.md", `${dir}/inner.md`);
    fs.symlinkSync(`${writeFiles(outside, { "c.md": fact("c") })}/c.md`, `${dir}/c.md`);
    expect(await alarmedFiles(dir)).toEqual(["c.md", "inner.md"]);
  });

  test("a planted ignore file or manifest takes nothing out of sight", async () => {
    const { dir } = await fiveNotes();
    const planted = { ".hsmignore": "*\n", "a.md": "New.\n", "f.md": "New.\n", "package.json": "{}", "raw/x.txt": "x" };
    expect(await alarmedFiles(writeFiles(dir, planted))).toEqual(Object.keys(planted));
  });

  test("in a project, only the memory", async () => {
    const files = { "package.json": "{}", "CLAUDE.md": "See @docs/a.md\n", "docs/a.md": "A.\n", "README.md": "Hi.\n" };
    const { dir } = await recordedVault({ files: { ...files, "src/a.ts": "" } });
    writeFiles(dir, { "src/a.ts": "1", "src/b.ts": "", "README.md": "Hello.\n", "package.json": "{ }" });
    expect(await alarms(dir)).toEqual([]);
    writeFiles(dir, { "docs/a.md": "B.\n", "src/AGENTS.md": "Be brief.\n" });
    expect(await alarmedFiles(dir)).toEqual(["docs/a.md", "src/AGENTS.md"]);
  });

  test("not what editors leave, nor a touch, nor git", async () => {
    const { dir } = await fiveNotes();
    const litter = [
      ".DS_Store",
      ".a.md.swp",
      "a.md~",
      "#a.md#",
      "Thumbs.db",
      ".obsidian/workspace.json",
      "i.sqlite-wal",
    ];
    writeFiles(dir, Object.fromEntries(litter.map((name) => [name, "x"])));
    fs.symlinkSync("ann@host.1", `${dir}/.#a.md`);
    fs.utimesSync(`${dir}/a.md`, 0, 0);
    commitAll(dir);
    expect(await alarms(dir)).toEqual([]);
  });
});

describe("git", () => {
  function cloneOf(dir, ...options) {
    commitAll(dir);
    const clone = path.join(tempFolder(), "clone");
    git(dir, "clone", ...options, dir, clone);
    return clone;
  }

  test("a clone with CRLF and no payloads checks its notes, and can record", async () => {
    const { dir, signer, key } = await fiveNotes();
    const clone = cloneOf(dir, "--config", "core.autocrlf=true");
    expect(read(clone, "a.md").toString()).toContain("\r\n");
    expect(fs.existsSync(path.join(clone, PAYLOADS))).toBe(false);
    expect(await alarms(clone, { signer })).toEqual([]);
    write(clone, "b.md", fact("b", "It fails."));
    remove(clone, "c.md");
    expect((await alarms(clone, { signer })).sort()).toEqual([
      "b.md: changed, and nobody recorded it: it differs from entry 2",
      "c.md: removed, and nobody recorded it: it was recorded in entry 3",
    ]);
    expect((await rotbench(["record", clone, "--key", key])).stdout).toContain("Recorded 2 changes");
    expect(await alarms(clone, { signer })).toEqual([]);
  });

  test("a note that git ignores is missed where it was recorded, and not in a clone", async () => {
    const { dir, signer, key, record } = await fiveNotes();
    git(dir, "init");
    await record({ files: { ".gitignore": "*.local.md\n", "one.local.md": fact("one") } });
    writeFiles(dir, { "deep/two.local.md": fact("two") });
    await (await openHistory(dir, { key })).record({ notes: ["deep/two.local.md"] });
    expect(await alarms(cloneOf(dir), { signer })).toEqual([]);
    remove(dir, "one.local.md");
    expect(await alarmedFiles(dir)).toEqual(["one.local.md"]);
  });

  test("payloads are private, and nothing tracked gives them away", async () => {
    const [file, text, actor, source] = [
      "zebra-plan.md",
      "Quagga stripes.\n",
      "okapi-bot",
      "https://example.com/tapir",
    ];
    const { dir } = await recordedVault({ files: { [file]: text }, actor, source });
    const inside = fs.readdirSync(path.join(dir, PAYLOADS)).map((name) => `${PAYLOADS}/${name}`);
    expect([PAYLOADS, ...inside].map((name) => [name, fs.statSync(path.join(dir, name)).mode & 0o777])).toEqual([
      [PAYLOADS, 0o700],
      [`${PAYLOADS}/.gitignore`, 0o600],
      [`${PAYLOADS}/index`, 0o600],
      [PACK, 0o600],
    ]);
    commitAll(dir);
    const tracked = git(dir, "ls-files", ".rotbench").split("\n");
    expect(tracked).toEqual([
      ".rotbench/.gitattributes",
      ".rotbench/history/checkpoint",
      LOG,
      ".rotbench/history/marks",
    ]);
    const published = tracked.map((name) => read(dir, name)).join();
    for (const secret of [file, text, actor, source]) {
      expect(read(dir, PACK).toString()).toContain(secret.trim());
      const hashes = ["hex", "base64", "base64url"].map((as) => createHash("sha256").update(secret).digest(as));
      for (const form of [secret.trim(), ...hashes]) expect(published).not.toContain(form.slice(0, 20));
    }
  });
});

describe("record", () => {
  test("lists what changed, and keeps the origin", async () => {
    const { dir, run } = await fiveNotes();
    writeFiles(dir, { "b.md": fact("b", "New."), "f.md": fact("f") });
    remove(dir, "c.md");
    const { stdout } = await run([
      "record",
      ".",
      "--actor",
      "bot",
      "--source",
      "chat",
      "--derived-from",
      "a.md",
      "c.md",
    ]);
    expect(stdout).toMatch(/^6 changed b.md\n7 added +f.md\n8 removed c.md\nRecorded 3 changes/);
    expect(read(dir, PACK).toString()).toContain(
      '"f.md","kind":"file","actor":"bot","source":"chat","derivedFrom":[1,3]',
    );
    expect((await run(["record"])).stdout).toMatch(/^Nothing has changed/);
  });

  test("of named notes signs off no other", async () => {
    const { dir, key } = await fiveNotes();
    const history = await openHistory(writeFiles(dir, { "a.md": "A.\n", "b.md": "B.\n", "node_modules/x.md": "" }), {
      key,
    });
    expect((await history.record({ notes: ["a.md"] })).changes).toEqual([
      { entry: 6, change: "changed", note: "a.md" },
    ]);
    for (const name of ["../a.md", LOG, "node_modules/x.md", "none.md"])
      await expect(history.record({ notes: [name] })).rejects.toThrow(name);
    await expect(history.record({ actor: 7 })).rejects.toThrow(/must be text/);
    expect(await alarmedFiles(dir)).toEqual(["b.md"]);
  });

  test("leaves nothing in a folder that it refuses", async () => {
    const [dir, key] = [makeVault(), newKey()];
    expectRefusal(await rotbench(["record", dir, "--key", key]), /holds no notes/);
    expectRefusal(await rotbench(["enrol", dir, "--key", key]), /has no history/);
    expect(fs.readdirSync(dir)).toEqual([]);
  });

  test.for([".rotbench", PAYLOADS, PACK, LOG])("never writes through a symlink at %s", async (file) => {
    const { dir, record } = await fiveNotes();
    const moved = path.join(tempFolder(), "moved");
    fs.renameSync(path.join(dir, file), moved);
    fs.symlinkSync(moved, path.join(dir, file));
    await expect(record({ files: { "f.md": fact("f") } })).rejects.toMatchObject({ name: "RotbenchError" });
  });
});

test("verify ignores the history", async () => {
  const { dir } = await fiveNotes();
  const bare = copyOf(dir);
  remove(bare, ".rotbench");
  write(dir, LOG, "");
  expect(await verify(dir, { deep: true })).toEqual(await verify(bare, { deep: true }));
});

test("inventory knows a recorded store", async () => {
  const { dir, signer, env } = await recordedVault({ files: { "CLAUDE.md": "Be brief.\n" } });
  const status = async () => (await inventory(dir, ["--signer", signer], { env })).stores[0].signed.status;
  expect(await status()).toBe("valid");
  write(dir, "CLAUDE.md", "Be long.\n");
  expect(await status()).toBe("changed");
  write(dir, LOG, "");
  expect(await status()).toBe("broken");
});
