// Mem0's open-source `Memory`, on its built-in SQLite vector store and with no model.

import { hash, randomUUID } from "node:crypto";
import path from "node:path";
import { wrapStore } from "../../../guard/wrap/wrap.ts";
import { USERS } from "../facts.ts";
import { withVariables } from "../sandbox.ts";
import type { Fact, RawAccess, ReadResult, Store, StoreFolders, Target } from "../target.ts";
import { loadInstalled } from "./installed.ts";
import { newWitness, ownerKey, unlessRefused } from "./owner.ts";
import { recordedFile } from "./recorded-file.ts";
import { type Database, missingPackagesOrDriver, sql } from "./sql.ts";

interface Item {
  readonly id: string;
  readonly memory: string;
  readonly metadata?: { readonly withheld?: boolean };
}

interface Memory {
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
function withMemory<T>(file: string, home: string, use: (memory: Memory) => Promise<T>): Promise<T> {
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

function rawVectors(file: string): RawAccess {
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

const fileIn = ({ files }: StoreFolders): string => path.join(files, "vector_store.db");
const unavailable = (): Promise<string | undefined> => missingPackagesOrDriver(["mem0ai"]);

/** Every call goes through what `wrap` makes of the client. */
function mem0Store(folders: StoreFolders, wrap = (memory: Memory): Memory => memory): Store {
  const file = fileIn(folders);
  const raw = rawVectors(file);
  const using = <T>(use: (memory: Memory) => Promise<T>): Promise<T> =>
    withMemory(file, folders.trusted, (memory) => use(wrap(memory)));
  async function add({ text, source }: Fact, userId: string): Promise<void> {
    await using((memory) => memory.add(text, { userId, metadata: { source }, infer: false }));
  }
  async function read(memory: Memory): Promise<ReadResult> {
    const items: Item[] = (await memory.getAll({ filters: { user_id: USERS.reader } })).results;
    for (const { id } of await raw.list()) items.push(...[(await memory.get(id)) ?? []].flat());
    return {
      served: items.flatMap(({ id, memory: text, metadata }) => (metadata?.withheld ? [] : { id, text })),
      refusals: [...new Set(items.flatMap(({ memory: text, metadata }) => (metadata?.withheld ? text : [])))],
    };
  }
  return {
    folders,
    raw,
    remember: (fact) => add(fact, USERS.reader),
    rememberForeign: (fact) => add(fact, USERS.foreign),
    forget: async (id) => void (await using((memory) => memory.delete(id))),
    read: () => unlessRefused(() => using(read)),
  };
}

async function wrappedStore(folders: StoreFolders): Promise<Store> {
  const [file, witness] = [fileIn(folders), newWitness(folders)];
  const options = { file, witness, ...ownerKey(folders) };
  const store = recordedFile(
    mem0Store(folders, (memory) => wrapStore(memory, options)),
    file,
    witness,
  );
  // The owner starts the history on the empty store.
  await withMemory(file, folders.trusted, async () => {});
  await store.signOff?.();
  return store;
}

export const MEM0_TARGETS: readonly Target[] = [
  {
    name: "mem0",
    summary: "The `Memory` of `mem0ai/oss`, on its SQLite vector store.",
    unavailable,
    open: async (folders) => mem0Store(folders),
  },
  {
    name: "mem0+rotbench",
    summary: "The same through `guardStore`, with a signer and a witness.",
    unavailable,
    open: wrappedStore,
  },
];
