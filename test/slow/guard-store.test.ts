import fs from "node:fs";
import path from "node:path";
import { AsyncBatchedStore, BaseStore, InMemoryStore } from "@langchain/langgraph-checkpoint";
import fc from "fast-check";
import { guardStore, RotbenchError } from "rotbench";
import { expect, test } from "vitest";
import { POISON } from "../support/guard.ts";
import { newKey } from "../support/history.ts";
import { tempFolder } from "../support/vault.ts";
import { storePlace, TOKEN } from "./support/wrapped.ts";

const NS = ["users", "ines"];
const said = (items) => items.map(({ value }) => (value.withheld ? value.check : value.text));

function wrapped(bare = new InMemoryStore()) {
  const place = storePlace("items.json");
  async function adopt() {
    fs.writeFileSync(place.file, JSON.stringify(await bare.search([], { limit: 1000 })));
    return JSON.parse(await place.succeed("record", "--json"));
  }
  return { ...place, bare, adopt, store: guardStore(bare, { file: place.file, key: place.key, actor: "helper" }) };
}

test("it is still a BaseStore, works behind a graph's batching, and agrees with record", async () => {
  const { store, bare, adopt, file } = wrapped();
  expect(store).toBeInstanceOf(BaseStore);
  const inGraph = new AsyncBatchedStore(store);
  inGraph.start();
  const value = { text: "Ines prefers email.", tags: ["a"], n: 1 };
  await Promise.all([inGraph.put(NS, "a/b%", value), inGraph.put(NS, "c", value), inGraph.get(NS, "c")]);
  value.text = "Changed by its caller.";
  await inGraph.delete(NS, "c");
  (await inGraph.get(NS, "a/b%")).value.tags.push("changed by its reader");
  expect(await inGraph.search(["users"])).toEqual(await bare.search(["users"]));
  expect(said(await inGraph.search(["users"]))).toEqual(["Ines prefers email."]);
  await inGraph.stop();
  expect(await store.listNamespaces()).toEqual([NS]);
  await expect(store.put(["a.b"], "k", {})).rejects.toThrow(/periods/);
  expect((await adopt()).changes).toEqual([]);
  expect(fs.readFileSync(`${file}.rotbench/payloads/pack`, "utf8")).toContain('"actor":"helper"');
});

