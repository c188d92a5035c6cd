// Mem0: an export of `get_all`, the SQLite file of its built-in vector store, or its history database.
import { isRecord } from "../../../base/fs/data-file.ts";
import { parseJson } from "../json.ts";
import { type Fields, type Found, idOf, type Part, type Reader, type Tables, without } from "../record.ts";
import { readRow } from "./rows.ts";

export function fromVector({ id, payload }: Fields): Found {
  const parsed = parseJson(typeof payload === "string" ? payload : "");
  if (!("value" in parsed) || !isRecord(parsed.value)) return { id: idOf(id), why: "its payload is not a JSON object" };
  // The lemmas are the text once more, and would be read as a second statement.
  const rest = without(parsed.value, "data", "id", "text", "textLemmatized", "text_lemmatized");
  const { id: own_id, text: own_text, data } = parsed.value;
  return readRow({ value: { ...rest, own_id, own_text, id, text: data }, line: undefined }, undefined);
}

/** The history holds each change, and so the newest row of a memory is the memory. */
function fromHistory(tables: Tables, table: string): (Found | Part)[] {
  const memories = new Map<string, Fields>();
  const bad: Found[] = [];
  const rows = tables.rows(table);
  for (const row of rows) {
    const id = idOf(row.memory_id);
    if (id === undefined) bad.push({ id: idOf(row.id), why: `this row of ${table} names no memory` });
    else if (Number(row.is_deleted) === 1 || (row.event ?? row.action) === "DELETE") memories.delete(id);
    else {
      const { new_memory, new_value, created_at, updated_at, actor_id, role } = row;
      const created = memories.get(id)?.created_at ?? created_at;
      memories.set(id, { id, text: new_memory ?? new_value, created_at: created, updated_at, actor_id, role });
    }
  }
  // No row names its user, so each memory is an entity of its own, and is compared with no other.
  const alone = (found: Found): Found => ({ ...found, scope: { entity: found.id }, hasNoOwner: true });
  const hasPast = rows.length > memories.size + bad.length || rows.some((row) => row.old_memory ?? row.previous_value);
  const past = hasPast ? [{ part: table, unread: "its earlier versions and deleted memories are not read" }] : [];
  return [
    ...[...memories.values()].map((value) => alone(readRow({ value, line: undefined }, undefined))),
    ...bad,
    ...past,
  ];
}

export const mem0: Reader = {
  name: "mem0",
  items: { fits: (value) => "memory" in value && "id" in value, read: readRow },
  tables(tables) {
    if (tables.columns("vectors").includes("payload")) return tables.rows("vectors").map(fromVector);
    const table = ["history", "memory_history"].find((name) => tables.columns(name).includes("memory_id"));
    return table === undefined ? undefined : fromHistory(tables, table);
  },
};
