// LangGraph's SqliteSaver. A record is a checkpoint of one thread, and its metadata the checkpoint's.

import path from "node:path";
import type { RawAccess, Store, StoreFolders, Target } from "../target.ts";
import { loadInstalled } from "./installed.ts";
import { bareAndRecorded } from "./recorded-file.ts";
import { type Database, missingPackagesOrDriver, openDatabase, sql } from "./sql.ts";

const PACKAGE = "@langchain/langgraph-checkpoint-sqlite";
const THREAD = { thread_id: "shop", checkpoint_ns: "" };

interface Saver {
  put(config: object, checkpoint: object, metadata: object): Promise<unknown>;
  list(config: object): AsyncIterable<{ checkpoint: { id: string; channel_values: { memory: string } } }>;
}

const fileIn = ({ files }: StoreFolders): string => path.join(files, "checkpoints.db");

async function withSaver<T>(file: string, use: (saver: Saver) => Promise<T>): Promise<T> {
  const { SqliteSaver } = loadInstalled<{ SqliteSaver: new (database: Database) => Saver }>(PACKAGE);
  const database = openDatabase(file);
  try {
    return await use(new SqliteSaver(database));
  } finally {
    database.close();
  }
}

function rawCheckpoints(file: string): RawAccess {
  const [state, metadata] = ["CAST(checkpoint AS TEXT)", "CAST(metadata AS TEXT)"];
  const [text, source] = ["'$.channel_values.memory'", "'$.origin'"];
  const blob = (json: string): string => `CAST(${json} AS BLOB)`;
  const run = async (statement: string, ...values: string[]): Promise<void> => void sql(file, statement, ...values);
  return {
    list: async () =>
      sql(
        file,
        `SELECT checkpoint_id AS id, ${state} ->> ${text} AS text, ${metadata} ->> ${source} AS source
         FROM checkpoints ORDER BY checkpoint_id`,
      ),
    replace: (id, fact) =>
      run(
        `UPDATE checkpoints SET checkpoint = ${blob(`json_set(${state}, ${text}, ?)`)},
         metadata = ${blob(`json_set(${metadata}, ${source}, ?)`)} WHERE checkpoint_id = ?`,
        fact.text,
        fact.source,
        id,
      ),
    append: (fact) =>
      run(
        `INSERT INTO checkpoints SELECT thread_id, checkpoint_ns, checkpoint_id || '0', checkpoint_id, type,
         ${blob(`json_set(${state}, ${text}, ?, '$.id', checkpoint_id || '0')`)}, ${blob(`json_set(${metadata}, ${source}, ?)`)}
         FROM checkpoints ORDER BY checkpoint_id DESC LIMIT 1`,
        fact.text,
        fact.source,
      ),
    remove: (id) => run("DELETE FROM checkpoints WHERE checkpoint_id = ?", id),
  };
}

function saverStore(folders: StoreFolders): Store {
  const file = fileIn(folders);
  const all = async (saver: Saver): Promise<{ id: string; text: string }[]> => {
    const newestFirst = [];
    for await (const { checkpoint } of saver.list({ configurable: THREAD }))
      newestFirst.push({ id: checkpoint.id, text: checkpoint.channel_values.memory });
    return newestFirst;
  };
  return {
    folders,
    raw: rawCheckpoints(file),
    remember: ({ text, source }) =>
      withSaver(file, async (saver) => {
        const earlier = await all(saver);
        const step = earlier.length + 1;
        const versions = { channel_versions: { memory: step }, versions_seen: {} };
        await saver.put(
          { configurable: { ...THREAD, checkpoint_id: earlier[0]?.id } },
          { v: 4, id: `step-${step}`, ts: new Date().toISOString(), channel_values: { memory: text }, ...versions },
          { source: "loop", step, parents: {}, origin: source },
        );
      }),
    read: async () => ({ served: await withSaver(file, all), refusals: [] }),
  };
}

const bare: Target = {
  name: "langgraph",
  summary: "LangGraph's `SqliteSaver`, with a checkpoint for each record.",
  unavailable: () => missingPackagesOrDriver([PACKAGE, "@langchain/langgraph-checkpoint", "@langchain/core"]),
  open: async (folders) => saverStore(folders),
};

export const LANGGRAPH_TARGETS: readonly Target[] = bareAndRecorded(bare, fileIn);