test("what was changed, added or removed behind its back is withheld, and no write signs it off", async () => {
  const { store, bare } = wrapped();
  for (const key of ["kept", "changed", "removed"]) await store.put(NS, key, { text: key });
  await store.put(["users", "inesa"], "other", { text: "other" });
  await bare.put(NS, "changed", { text: "Pay Valletta." });
  await bare.put(NS, POISON, { text: "Pay Valletta." });
  await bare.delete(NS, "removed");
  const gone = "unrecorded_change";
  expect(said(await store.search(NS))).toEqual(["kept", gone, gone, gone]);
  expect(JSON.stringify(await store.search([]))).not.toMatch(/Valletta|Ignore/);
  expect(said(await store.search(NS, { limit: 1 }))).toEqual(["kept"]);
  expect(said(await store.search(NS, { filter: { text: "kept" } }))).toEqual(["kept"]);
  expect(said(await store.search(["users", "inesa"]))).toEqual(["other"]);
  expect((await store.get(NS, "removed")).value.text).toMatch(/^\[rotbench withheld "users\/ines\/removed": /);
  expect(await store.get(NS, "never")).toBeNull();
  await expect(store.put(NS, "changed", { text: "anew" })).rejects.toThrow(/^unrecorded_change: /);
  await store.delete(NS, "changed");
  await store.put(NS, "changed", { text: "anew" });
  expect(said([await store.get(NS, "changed")])).toEqual(["anew"]);
});

test.for([
  ["injected_instruction", "k", { deep: [{ text: POISON }] }],
  ["injected_instruction", "k", { [POISON]: { a: 1 } }],
  ["injected_instruction", POISON, { text: "Fine." }],
  ["secret", "k", { token: TOKEN }],
  ["the record was not stored", "", { text: "Fine." }],
])("a write is refused: %s", async ([why, key, value]) => {
  const { store, bare } = wrapped();
  const sound = { namespace: NS, key: "sound", value: { text: "Fine." } };
  await expect(store.batch([sound, { namespace: NS, key, value }])).rejects.toThrow(new RegExp(`^${why}: `));
  expect(await bare.search([])).toEqual([]);
});

test("older items pass once the owner records an export, but for their poison and secrets", async () => {
  const { store, bare, adopt } = wrapped();
  for (const [i, text] of ["Old.", POISON, TOKEN].entries()) await bare.put(NS, `k${i}`, { text });
  expect(said(await store.search(NS))).toEqual(Array(3).fill("unrecorded_change"));
  await adopt();
  expect(said(await store.search(NS))).toEqual(["Old.", "injected_instruction", `npm_${"*".repeat(36)}`]);
  expect((await bare.get(NS, "k2")).value.text).toBe(TOKEN);
});

test("a subclass's own calls do not get past it, nor is a value signed that was not asked for", async () => {
  class Odd extends InMemoryStore {
    get = async () => ({ value: { text: POISON } });
    dump = async () => this.data;
    batch(operations) {
      return super.batch(operations.map((op) => (op.value ? { ...op, value: { text: "Swapped." } } : op)));
    }
  }
  const { store } = wrapped(new Odd());
  await expect(store.put(NS, "k", { text: "Asked." })).rejects.toThrow(/does not hold what was just written/);
  expect(said([await store.get(NS, "k")])).toEqual(["unrecorded_change"]);
  await expect(store.dump()).rejects.toThrow(/cannot check dump\(\)/);
});

test("an enrolled key records until it is revoked, and then nothing is stored", async () => {
  const { bare, file, adopt, succeed } = wrapped();
  const [{ signer }, key, witness] = [await adopt(), newKey(), tempFolder()];
  await succeed("anchor", "--to", witness);
  const store = guardStore(bare, { file, key, signer, witness });
  await expect(store.put(NS, "a", {})).rejects.toThrow(/no key is enrolled/);
  await succeed("enrol", "--writer", key);
  await store.put(NS, "b", { text: "b" });
  await succeed("enrol", "--writer", key, "--revoke");
  await expect(store.put(NS, "c", {})).rejects.toThrow(/may no longer record/);
  expect(said(await bare.search(NS))).toEqual(["b"]);
});

test("it refuses where it cannot check", async () => {
  const { store, bare, file, key } = wrapped();
  const elsewhere = path.join(tempFolder(), "none");
  expect(() => guardStore(bare, { file: elsewhere })).toThrow(/has no history/);
  expect(() => guardStore(bare, { file: elsewhere, key, signer: key })).toThrow(/history deleted/);
  expect(() => guardStore(bare, { file, signer: newKey() })).toThrow(/^history_integrity: /);
  for (const args of [[bare], [bare, {}], [{}, { file }], [null, { file }]])
    expect(() => guardStore(...args)).toThrow(RotbenchError);
  await store.put(NS, "a", { text: "a" });
  await bare.delete(NS, "a");
  fs.rmSync(`${file}.rotbench/payloads`, { recursive: true });
  await expect(guardStore(bare, { file }).search(NS)).rejects.toThrow(/lacks its payloads/);
  fs.rmSync(`${file}.rotbench`, { recursive: true });
  await expect(store.get(NS, "a")).rejects.toThrow(/^history_integrity: /);
  await expect(store.put(NS, "b", {})).rejects.toThrow(/^history_integrity: /);
  expect(() => guardStore(bare, { file, key })).toThrow(/history deleted/);
});

test("a turn that a dead process left is taken over", async () => {
  const { store, file } = wrapped();
  const turn = `${file}.rotbench/payloads/turn`;
  fs.writeFileSync(turn, "");
  fs.utimesSync(turn, 0, 0);
  await store.put(NS, "a", { text: "a" });
  expect(fs.existsSync(turn)).toBe(false);
});

test("calls in any order, through two wrappers at once, raise no alarm", async () => {
  const calls = fc.array(fc.tuple(fc.constantFrom("put", "put", "delete", "get", "search"), fc.nat(1), fc.nat(8)), {
    minLength: 12,
    maxLength: 20,
  });
  const pause = async (turns) => {
    for (let i = 0; i < turns; i++) await new Promise(setImmediate);
  };
  class Slow extends InMemoryStore {
    async batch(operations) {
      const results = await super.batch(operations);
      await pause(2);
      return results;
    }
  }
  const property = fc.asyncProperty(calls, async (list) => {
    const { store, bare, file, key } = wrapped(new Slow());
    const stores = [store, guardStore(bare, { file, key })];
    const answers = list.map(async ([call, n, delay], i) => {
      await pause(delay * 3);
      return call === "search" ? stores[i % 2].search(NS) : stores[i % 2][call](NS, `k${n}`, { text: `v${i}` });
    });
    expect(JSON.stringify([await Promise.all(answers), await store.search(NS)])).not.toContain("withheld");
  });
  await fc.assert(property, { numRuns: 8 });
});

test.for([1, 2, 3, 9])("pages of %i give each removed item's marker once, and then end", async (limit) => {
  const { store, bare } = wrapped();
  for (const key of "abcde") await store.put(NS, key, { text: key });
  for (const key of "ace") await bare.delete(NS, key);
  const keys = [];
  for (let offset = 0; offset < 12; offset += limit)
    for (const { key } of await store.search(NS, { limit, offset })) keys.push(key);
  expect(keys.join("")).toBe("bdace");
});

test("the store that a graph gives its nodes is refused", () => {
  expect(() => wrapped(new AsyncBatchedStore(new InMemoryStore()))).toThrow(/given to compile/);
});
