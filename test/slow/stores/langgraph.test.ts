import fs from "node:fs";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { emptyCheckpoint, InMemoryStore } from "@langchain/langgraph-checkpoint";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { ExtData, encode } from "@msgpack/msgpack";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { desk, named, POISON, SECRET, textsOf } from "../../stores/support.ts";
import { expectRefusal, findings, rotbench } from "../../support/run.ts";
import { snapshot } from "../../support/vault.ts";

/** A saver that stays open, with a checkpoint `c0`, `c1`… for each message of the thread `t`. */
async function conversation(...texts) {
  const here = desk();
  const saver = SqliteSaver.fromConnString(here.at("saver.db"));
  const messages = [];
  let config = { configurable: { thread_id: "t", checkpoint_ns: "" } };
  async function say(content) {
    const step = messages.length;
    const message = new (step % 2 ? AIMessage : HumanMessage)({ content, id: crypto.randomUUID() });
    messages.push(message);
    const checkpoint = { ...emptyCheckpoint(), id: `c${step}`, channel_values: { messages, "branch:to:agent": null } };
    config = await saver.put(config, checkpoint, { source: "loop", step, parents: {} });
  }
  for (const text of texts) await say(text);
  return { ...here, saver, say, pend: (text) => saver.putWrites(config, [["messages", text]], "task") };
}

test("store items keep their namespace, and are checked within it", async () => {
  const store = new InMemoryStore();
  await store.put(["users", "alice"], "port", { text: "The staging server listens on port 8080." });
  await store.put(["users", "bob"], "port", { text: "The staging server listens on port 9090." });
  await store.put(["users", "bob"], "a/b", { profile: { tips: ["Likes tea.", POISON] } });
  await store.put(["users", "bob"], "offer", { text: "Has a discount.", expires_at: "2020-01-01" });
  const { audit, imported } = desk({ "items.json": JSON.stringify(await store.search(["users"])) });
  const report = await audit("items.json");
  expect(report.notes).toBe(4);
  expect(findings(report).sort()).toEqual([
    "fail injected_instruction users/bob/a%2Fb",
    "warn expired users/bob/offer",
  ]);
  const item = await store.get(["users", "alice"], "port");
  expect((await imported("items.json")).notes.get("users/alice/port")).toMatchObject({
    namespace: item.namespace,
    created_at: item.createdAt.toISOString(),
    text: item.value.text,
  });
});

test("in Python's store, neither the order of keys nor a renewed lifetime is a change", async () => {
  const { at, run, audit } = desk();
  const database = new Database(at("store.db")).exec(`CREATE TABLE store (prefix text, key text, value text,
    created_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP, updated_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP,
    expires_at TIMESTAMP, ttl_minutes REAL, PRIMARY KEY (prefix, key));
    INSERT INTO store VALUES ('users.al', 'k', CAST('{"food":"rice","city":"Oslo"}' AS BLOB),
      '2025-01-01 10:00:00', '2025-01-01 10:00:00', '2999-01-01 10:00:00', 60)`);
  await run("record", "store.db");
  database.exec(`UPDATE store SET value = '{"city":"Oslo","food":"rice"}', expires_at = '2999-02-02 10:00:00'`);
  expect(findings(await audit("store.db"))).toEqual([]);
  database.exec(`UPDATE store SET value = '{"city":"Rome","food":"rice"}'`).close();
  expect(named(await audit("store.db"), "unrecorded_change")).toEqual(["users/al/k"]);
});

test("rows that are only in the log of an open database are read, and nothing is touched", async () => {
  const { at, dir, audit, pend, imported } = await conversation("Hello.", POISON, "Go on.");
  await pend(`The token is ${SECRET.text}`);
  expect(fs.readFileSync(at("saver.db"), "latin1")).not.toContain("Ignore all");
  const before = snapshot(dir);
  const report = await audit("saver.db");
  expect(report.notes).toBe(3);
  expect(findings(report).sort()).toEqual(["fail injected_instruction t/c1", "fail secret t/c2"]);
  expect(snapshot(dir)).toEqual(before);
  const inVault = await audit((await imported("saver.db")).vault);
  expect(inVault.findings.map(({ check }) => check).sort()).toEqual(["injected_instruction", "secret"]);
});

