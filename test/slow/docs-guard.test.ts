import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { testExamples } from "../support/doc-examples.ts";
import { installPackages, pinSigner } from "../support/doc-programs.ts";
import { writeFiles } from "../support/vault.ts";
import { connect, REFERENCE_SERVER } from "./support/mcp.ts";
import { mem0At } from "./support/wrapped.ts";

/** Mem0 with a stand-in for each model, so that it needs no network. */
const MEM0_CONFIG = `
const embedder = { embedQuery: async () => [1, 0], embedDocuments: async (texts) => texts.map(() => [1, 0]) };
const memory = [{ id: "0", text: "Ines prefers email.", attributed_to: "user" }];
export default {
  embedder: { provider: "langchain", config: { model: embedder } },
  llm: { provider: "langchain", config: { model: { invoke: async () => ({ content: JSON.stringify({ memory }) }) } } },
  vectorStore: { provider: "memory", config: { dimension: 2, dbPath: "vector_store.db" } },
  disableHistory: true,
};`;

const UNWRAPPED_STORE = `
import fs from "node:fs";
import { InMemoryStore } from "@langchain/langgraph-checkpoint";
const unwrappedStore = new InMemoryStore();
await unwrappedStore.put(["users", "ines"], "contact", { text: "Ines prefers email." });
`;

testExamples("docs/reference/guard-store.md", async ({ cwd, sh, run, code }) => {
  installPackages(cwd, "mem0ai", "@langchain");
  writeFiles(cwd, {
    "mem0-config.mjs": MEM0_CONFIG,
    "mem0.mjs": code("js"),
    "graph.mjs": code("js"),
    "export.mjs": UNWRAPPED_STORE + code("js"),
  });
  await mem0At(path.join(cwd, "vector_store.db")).add("Rui prefers calls.", { userId: "rui", infer: false });
  await run();
  await pinSigner(sh, "vector_store.db");
  await sh("MEM0_TELEMETRY=false node mem0.mjs # exits 0");
  expect(JSON.parse(await sh("rotbench audit vector_store.db --json"))).toMatchObject({ notes: 2, findings: [] });

  await sh("HSM_SIGNING_KEY=keys/app rotbench keygen && node graph.mjs # exits 0");
  expect(fs.readFileSync(path.join(cwd, "run-17.rotbench/payloads/pack"), "utf8")).toContain("Ines prefers email.");

  await sh("mkdir older && cd older && node ../export.mjs && rotbench record run-17 # exits 0");
  expect(JSON.parse(await sh("rotbench audit run-17 --json"))).toMatchObject({ notes: 1, findings: [] });
});

testExamples("docs/reference/mcp.md", async ({ home, cwd, sh, run, code }) => {
  writeFiles(cwd, { "memory/refunds.md": "The refund limit is 200 EUR.\n", "tools.yaml": code("yaml") });
  await run();
  const { args } = JSON.parse(code("json").replace("/home/kim", home)).mcpServers.memory;
  const { call } = await connect(args.slice(1), { HOME: home });
  expect((await call("recall", { query: "refund" })).text).toContain("200 EUR");
  expect(await call("remember", { text: "Ines prefers email." })).toMatchObject({ isError: false });

  const server = `#!/bin/sh\nexec "${REFERENCE_SERVER.join('" "')}"\n`;
  for (const name of ["mcp-server-memory", "my-server"])
    fs.writeFileSync(path.join(cwd, name), server, { mode: 0o755 });
  await sh('PATH="$PATH:$PWD"');
  await run();
  expect(fs.existsSync(path.join(cwd, "calls/.rotbench"))).toBe(true);
});
