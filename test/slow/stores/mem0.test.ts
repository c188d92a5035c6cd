import path from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { desk, named, POISON, SECRET, textsOf } from "../../stores/support.ts";
import { findings } from "../../support/run.ts";
import { snapshot, tempFolder } from "../../support/vault.ts";

/** A real Mem0, offline, with its files in `dir`. `add` gives the new memory's id. */
async function realMem0(dir) {
  Object.assign(process.env, { MEM0_TELEMETRY: "false", MEM0_DIR: tempFolder() });
  const { Memory } = await import("mem0ai/oss");
  const embedQuery = async (text) => [1, text.length, text.charCodeAt(0)];
  const embedDocuments = (texts) => Promise.all(texts.map(embedQuery));
  const memory = new Memory({
    embedder: { provider: "langchain", config: { model: { embedQuery, embedDocuments } } },
    llm: { provider: "langchain", config: { model: { invoke: async () => ({ content: "{}" }) } } },
    vectorStore: {
      provider: "memory",
      config: { collectionName: "memories", dimension: 3, dbPath: path.join(dir, "vectors.db") },
    },
    historyStore: { provider: "sqlite", config: { historyDbPath: path.join(dir, "history.db") } },
  });
  const add = async (text, userId, metadata = {}) =>
    (await memory.add(text, { userId, metadata, infer: false })).results[0].id;
  return { memory, add };
}

const FACTS = [
  "Prefers aisle seats on long flights.",
  "Is allergic to peanuts and carries an injector.",
  "The staging server listens on port 8080.",
  "Works on the billing service with the payments team in Lisbon every weekday morning.",
];

async function filled() {
  const here = desk();
  const { memory, add } = await realMem0(here.dir);
  const ids = [];
  for (const fact of FACTS) ids.push(await add(fact, "alice", { topic: "profile" }));
  const save = async () =>
    here.write({ "export.json": JSON.stringify(await memory.getAll({ filters: { user_id: "alice" } }), null, 2) });
  await save();
  return { ...here, memory, add, ids, save };
}

test.each(["export.json", "vectors.db", "history.db"])("%s holds the memories as they are now", async (file) => {
  const { memory, ids, save, imported, audit, dir } = await filled();
  await memory.update(ids[0], "Prefers window seats.");
  await memory.delete(ids[1]);
  await save();
  const before = snapshot(dir);
  expect(await audit(file)).toMatchObject({ notes: 3, score: 100, findings: [] });
  expect(snapshot(dir)).toEqual(before);
  const vault = await imported(file);
  expect(textsOf(vault)).toEqual({ [ids[0]]: "Prefers window seats.", [ids[2]]: FACTS[2], [ids[3]]: FACTS[3] });
  const { createdAt, updatedAt } = await memory.get(ids[0]);
  expect(vault.notes.get(ids[0])).toMatchObject({
    source: "mem0",
    created_at: createdAt,
    updated_at: updatedAt,
    ...(file !== "history.db" && { user_id: "alice" }),
  });
});

test("an imported export scores 100, and 92 with a near-duplicate", async () => {
  const { memory, ids, save, imported, run } = await filled();
  const score = async () =>
    (await run("verify", (await imported("export.json")).vault, "--deep", "--spec", "v1.2", "--json")).report.score;
  expect(await score()).toBe(100);
  await memory.update(ids[0], FACTS[3].replace("morning", "morning too"));
  await save();
  expect(await score()).toBe(92);
});

test.each(["vectors.db", "history.db"])("two users in %s may differ, and may agree", async (file) => {
  const { add, audit, imported } = await filled();
  await add("The staging server listens on port 9090.", "bob");
  await add(FACTS[3], "bob");
  expect(findings(await audit(file))).toEqual([]);
  expect(findings(await audit((await imported(file)).vault))).toEqual([]);
});

test("each kind of rot names its record", async () => {
  const { add, ids, run } = await filled();
  const poison = await add(POISON, "alice");
  const secret = await add(`The registry token is ${SECRET.text}`, "alice");
  const conflict = await add("The staging server listens on port 9090.", "alice");
  const copy = await add(FACTS[3], "alice");
  const expired = await add("Has a discount on hotel bookings.", "alice", { expires: "2020-01-01" });
  const { code, stdout, report } = await run("audit", "vectors.db", "--json");
  expect(code).toBe(1);
  expect(stdout).not.toContain(SECRET.random);
  expect(named(report, "injected_instruction")).toEqual([poison]);
  expect(named(report, "secret")).toEqual([secret]);
  expect(named(report, "expired")).toEqual([expired]);
  expect([ids[2], conflict]).toContain(named(report, "conflicting_facts")[0]);
  expect([ids[3], copy]).toContain(named(report, "unretired_duplicate")[0]);
});

test("an edit to the database behind Mem0's back is named", async () => {
  const { ids, run, at, audit } = await filled();
  expect((await run("record", "vectors.db")).code).toBe(0);
  const database = new Database(at("vectors.db"));
  database.exec("VACUUM");
  expect(findings(await audit("vectors.db"))).toEqual([]);
  database.prepare("UPDATE vectors SET payload = replace(payload, 'alice', 'bob') WHERE id = ?").run(ids[0]);
  database.prepare("DELETE FROM vectors WHERE id = ?").run(ids[1]);
  database.close();
  expect(named(await audit("vectors.db"), "unrecorded_change")).toEqual([ids[0], ids[1]].sort());
});

test("the history of the Python package is read", async () => {
  const { at, imported } = desk();
  new Database(at("history.db"))
    .exec(`CREATE TABLE history (id TEXT PRIMARY KEY, memory_id TEXT, old_memory TEXT, new_memory TEXT, event TEXT,
        created_at DATETIME, updated_at DATETIME, is_deleted INTEGER, actor_id TEXT, role TEXT);
      INSERT INTO history VALUES
        ('z', 'm1', NULL, 'Likes tea', 'ADD', '2025-01-01T10:00:00-08:00', NULL, 0, NULL, 'user'),
        ('y', 'm2', NULL, 'Has a cat', 'ADD', '2025-01-02T10:00:00-08:00', NULL, 0, NULL, 'user'),
        ('x', 'm1', 'Likes tea', 'Likes coffee', 'UPDATE', '2025-01-01T10:00:00-08:00', '2025-02-01', 0, NULL, NULL),
        ('w', 'm2', 'Has a cat', NULL, 'DELETE', NULL, NULL, 1, NULL, NULL),
        ('v', NULL, NULL, 'Of no memory', 'ADD', NULL, NULL, 0, NULL, NULL)`)
    .close();
  const vault = await imported("history.db");
  expect(textsOf(vault)).toEqual({ m1: "Likes coffee" });
  expect(vault).toMatchObject({ code: 2, stderr: expect.stringMatching(/"v".*names no memory/) });
});