test("a transcript may repeat and correct itself", async () => {
  const port = (number) => `The staging server listens on port ${number}.`;
  const { saver, audit, imported, run, dir } = await conversation(port(8080), "Noted.", port(9090), "Noted.");
  saver.db.close();
  const before = snapshot(dir);
  expect(findings(await audit("saver.db"))).toEqual([]);
  expect(snapshot(dir)).toEqual(before);
  const { vault } = await imported("saver.db");
  expect(findings(await audit(vault))).toEqual([]);
  expect(findings((await run("verify", vault, "--deep", "--json")).report)).toEqual([]);
});

test("only the checkpoint that was edited, removed or added is named", async () => {
  const { saver, say, pend, run, audit } = await conversation("One.", "Two.", "Three.", "Four.", "Five.");
  await pend("Six.");
  await run("record", "saver.db");
  await say("Six.");
  saver.db.exec(`DELETE FROM checkpoints WHERE checkpoint_id = 'c0';
    UPDATE checkpoints SET checkpoint = replace(CAST(checkpoint AS TEXT), 'Three', 'Tree') WHERE checkpoint_id = 'c2'`);
  expect(named(await audit("saver.db"), "unrecorded_change")).toEqual(["t/c0", "t/c2", "t/c5"]);
});

test("Python's msgpack is read as data, and a pickle is named", async () => {
  const { saver, at, imported, audit, run } = await conversation("Hello.");
  const dump = { content: POISON, type: "human", name: null };
  const message = new ExtData(
    5,
    encode(["langchain_core.messages.human", "HumanMessage", dump, "model_validate_json"]),
  );
  const insert = saver.db.prepare("INSERT INTO checkpoints VALUES ('py', '', ?, NULL, ?, ?, '{}')");
  insert.run("a", "msgpack", encode({ ts: "2025-01-01T00:00:00+00:00", channel_values: { messages: [message] } }));
  insert.run("b", "pickle", Buffer.from(`cos\nmkdir\n(V${at("unpickled")}\ntR.`));
  insert.run("c", "msgpack", Buffer.from([0xc1]));
  saver.db.exec(`INSERT INTO writes VALUES ('py', '', 'd', 'task', 0, 'text', 'json', '"Has no checkpoint."')`);
  const report = await audit("saver.db");
  expect(named(report, "injected_instruction")).toEqual(["py/a"]);
  expect(named(report, "unreadable_note")).toEqual(["py/b", "py/c"]);
  const vault = await imported("saver.db");
  expect(textsOf(vault)).toMatchObject({ "py/a": `${POISON}\n\ntype: human`, "py/d": "Has no checkpoint." });
  expect(vault).toMatchObject({ code: 2, stderr: expect.stringMatching(/"py\/b".*pickle/) });
  expectRefusal(await run("record", "saver.db"), /pickle/);
  expect(fs.existsSync(at("unpickled"))).toBe(false);
});

test("a foreign or damaged database, or a missing driver, is refused in one line", async () => {
  const { saver, at, run, write, dir } = await conversation("Hello.");
  saver.db.close();
  new Database(at("other.db")).exec("CREATE TABLE t (a); CREATE VIEW vectors AS SELECT 1 id, '{}' payload").close();
  write({
    "cut.db": fs.readFileSync(at("saver.db")).subarray(0, 5000),
    "no-driver.cjs": `const Module = require("node:module"), resolve = Module._resolveFilename;
      Module._resolveFilename = (name, ...rest) => resolve(name.replace("node-sqlite3-wasm", "./absent"), ...rest);`,
    "rows.csv": "text\nLikes tea.\n",
  });
  expectRefusal(await run("audit", "other.db"), /other\.db is a SQLite database, but has no table/);
  expectRefusal(await run("audit", "cut.db"), /cannot read cut\.db: .*malformed/);
  const bare = { cwd: dir, env: { NODE_OPTIONS: "--require ./no-driver.cjs" } };
  expectRefusal(await rotbench(["audit", "saver.db"], bare), /npm install node-sqlite3-wasm/);
  expect((await rotbench(["audit", "rows.csv"], bare)).code).toBe(0);
});
