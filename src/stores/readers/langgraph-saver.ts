// LangGraph's SqliteSaver. Each checkpoint repeats the whole state, so its record holds only what it added.
import { createHash } from "node:crypto";
import { load, once } from "../../lazy.ts";
import { groupBy } from "../../text/group.ts";
import { isRecord } from "../../vault/data-file.ts";
import { type Fields, type Found, proseOf, type Reader } from "../record.ts";
import { itemId } from "./langgraph-store.ts";

const MOST_DEPTH = 32;

/** Python names a class and its arguments in an extension. They stay data: no class is ever looked up. */
const unpack = once(() => {
  const { decode, ExtensionCodec } = load<typeof import("@msgpack/msgpack")>("@msgpack/msgpack");
  const extensionCodec = new ExtensionCodec();
  const read = (bytes: Uint8Array): unknown => decode(bytes, { extensionCodec });
  const inner = (bytes: Uint8Array): unknown => {
    const parts = read(bytes);
    return Array.isArray(parts) && parts.length > 2 ? parts[2] : parts;
  };
  for (let type = 0; type < 128; type++) extensionCodec.register({ type, encode: () => null, decode: inner });
  return read;
});

function decoded(type: unknown, blob: unknown): unknown {
  const bytes = blob instanceof Uint8Array ? Buffer.from(blob) : Buffer.from(String(blob));
  if (type === "null" || type === "empty") return null;
  if (type === "bytes" || type === "bytearray") return bytes.toString();
  if (type === "msgpack") return unpack()(bytes);
  if (type === "json" || type === null) return JSON.parse(bytes.toString());
  throw new TypeError(`it is stored as ${String(type).slice(0, 20)}, which is not read, since that could run code`);
}

/** Keeps what a model would be shown of a message or a state, and drops the names of classes. */
function said(value: unknown, depth = 0): unknown {
  if (depth > MOST_DEPTH || value instanceof Uint8Array)
    return value instanceof Uint8Array ? Buffer.from(value).toString() : value;
  if (Array.isArray(value)) return value.map((inner) => said(inner, depth + 1));
  if (!isRecord(value)) return value;
  if (value.lc !== undefined && value.kwargs !== undefined) return said(value.kwargs, depth + 1);
  const entries = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(entries.map(([key, inner]) => [key, said(inner, depth + 1)]));
}

/** The state in the pieces that come and go between checkpoints: a channel, or one item of a list. */
function piecesOf(channel: string, value: unknown): string[] {
  return [value].flat().map((item) => proseOf(said(item), channel));
}

function digestOf(rows: readonly Fields[]): string {
  const sha256 = createHash("sha256");
  for (const cell of rows.flatMap((row) => Object.values(row))) {
    const bytes = cell instanceof Uint8Array ? cell : Buffer.from(String(cell));
    sha256.update(`${bytes.length} `).update(bytes);
  }
  return sha256.digest("hex");
}

function nameOf({ thread_id, checkpoint_ns }: Fields, checkpoint: unknown): string {
  return itemId([thread_id, ...(checkpoint_ns ? [checkpoint_ns] : [])], String(checkpoint));
}

function read(checkpoints: readonly Fields[], writes: readonly Fields[]): Found[] {
  const writesOf = groupBy(writes, (row) => nameOf(row, row.checkpoint_id));
  const parents = new Set(checkpoints.map((row) => nameOf(row, row.parent_checkpoint_id)));
  const states = new Map<string, ReadonlySet<string>>();
  return checkpoints.map((row): Found => {
    const id = nameOf(row, row.checkpoint_id);
    const own = writesOf.get(id) ?? [];
    try {
      const checkpoint = decoded(row.type, row.checkpoint);
      if (!isRecord(checkpoint) || !isRecord(checkpoint.channel_values)) return { id, why: "it holds no state" };
      const state = Object.entries(checkpoint.channel_values).flatMap(([channel, value]) => piecesOf(channel, value));
      const before = states.get(nameOf(row, row.parent_checkpoint_id));
      states.set(id, new Set(state));
      // The writes of an older checkpoint are in the state of the next.
      const pending = parents.has(id)
        ? []
        : own.flatMap(({ channel, type, value }) => piecesOf(String(channel), decoded(type, value)));
      return {
        id,
        text: [...new Set([...state, ...pending])].filter((piece) => piece !== "" && !before?.has(piece)).join("\n\n"),
        scope: { thread_id: row.thread_id },
        created: checkpoint.ts,
        rest: { parent: row.parent_checkpoint_id, sha256: digestOf([row, ...own]) },
        isPast: true,
      };
    } catch (error) {
      const isRefused = error instanceof TypeError && error.message.startsWith("it is stored");
      return { id, why: isRefused ? error.message : `it is not valid ${row.type === "msgpack" ? "msgpack" : "JSON"}` };
    }
  });
}

export const langgraphSaver: Reader = {
  name: "langgraph",
  tables(tables) {
    if (!tables.columns("checkpoints").includes("checkpoint_id")) return undefined;
    const order = "thread_id, checkpoint_ns, checkpoint_id";
    const writes = tables.columns("writes").includes("task_id") ? tables.rows("writes", `${order}, task_id, idx`) : [];
    return read(tables.rows("checkpoints", order), writes);
  },
};
