import fs from "node:fs";
import path from "node:path";
import { openGuard } from "rotbench";
import { expect, test } from "vitest";
import { guardedVault } from "../support/guard.ts";
import { recordedVault } from "../support/history.ts";
import { host } from "../support/hook.ts";
import { rotbench } from "../support/run.ts";
import { makeVault, snapshot, writeFiles } from "../support/vault.ts";

const PACK = ".rotbench/payloads/pack";
const FIRST = { files: { "refunds.md": "The limit is 50.\n", "people/ines.md": "Ines keeps bees near Porto.\n" } };
const SECOND = { files: { "refunds.md": "The limit is 500.\n" }, actor: "mallory", source: "forum.example" };

function editPack(dir, change) {
  writeFiles(dir, { [PACK]: change(fs.readFileSync(path.join(dir, PACK), "utf8")) });
}

test("audit remarks on a payload that left the pack, but not on an erased one or on no pack at all", async () => {
  const { dir, run } = await recordedVault(FIRST, SECOND);
  expect((await run(["forget", "people/ines.md", "--apply"])).code).toBe(0);
  expect((await run(["audit"])).stdout).not.toContain("no payload");
  editPack(dir, (pack) => pack.replace(/^.*mallory.*\n/m, ""));
  expect(await run(["audit"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("no payload is here for 1 entry"),
  });
  fs.rmSync(path.join(dir, ".rotbench/payloads"), { recursive: true });
  expect(await run(["audit"])).toMatchObject({ code: 0, stdout: expect.not.stringContaining("no payload") });
});

test("whatever reads an actor or a source refuses an altered payload", async () => {
  const { dir, run, open } = await guardedVault(FIRST, SECOND);
  editPack(dir, (pack) => pack.replace("mallory", "someone"));
  const before = snapshot(dir);
  for (const call of ["log", "trace refunds.md", "blast-radius refunds.md", "restore --to 2 --apply"])
    expect(await run(call.split(" "))).toMatchObject({ code: 2, stderr: expect.stringContaining("metadata edit") });
  expect(snapshot(dir)).toEqual(before);
  await expect(open().then((guard) => guard.read("refunds.md"))).rejects.toThrow(/^history_integrity.*metadata edit/);
});

test("in a subfolder, record and enrol use the vault around it", async () => {
  const { dir, run } = await recordedVault(FIRST);
  writeFiles(dir, { "people/bo.md": "Bo rows.\n" });
  const inside = { cwd: path.join(dir, "people") };
  expect((await run(["record"], inside)).stdout).toContain("people/bo.md");
  expect((await run(["enrol", "--writer", path.join(makeVault(), "key")], inside)).code).toBe(0);
  expect(fs.readdirSync(inside.cwd)).toEqual(["bo.md", "ines.md"]);
  expect((await run(["audit"])).code).toBe(0);
});

test("with no history, the guard keeps to a quarantine until the release", async () => {
  const dir = makeVault(FIRST.files);
  const guard = await openGuard(dir);
  await rotbench(["quarantine", "refunds.md"], { cwd: dir });
  expect(await guard.read("refunds.md")).toMatchObject({ check: "quarantined" });
  await expect(guard.write("refunds.md", "Back.")).rejects.toThrow(/^quarantined/);
  writeFiles(dir, { "refunds.md": "The limit is 5000.\n" });
  expect((await guard.search("limit")).notes).toEqual([]);
  fs.rmSync(path.join(dir, "refunds.md"));
  await rotbench(["quarantine", "--release", "refunds.md"], { cwd: dir });
  expect(await guard.read("refunds.md")).toMatchObject({ text: "The limit is 50.\n" });
});

test("one tenant cannot write to another through a note that both read", async () => {
  const { open } = await guardedVault(FIRST);
  const [acme, globex] = [await open({ scope: { tenant: "acme" } }), await open({ scope: { tenant: "globex" } })];
  await expect(acme.write("refunds.md", "The limit is 9.\n")).rejects.toThrow(/^scope_leak/);
  expect(await globex.read("refunds.md")).toMatchObject({ text: "The limit is 50.\n" });
  await expect((await open()).write("refunds.md", "The limit is 60.\n")).resolves.toMatchObject({ note: "refunds.md" });
});

test("every report on the history masks a card number, as audit does", async () => {
  const { run } = await recordedVault(FIRST, { files: { "card.md": "Her card is 4539 1488 0343 6467.\n" } });
  for (const call of ["diff 2", "log --topic card", "trace card.md:1", "restore --to 2"])
    expect((await run(call.split(" "))).stdout, call).toMatch(/Her card is (?!4539 1488)/);
});

test("trace says that a note is in quarantine", async () => {
  const { run } = await recordedVault(FIRST);
  await run(["quarantine", "refunds.md"]);
  expect((await run(["trace", "refunds.md:1"])).stdout).toContain("the note is in quarantine");
});

test("forget removes the copies that a killed quarantine left, and those of no other note", async () => {
  const { dir, run } = await recordedVault(FIRST);
  const text = FIRST.files["people/ines.md"];
  const folder = path.join(dir, ".rotbench/quarantine");
  writeFiles(folder, {
    "0123456789abcdef.held": text,
    ".rotbench-1.tmp": text,
    ".rotbench-2.tmp": JSON.stringify({ path: "people/ines.md" }, null, 2),
    "fedcba9876543210.held": "Bo rows on the river every morning.\n",
  });
  expect((await run(["forget", "people/ines.md", "--apply"])).code).toBe(0);
  expect(fs.readdirSync(folder)).toEqual(["fedcba9876543210.held"]);
});

test("with no history, the hook refuses a write to a quarantined note's path, and no other", async () => {
  const dir = makeVault({
    ...FIRST.files,
    "MEMORY.md": "- [Refunds](refunds.md)\n",
    ".rotbench/config.yaml": "version: 1\n",
  });
  await rotbench(["quarantine", "refunds.md"], { cwd: dir });
  const write = (name) => host(dir).write(name, "The limit is 60.\n");
  expect(await write("refunds.md")).toMatchObject({ code: 2, stderr: expect.stringContaining("quarantined") });
  expect(await write("other.md")).toMatchObject({ code: 0, stderr: "" });
});

test("the audit of a subfolder says that the history around it was not checked", async () => {
  const { run } = await recordedVault(FIRST);
  expect((await run(["audit", "people"])).stderr).toContain("run `rotbench audit .`");
  expect((await run(["audit"])).stderr).toBe("");
});
