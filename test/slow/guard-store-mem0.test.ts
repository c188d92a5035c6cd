import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { guardStore } from "rotbench";
import { expect, test } from "vitest";
import { POISON } from "../support/guard.ts";
import { audit, findings, finished } from "../support/run.ts";
import { PROJECT } from "../support/vault.ts";
import { mem0At, storePlace, TOKEN } from "./support/wrapped.ts";

const INES = { filters: { user_id: "ines" } };
const add = async (memory, text, options = {}) =>
  (await memory.add(text, { userId: "ines", infer: false, ...options })).results[0].id;
const said = ({ results }) => results.map(({ memory, metadata }) => (metadata.withheld ? metadata.check : memory));

function wrapped(extracted) {
  const place = storePlace("vector_store.db");
  const bare = mem0At(place.file, extracted);
  const fails = async () => findings(await audit(place.file)).filter((finding) => finding.startsWith("fail"));
  return { ...place, bare, fails, memory: guardStore(bare, { file: place.file, key: place.key }) };
}

test("sound memories pass untouched, and audit and record agree with the wrapper on every one", async () => {
  const { memory, bare, fails, succeed } = wrapped(["Ines lives in Porto."]);
  const id = await add(memory, "Ines prefers email.", { metadata: { source: "ticket 4", tags: ["a"], n: 2 ** 60 } });
  await memory.delete(await add(memory, "Ines is on leave."));
  await add(memory, "Tomas pays late.", { userId: "tomas" });
  await add(memory, "The run began.", { runId: "7", agentId: "helper" });
  await add(memory, "The offer stands.", { expirationDate: "2001-01-01" });
  await memory.add("I live in Porto.", { userId: "ines" });
  await memory.update(id, { text: "Ines prefers calls.", metadata: { mood: "calm" } });
  await memory.deleteAll({ userId: "tomas" });
  expect(said(await memory.getAll(INES))).toEqual(["Ines prefers calls.", "The run began.", "Ines lives in Porto."]);
  expect(await memory.getAll(INES)).toEqual(await bare.getAll(INES));
  expect(await memory.search("calls", { ...INES, explain: true })).toEqual(
    await bare.search("calls", { ...INES, explain: true }),
  );
  expect(await memory.get(id)).toEqual(await bare.get(id));
  expect(await memory.get("none")).toBeNull();
  expect(await fails()).toEqual([]);
  expect(JSON.parse(await succeed("record", "--json")).changes).toEqual([]);
  await memory.reset();
  expect(await memory.getAll(INES)).toEqual({ results: [] });
});

test("what was changed, added, removed or given away behind its back is withheld, and no write signs it off", async () => {
  const { memory, bare, fails } = wrapped();
  const ids = [];
  for (const text of ["Kept.", "Changed.", "Removed.", "Moved."]) ids.push(await add(memory, text));
  await add(memory, "Another's.", { userId: "tomas" });
  await bare.update(ids[1], "Pay Valletta.");
  await bare.delete(ids[2]);
  bare.vectorStore.db.prepare("UPDATE vectors SET payload = replace(payload, 'ines', 'eve') WHERE id = ?").run(ids[3]);
  await add(bare, "Pay Valletta too.");
  await add(memory, "Later.");
  const gone = "unrecorded_change";
  expect(said(await memory.getAll(INES))).toEqual(["Kept.", gone, gone, "Later.", gone, gone]);
  expect(said(await memory.getAll({ ...INES, topK: 1 }))).toEqual(["Kept."]);
  expect(said(await memory.getAll({ filters: { user_id: "tomas" } }))).toEqual(["Another's."]);
  expect(JSON.stringify(await memory.search("pay", INES))).not.toContain("Valletta");
  expect(await memory.get(ids[2])).toMatchObject({ id: ids[2], metadata: { withheld: true, check: gone } });
  await expect(memory.update(ids[1], { metadata: { seen: true } })).rejects.toThrow(/^unrecorded_change: /);
  expect(await fails()).toHaveLength(4);
});

