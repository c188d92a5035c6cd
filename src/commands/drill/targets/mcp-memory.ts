// The reference MCP memory server. A record is an entity with one observation, and its metadata the entity's type.

import fs from "node:fs";
import path from "node:path";
import { packageVersion } from "../../../base/lazy.ts";
import { overwrite } from "../folders.ts";
import type { Fact, RawAccess, RawRecord, Store, StoreFolders, Target } from "../target.ts";
import { folderOfPackage, loadInstalled, missingPackages } from "./installed.ts";
import { bareAndRecorded } from "./recorded-file.ts";

const SERVER = "@modelcontextprotocol/server-memory";
const CLIENT = "@modelcontextprotocol/client";

interface Entity {
  readonly name: string;
  readonly entityType: string;
  readonly observations: readonly string[];
}

const fileIn = ({ files }: StoreFolders): string => path.join(files, "memory.jsonl");
const entityOf = ({ id, text, source }: RawRecord): Entity => ({ name: id, entityType: source, observations: [text] });
const recordOf = ({ name, entityType, observations }: Entity): RawRecord => ({
  id: name,
  text: observations.join("\n"),
  source: entityType,
});
const nextOf = (records: readonly RawRecord[], fact: Fact): RawRecord => ({
  ...fact,
  id: `fact-${records.length + 1}`,
});

function rawEntities(file: string): RawAccess {
  async function list(): Promise<RawRecord[]> {
    const lines = fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n") : [];
    return lines.map((line) => recordOf(JSON.parse(line)));
  }
  async function change(edit: (records: RawRecord[]) => RawRecord[]): Promise<void> {
    const lines = edit(await list()).map((record) => JSON.stringify({ type: "entity", ...entityOf(record) }));
    overwrite(file, lines.join("\n"));
  }
  return {
    list,
    replace: (id, fact) => change((all) => all.map((record) => (record.id === id ? { ...fact, id } : record))),
    append: (fact) => change((all) => [...all, nextOf(all, fact)]),
    remove: (id) => change((all) => all.filter((record) => record.id !== id)),
  };
}

/** One server lasts the whole drill: it keeps nothing between calls, so each of them is a reload. */
async function serverStore(folders: StoreFolders): Promise<Store> {
  const { Client } = loadInstalled<typeof import("@modelcontextprotocol/client")>(CLIENT);
  const { StdioClientTransport } = loadInstalled<typeof import("@modelcontextprotocol/client/stdio")>(
    `${CLIENT}/stdio`,
  );
  const file = fileIn(folders);
  const client = new Client({ name: "rotbench", version: packageVersion() });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [path.join(folderOfPackage(SERVER) ?? "", "dist", "index.js")],
      env: { MEMORY_FILE_PATH: file },
      stderr: "ignore",
    }),
  );
  async function call(name: string, args: Record<string, unknown>): Promise<unknown> {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: args });
    if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
    return structuredContent;
  }
  const raw = rawEntities(file);
  return {
    folders,
    raw,
    remember: async (fact) =>
      void (await call("create_entities", { entities: [entityOf(nextOf(await raw.list(), fact))] })),
    forget: async (id) => void (await call("delete_entities", { entityNames: [id] })),
    async read() {
      const { entities } = (await call("read_graph", {})) as { entities: Entity[] };
      return { served: entities.map(recordOf), refusals: [] };
    },
    close: () => client.close(),
  };
}

const bare: Target = {
  name: "mcp-memory",
  summary: "The reference MCP memory server, through a real client.",
  unavailable: async () => missingPackages([SERVER, CLIENT]),
  open: serverStore,
};

export const MCP_MEMORY_TARGETS: readonly Target[] = bareAndRecorded(bare, fileIn);
