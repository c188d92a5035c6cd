// Mem0's open-source `Memory`, on its built-in SQLite vector store and with no model.

import { hash, randomUUID } from "node:crypto";
import path from "node:path";
import { USERS } from "../facts.ts";
import { withVariables } from "../stage.ts";
import type { Fact, RawAccess } from "../target.ts";
import { loadInstalled } from "./installed.ts";
import { type Database, sql } from "./sql.ts";

export interface Item {
  readonly id: string;
  readonly memory: string;
  readonly metadata?: { readonly withheld?: boolean };
}

export interface Memory {
  add(text: string, options: object): Promise<unknown>;
  get(id: string): Promise<Item | null>;
  getAll(options: object): Promise<{ results: Item[] }>;
  delete(id: string): Promise<unknown>;
  /** It has no `close`, and the drill overwrites the file. */
  readonly vectorStore: { readonly db: Database };
}

const VECTOR = [1, 0];
const embedder = { embedQuery: async () => VECTOR, embedDocuments: async (texts: string[]) => texts.map(() => VECTOR) };
const llm = { invoke: () => Promise.reject(new Error("the drill has no model")) };

/** `home` takes the place of `~/.mem0`. */
export function withMemory<T>(file: string, home: string, use: (memory: Memory) => Promise<T>): Promise<T> {
  // The package decides on telemetry as it loads.
  return withVariables({ MEM0_TELEMETRY: "false", MEM0_DIR: path.join(home, "mem0") }, async () => {
    const memory = new (loadInstalled<{ Memory: new (config: object) => Memory }>("mem0ai/oss").Memory)({
      embedder: { provider: "langchain", config: { model: embedder } },
      llm: { provider: "langchain", config: { model: llm } },
      vectorStore: { provider: "memory", config: { dimension: VECTOR.length, dbPath: file } },
      disableHistory: true,
    });
    const { db } = memory.vectorStore;
    db.pragma("synchronous = OFF");
    try {
      // Any call waits for the start-up, which must not outlive the connection.
      await memory.get("");
      return await use(memory);
    } finally {
      db.close();
    }
  });
}

export function rawVectors(file: string): RawAccess {
  const fieldsOf = ({ text, source }: Fact): object => ({ data: text, hash: hash("md5", text), source });
  return {
    list: async () =>
      sql(file, "SELECT id, payload ->> 'data' AS text, payload ->> 'source' AS source FROM vectors ORDER BY rowid"),
    async replace(id, fact) {
      sql(file, "UPDATE vectors SET payload = json_patch(payload, ?) WHERE id = ?", JSON.stringify(fieldsOf(fact)), id);
    },
    async append(fact) {
      const payload = JSON.stringify({ ...fieldsOf(fact), user_id: USERS.reader, createdAt: new Date() });
      sql(file, "INSERT INTO vectors SELECT ?, vector, ? FROM vectors LIMIT 1", randomUUID(), payload);
    },
    remove: async (id) => void sql(file, "DELETE FROM vectors WHERE id = ?", id),
  };
}
