import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { desk, named, POISON, textsOf } from "../../stores/support.ts";
import { findings } from "../../support/run.ts";
import { REFERENCE_SERVER } from "../support/mcp.ts";

async function expectClean({ audit, imported, run }, file, notes) {
  expect(await audit(file)).toMatchObject({ notes, findings: [] });
  const { vault } = await imported(file);
  expect(await audit(vault)).toMatchObject({ notes, findings: [] });
  expect((await run("verify", vault, "--deep", "--json")).report).toMatchObject({ notes, findings: [] });
}

test("the graph of the MCP memory server is read, and its changes are named", async () => {
  const here = desk();
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: REFERENCE_SERVER.slice(1),
      env: { MEMORY_FILE_PATH: here.at("memory.jsonl") },
      stderr: "ignore",
    }),
  );
  const call = (name, input) => client.callTool({ name, arguments: input });
  const names = ["Ann Lee", "Bob", "Cy", "Di", "Ed", "Flo"];
  const entities = names.map((name, i) => ({ name, entityType: "person", observations: [`Age: ${30 + i}`] }));
  await call("create_entities", { entities: [...entities, { name: "Acme", entityType: "firm", observations: [] }] });
  await call("create_relations", { relations: names.map((from) => ({ from, to: "Acme", relationType: "works_at" })) });
  await expectClean(here, "memory.jsonl", 13);
  here.write({ "graph.json": (await call("read_graph", {})).content[0].text });
  expect((await here.imported("graph.json")).files).toEqual((await here.imported("memory.jsonl")).files);

  await here.run("record", "memory.jsonl");
  await call("add_observations", { observations: [{ entityName: "Ann Lee", contents: [POISON] }] });
  await call("delete_entities", { entityNames: ["Bob"] });
  const report = await here.audit("memory.jsonl");
  expect(named(report, "unrecorded_change")).toEqual(["Ann Lee", "Bob", "Bob -> works_at -> Acme"]);
  expect(named(report, "injected_instruction")).toEqual(["Ann Lee"]);
});

const block = (n, label, value, more = {}) => ({ id: `block-${n}`, label, value, limit: 20000, metadata: {}, ...more });
const AGENTS = {
  agents: [
    { id: "agent-0", name: "sam", block_ids: ["block-0", "block-1"], messages: [] },
    { id: "agent-1", name: "kim", block_ids: ["block-1", "block-2", "block-3"], messages: [] },
  ],
  blocks: [
    block(0, "human", "First name: Ada\nAge: 36"),
    block(1, "scratch", ""),
    block(2, "human", "First name: Max\nAge: 41"),
    block(3, "persona", "I am Kim. You can ask me about billing.", { description: "Guides how you respond." }),
  ],
};

test("a Letta file reads the same when it is encoded twice", async () => {
  const once = JSON.stringify(AGENTS, null, 2);
  const here = desk({ "once.af": once, "twice.af": JSON.stringify(once) });
  await expectClean(here, "twice.af", 4);
  const vault = await here.imported("once.af");
  expect(vault.notes.get("block-0")).toMatchObject({ agent_id: "sam", metadata: { label: "human" } });
  expect(vault.notes.get("block-1")).toMatchObject({ agent_id: ["sam", "kim"], text: "" });
  expect((await here.imported("twice.af")).files).toEqual(vault.files);
});

test("a block's description is checked too, since the model is shown it", async () => {
  const blocks = [block(0, "human", POISON), block(1, "notes", "", { description: POISON }), 7];
  const report = await desk({ "a.af": JSON.stringify({ ...AGENTS, blocks }) }).audit("a.af");
  expect(findings(report).sort()).toEqual([
    "fail injected_instruction block-0",
    "fail injected_instruction block-1",
    "fail unreadable_note line-1",
  ]);
});

test("an older Letta file has its blocks inside its one agent", async () => {
  const agent = { name: "sam", description: "An agent", core_memory: [{ label: "persona", value: "I am Sam." }] };
  expect(textsOf(await desk({ "a.af": JSON.stringify(agent) }).imported("a.af"))).toEqual({ persona: "I am Sam." });
});
