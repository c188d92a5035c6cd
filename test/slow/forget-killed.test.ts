import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { DataDir } from "../../src/integrity/log/data-dir.ts";
import { trustedHistory } from "../../src/integrity/log/inspect.ts";
import { Payloads } from "../../src/integrity/log/payloads.ts";
import { recordedVault, vaultOf } from "../support/history.ts";
import { keyFile } from "../support/keys.ts";
import { HER_DATA, FILES as HER_FILES, holding, INES, LOG, REDACTED } from "../support/mentions.ts";
import { audit, findings, rotbench } from "../support/run.ts";
import { validated } from "../support/schema.ts";
import { makeVault, note, PROJECT, tempFolder } from "../support/vault.ts";
import { killedAtEachStep } from "./support/killed.ts";

// Each test runs the CLI some fifty times.
vi.setConfig({ testTimeout: 600_000 });

const KEPT = "- [Shipping](shipping.md)\n";
const FILES = {
  "MEMORY.md": `- [Customer](duarte.md) — of the bakery\n${KEPT}`,
  "duarte.md": note("She lives above the bakery on Rua das Flores in Porto.", "subject: Ines"),
  "shipping.md": "We ship on Mondays.\n",
};
const read = (...parts) => fs.readFileSync(path.resolve(...parts), "utf8");

test.for([
  ["a note, with a history", true, ["duarte.md"]],
  ["a subject, with none", false, ["--subject", "Ines"]],
])("a forget of %s, is finished by the same call wherever it was killed", async ([, hasHistory, what]) => {
  const prepare = async () => {
    const exported = path.join(tempFolder(), "export.json");
    const args = ["forget", ...what, "--apply", "--export", exported, "--json=true"];
    return { ...(await vaultOf(FILES, hasHistory)), args, exported };
  };
  for await (const { dir, run, args, exported, step } of killedAtEachStep(prepare)) {
    const { stdout, stderr } = await run(args);
    expect(stderr, step).toBe("");
    const { receipt, remains } = validated("forget-report", JSON.parse(stdout));
    expect([remains, read(dir, "MEMORY.md")], step).toEqual([[], KEPT]);
    expect(JSON.parse(read(dir, receipt)).erased, step).toMatchObject({
      notes: 1,
      indexLines: 1,
      entries: hasHistory ? 3 : 0,
    });
    expect((await run(["forget", "--verify", receipt])).code, step).toBe(0);
    expect(read(exported), step).toContain("Rua das Flores");
    const files = fs.readdirSync(dir, { recursive: true }).filter((file) => fs.statSync(path.join(dir, file)).isFile());
    expect(
      files.filter((file) => /bakery|duarte/.test(file + read(dir, file))),
      step,
    ).toEqual([]);
    expect(findings(await audit(dir)), step).toEqual([]);
  }
});

test("a plan of version 1 is still finished", async () => {
  const cwd = makeVault();
  fs.cpSync(path.join(PROJECT, "test/samples/unfinished-v1"), cwd, { recursive: true });
  const call = ["forget", "kiln.md", "--apply", "--key", keyFile(), "--receipt", "receipt.json"];
  expect((await rotbench(call, { cwd })).code).toBe(0);
  expect(JSON.parse(read(cwd, "receipt.json")).erased).toMatchObject({ notes: 1, indexLines: 1 });
});

test("a redaction is finished by the same call wherever it was killed", async () => {
  const args = ["forget", "--subject", "Ines Duarte", "--redact", "--apply"];
  const prepare = async () => ({ ...(await vaultOf({ "ines.md": INES, [LOG]: HER_FILES[LOG] }, true)), args });
  for await (const { dir, run, step } of killedAtEachStep(prepare)) {
    expect((await run(args)).code, step).toBe(0);
    expect([read(dir, LOG), holding(HER_DATA, dir)], step).toEqual([REDACTED, []]);
    expect(
      findings(await audit(dir)).filter((finding) => finding.startsWith("fail")),
      step,
    ).toEqual([]);
  }
});

test("a delta outlives its erased base wherever the forget was killed", async () => {
  const long = "- The nightly backup ran.\n".repeat(200);
  const args = ["forget", "duarte.md", "--apply"];
  const prepare = async () => {
    const logs = [`${long}\n${FILES["duarte.md"]}`, long, `${long}- It ran again.\n`];
    return { ...(await recordedVault({ files: FILES }, ...logs.map((log) => ({ files: { "log.md": log } })))), args };
  };
  for await (const { dir, run, step } of killedAtEachStep(prepare)) {
    expect((await run(args)).code, step).toBe(0);
    expect(holding(/bakery/, dir), step).toEqual([]);
    const history = trustedHistory(new DataDir({ name: dir, root: dir }), {});
    const texts = history.stepsOf("log.md").map(({ entry }) => `${new Payloads(history.dataDir).content(entry)}`);
    expect(texts, step).toEqual([long, `${long}- It ran again.\n`]);
  }
});
