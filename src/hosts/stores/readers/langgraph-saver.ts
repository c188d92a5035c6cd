// LangGraph's SqliteSaver. Each checkpoint repeats the whole state, so its record holds only what it added.
import { createHash } from "node:crypto";
import { isRecord } from "../../../base/fs/data-file.ts";
import { groupBy } from "../../../base/group.ts";
import { load, once } from "../../../base/lazy.ts";
import { type Fields, type Found, proseOf, type Reader } from "../record.ts";
import { itemId } from "./langgraph-store.ts";

const MAX_DEPTH = 32;

/** Python names a class and its arguments in an extension. They stay data: no class is ever looked up. */
const unpack = once(() => {
  const { decode, ExtensionCodec } = load<typeof import("@msgpack/msgpack")>("@msgpack/msgpack");
  const extensionCodec = new ExtensionCodec();
  const read = (bytes: Uint8Array): unknown => decode(bytes, { extensionCodec });
  const inner = (bytes: Uint8Array): unknown => {
    const parts = read(bytes);
    const namesClass = Array.isArray(parts) && parts.length > 2 && /^[\w.]+ \w+$/.test(`${parts[0]} ${parts[1]}`);
    return namesClass ? parts[2] : parts;
  };
  for (let type = 0; type < 128; type++) extensionCodec.register({ type, encode: () => null, decode: inner });
  return read;
});

/** Says why a blob was not read. */
class UnreadableBlob extends Error {}

function decoded(type: unknown, blob: unknown): unknown {
  const bytes = blob instanceof Uint8Array ? Buffer.from(blob) : Buffer.from(String(blob));
  if (type === "null" || type === "empty") return null;
  if (type === "bytes" || type === "bytearray") return bytes.toString();
  if (type === "pickle")
    throw new UnreadableBlob("it is stored as a pickle, which is not read, since that could run code");
  const kind = String(type ?? "json").slice(0, 20);
  if (kind !== "json" && kind !== "msgpack") throw new UnreadableBlob(`it is stored as ${kind}, which is not read`);
  try {
    return kind === "json" ? JSON.parse(bytes.toString()) : unpack()(bytes);
  } catch {
    throw new UnreadableBlob(`it is not valid ${kind === "json" ? "JSON" : kind}`);
  }
}

/** Keeps what a model would be shown of a message or a state, and drops the names of classes. */
function withoutClasses(value: unknown, depth = 0): unknown {
  if (depth > MAX_DEPTH || value instanceof Uint8Array)
    return value instanceof Uint8Array ? Buffer.from(value).toString() : value;
  if (Array.isArray(value)) return value.map((inner) => withoutClasses(inner, depth + 1));
  if (!isRecord(value)) return value;
  if (value.lc !== undefined && value.kwargs !== undefined) return withoutClasses(value.kwargs, depth + 1);
  const entries = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(entries.map(([key, inner]) => [key, withoutClasses(inner, depth + 1)]));
}

/** The state in the pieces that come and go between checkpoints: a channel, or one item of a list. */
function piecesOf(channel: string, value: unknown): string[] {
  return [value ?? []].flat().map((item) => proseOf(withoutClasses(item), channel));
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

function stateOf(row: Fields | undefined): { created?: unknown; pieces: string[] } {
  if (!row) return { pieces: [] };
  const checkpoint = decoded(row.type, row.checkpoint);
  if (!isRecord(checkpoint) || !isRecord(checkpoint.channel_values)) throw new UnreadableBlob("it holds no state");
  const pieces = Object.entries(checkpoint.channel_values).flatMap(([channel, value]) => piecesOf(channel, value));
  return { created: checkpoint.ts, pieces };
}

function read(checkpoints: readonly Fields[], writes: readonly Fields[]): Found[] {
  const rowOf = new Map(checkpoints.map((row) => [nameOf(row, row.checkpoint_id), row]));
  const writesOf = groupBy(writes, (row) => nameOf(row, row.checkpoint_id));
  const piecesById = new Map<string, ReadonlySet<string>>();
  // Writes may be saved before their checkpoint is, or outlive it.
  return [...new Set([...rowOf.keys(), ...writesOf.keys()])].map((id): Found => {
    const [row, own] = [rowOf.get(id), writesOf.get(id) ?? []];
    try {
      const { created, pieces } = stateOf(row);
      const written = own.flatMap(({ channel, type, value }) => piecesOf(String(channel), decoded(type, value)));
      const all = new Set([...pieces, ...written].filter((piece) => piece !== ""));
      const before = row && piecesById.get(nameOf(row, row.parent_checkpoint_id));
      piecesById.set(id, all);
      return {
        id,
        text: [...all].filter((piece) => !before?.has(piece)).join("\n\n"),
        wholeText: [...all].join("\n\n"),
        scope: { thread_id: (row ?? own[0])?.thread_id },
        created,
        rest: { parent: row?.parent_checkpoint_id, sha256: digestOf([row ?? {}, ...own]) },
        isPast: true,
      };
    } catch (error) {
      if (error instanceof RangeError) return { id, why: "it is nested too deeply" };
      if (error instanceof UnreadableBlob) return { id, why: error.message };
      throw error;
    }
  });
}

export const langgraphSaver: Reader = {
  name: "langgraph",
  tables(tables) {
    if (!tables.columns("checkpoints").includes("checkpoint_id")) return undefined;
    const order = "thread_id, checkpoint_ns, checkpoint_id";
    const writes = tables.columns("writes").includes("task_id") ? tables.rows("writes", `${order}, task_id, idx`) : [];
    const checkpoints = tables.rows("checkpoints", order);
    const metadata = { part: "checkpoints/metadata", unread: "only the state and the writes of a checkpoint are read" };
    return [...read(checkpoints, writes), ...(checkpoints.some((row) => row.metadata) ? [metadata] : [])];
  },
};