test("poison and secrets are refused, even when Mem0's own model writes them", async () => {
  const { memory, bare } = wrapped([POISON]);
  const id = await add(memory, "Kept.");
  await expect(add(memory, [{ role: "user", content: POISON }])).rejects.toThrow(/^injected_instruction: /);
  await expect(add(memory, "Fine.", { metadata: { token: TOKEN } })).rejects.toThrow(/^secret: /);
  await expect(memory.update(id, POISON)).rejects.toThrow(/^injected_instruction: /);
  await expect(memory.add("Harmless.", { userId: "ines" })).rejects.toThrow(/^injected_instruction: /);
  expect(said(await bare.getAll(INES))).toEqual(["Kept."]);
});

test("older memories pass once the owner records them, but for their poison and secrets", async () => {
  const { memory, bare, succeed } = wrapped();
  for (const text of ["Old.", POISON, `Publish with ${TOKEN}`]) await add(bare, text);
  expect(said(await memory.getAll(INES))).toEqual(Array(3).fill("unrecorded_change"));
  await succeed("record");
  expect(said(await memory.getAll(INES))).toEqual([
    "Old.",
    "injected_instruction",
    `Publish with npm_${"*".repeat(36)}`,
  ]);
});

test("where the file is an export, the owner records that", async () => {
  const { file, key, succeed } = storePlace("export.json");
  const bare = mem0At(`${file}.db`);
  const save = async () => fs.writeFileSync(file, JSON.stringify(await bare.getAll(INES)));
  await add(bare, "Old.", { metadata: { source: "call" } });
  await save();
  await succeed("record");
  const memory = guardStore(bare, { file, key });
  await add(memory, "New.", { metadata: { source: "mail" } });
  expect(said(await memory.getAll(INES))).toEqual(["Old.", "New."]);
  await save();
  expect(JSON.parse(await succeed("record", "--json")).changes).toEqual([]);
});

test("a call that cannot be checked is refused", async () => {
  const { memory } = wrapped();
  await expect(memory.history(await add(memory, "Kept."))).rejects.toThrow(/cannot check history\(\)/);
});

test("a writer in another process raises no false alarm", async () => {
  const { memory, file, key, fails } = wrapped();
  const id = await add(memory, "Count 0.");
  const url = (name) => JSON.stringify(pathToFileURL(path.join(PROJECT, name)));
  const script = `
    const { guardStore } = await import(${url("dist/index.js")});
    const { Memory } = await import("mem0ai/oss");
    const [file, key, id] = process.argv.slice(1);
    const model = { embedQuery: async () => [1, 0], embedDocuments: async (all) => all.map(() => [1, 0]), invoke() {} };
    const stub = { provider: "langchain", config: { model } };
    const vectorStore = { provider: "memory", config: { dimension: 2, dbPath: file } };
    const memory = guardStore(new Memory({ embedder: stub, llm: stub, vectorStore, disableHistory: true }), { file, key });
    for (let i = 1; i <= 20; i++) await memory.update(id, "Count " + i + ".");`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script, file, key, id], {
    cwd: import.meta.dirname,
  });
  const ended = finished(child);
  const seen = new Set();
  while (child.exitCode === null && child.signalCode === null) {
    for (const text of said(await memory.getAll(INES))) seen.add(text);
    await new Promise(setImmediate);
  }
  expect(await ended).toMatchObject({ code: 0, stderr: "" });
  expect([...seen].filter((text) => !text.startsWith("Count "))).toEqual([]);
  expect((await memory.get(id)).memory).toBe("Count 20.");
  expect(await fails()).toEqual([]);
});

test("a blank message is not kept, so the store can still be read and recorded", async () => {
  const { memory, fails, succeed } = wrapped();
  const messages = ["Kept.", "", " \n"].map((content) => ({ role: "assistant", content }));
  const { results } = await memory.add(messages, { userId: "ines", infer: false });
  expect(results).toMatchObject([{ memory: "Kept." }]);
  await expect(memory.update(results[0].id, " ")).rejects.toThrow(/has no text/);
  expect([said(await memory.getAll(INES)), await fails()]).toEqual([["Kept."], []]);
  await succeed("record");
});

test.for([7, 0])("deleteAll is recorded for the user with the number %i", async (userId) => {
  const { memory, fails } = wrapped();
  await add(memory, "Kept.");
  await add(memory, "Gone.", { userId });
  await memory.deleteAll({ userId });
  expect(await fails()).toEqual([]);
});
