import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { signEntry } from "../../src/integrity/log/entry.ts";
import { leafHash } from "../../src/integrity/log/merkle.ts";
import { signerOf } from "../../src/integrity/log/signer.ts";
import { LOG, newKey, recordedVault } from "../support/history.ts";
import { POISON } from "../support/inventory.ts";
import { audit, expectRefusal } from "../support/run.ts";
import { tempFolder, writeFiles } from "../support/vault.ts";
import { alarms, CHECKPOINT, copyOf, fact, fiveNotes, interruption, PACK, read, write, writerFor } from "./support.ts";

function enrolled({ dir, key }) {
  const [owner, writer] = [writerFor(dir, key), writerFor(dir, newKey())];
  owner.append([{ op: "enrol", writer: writer.key }]);
  return { owner, writer };
}

const POLICIES = {
  ".rotbench/config.yaml": ({ dir }) => write(dir, ".rotbench/config.yaml", "version: 1\nignore: [bad.md]\n"),
  ".hsmignore": ({ dir }) => write(dir, ".hsmignore", "bad.md\n"),
  ".rotbench/baseline.json": ({ run }) => run(["audit", "--update-baseline"]),
};

test.for(Object.keys(POLICIES))("%s waives poison only once the owner has recorded it", async (file) => {
  const vault = await recordedVault({ files: { "a.md": fact("a"), "bad.md": fact("bad", POISON) } });
  const { dir, signer } = vault;
  const isPoisoned = async (folder, options) =>
    (await audit(folder, options)).findings.some(({ check, waived }) => check === "injected_instruction" && !waived);
  const { owner, writer } = enrolled(vault);
  await POLICIES[file](vault);
  expect(await isPoisoned(dir)).toBe(true);
  writer.append([writer.writing(file)]);
  // The owner's next `record` does not pick up what a writer has recorded.
  await vault.record({ files: {} });
  expect(await isPoisoned(dir)).toBe(true);
  fs.appendFileSync(path.join(dir, file), "\n");
  expect((await vault.run(["record"])).stdout).toContain(`${file}  (now trusted to waive any check)`);
  expect(await isPoisoned(dir)).toBe(false);
  expect((await vault.run(["audit"])).code).toBe(0);
  // Anyone can make a key and a history, so the owner must be known from outside.
  expect(await isPoisoned(copyOf(dir))).toBe(true);
  expect(await isPoisoned(copyOf(dir), { signer })).toBe(false);
  fs.appendFileSync(path.join(dir, file), "\n");
  expect(await isPoisoned(dir)).toBe(true);
  owner.append([owner.writing(file)]);
  expect(await isPoisoned(dir)).toBe(false);
});

describe("a writer's key", () => {
  test("appends from `enrol` until `--revoke`, and can never `record` or `enrol`", async () => {
    const { dir, run, signer } = await fiveNotes();
    const key = path.join(tempFolder(), "writer");
    const { stdout } = await run(["enrol", "--writer", key]);
    const writer = writerFor(writeFiles(dir, { "f.md": fact("f") }), key);
    expect(stdout).toBe(`${writer.key}\n`);
    expectRefusal(await run(["record", "--key", key]), /this key is not the owner's/);
    expectRefusal(await run(["enrol", "--key", key, "--writer", "ab".repeat(32)]), /this key is not the owner's/);
    writer.append([writer.writing("f.md")]);
    expect(await alarms(dir, { signer })).toEqual([]);
    expect((await run(["enrol", "--revoke", "--writer", writer.key])).code).toBe(0);
    expect(() => writer.append([{ op: "event" }])).toThrow(/not enrolled/);
    expect(await alarms(dir, { signer })).toEqual([]);
  });

  test("cannot do what is the owner's alone", async () => {
    const vault = await fiveNotes();
    const { writer } = enrolled(vault);
    for (const draft of [
      { op: "enrol", writer: "ab".repeat(32) },
      { op: "erase", erases: [1] },
      { ...writer.writing("a.md"), reason: "release" },
    ])
      expect(() => writer.append([draft])).toThrow(/only the owner's key/);
    expect(await alarms(vault.dir)).toEqual([]);
  });

  test("forges, if it signs an entry after its revocation", async () => {
    const [{ dir, key }, stolen] = [await fiveNotes(), signerOf(fs.readFileSync(newKey()))];
    writerFor(dir, key).append(["enrol", "revoke"].map((op) => ({ op, writer: stolen.key })));
    const last = read(dir, LOG).toString().trimEnd().split("\n").at(-1);
    const { v, vault, time } = JSON.parse(last);
    const prev = leafHash(Buffer.from(last)).toString("base64");
    fs.appendFileSync(
      path.join(dir, LOG),
      `${signEntry({ v, vault, time, prev, seq: 8, batch: 8, op: "event" }, stolen)}\n`,
    );
    expect(await alarms(dir)).toEqual([expect.stringMatching(/forge: entry 8/)]);
  });

  test("does not spoil the history by finishing its own revocation", async () => {
    const vault = await fiveNotes();
    const { owner, writer } = enrolled(vault);
    expect(() => owner.append([{ op: "revoke", writer: writer.key }], interruption)).toThrow("interrupted");
    const before = [LOG, CHECKPOINT].map((file) => read(vault.dir, file));
    expect(() => writer.append([{ op: "event" }])).toThrow(/not enrolled/);
    expect([LOG, CHECKPOINT].map((file) => read(vault.dir, file))).toEqual(before);
    expect(await alarms(vault.dir)).toEqual([]);
  });

  test("cannot break the audit with a payload of another shape", async () => {
    const vault = await fiveNotes();
    const { writer } = enrolled(vault);
    writer.append([{ ...writer.writing("a.md"), path: ["a.md"], actor: 7 }]);
    fs.rmSync(path.join(vault.dir, "a.md"));
    expect(await alarms(vault.dir)).toEqual([expect.stringMatching(/entry 7\): removed/)]);
  });
});

test("an erased entry leaves no payload, and the log still verifies", async () => {
  const vault = await recordedVault({ files: { "a.md": fact("a"), "b.md": "Quagga.\n" } }, { files: { "b.md": null } });
  writerFor(vault.dir, vault.key).append([{ op: "erase", erases: [2, 3] }]);
  expect(read(vault.dir, PACK).toString()).not.toMatch(/Quagga|b\.md/);
  expect(await alarms(vault.dir)).toEqual([]);
});
