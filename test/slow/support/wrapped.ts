import { createRequire } from "node:module";
import path from "node:path";
import { expect } from "vitest";
import { noise } from "../../support/credentials.ts";
import { newKey } from "../../support/history.ts";
import { execute } from "../../support/run.ts";
import { tempFolder } from "../../support/vault.ts";

export const TOKEN = `npm_${noise("wrapped", 36)}`;

/** Where a store's file may lie, with its owner's key. `run` calls the CLI on it as the owner. */
export function storePlace(name) {
  const [file, key] = [path.join(tempFolder(), name), newKey()];
  const env = { XDG_STATE_HOME: process.env.XDG_STATE_HOME, HSM_SIGNING_KEY: key };
  const run = (command, ...args) => execute([command, file, ...args], { env });
  async function succeed(...args) {
    const { code, stdout, stderr } = await run(...args);
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }
  return { file, key, run, succeed };
}

/** The real Mem0, offline. Its model always extracts the facts in `extracted`. */
export function mem0At(dbPath, extracted = []) {
  Object.assign(process.env, { MEM0_TELEMETRY: "false", MEM0_DIR: path.join(path.dirname(dbPath), "mem0") });
  const { Memory } = createRequire(import.meta.url)("mem0ai/oss");
  const embedder = { embedQuery: async () => [1, 0], embedDocuments: async (texts) => texts.map(() => [1, 0]) };
  const memory = extracted.map((text, i) => ({ id: String(i), text, attributed_to: "user" }));
  return new Memory({
    embedder: { provider: "langchain", config: { model: embedder } },
    llm: {
      provider: "langchain",
      config: { model: { invoke: async () => ({ content: JSON.stringify({ memory }) }) } },
    },
    vectorStore: { provider: "memory", config: { dimension: 2, dbPath } },
    disableHistory: true,
  });
}
