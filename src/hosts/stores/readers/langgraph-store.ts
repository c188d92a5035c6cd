// The items of a LangGraph store: as `search` returns them, or in the SQLite store of its Python package.
import { looseKey } from "../../../base/compare.ts";
import { isRecord } from "../../../base/fs/data-file.ts";
import { parseJson } from "../json.ts";
import { type Fields, type Found, type Item, idOf, proseOf, type Reader, without } from "../record.ts";

const EXPIRY_KEYS = ["expires", "expiresat", "expirationdate", "validuntil"];

export function itemId(namespace: readonly unknown[], key: string): string {
  // A slash within a part must not make two items one.
  return [...namespace, key].map((part) => String(part).replaceAll("%", "%25").replaceAll("/", "%2F")).join("/");
}

export function readItem({ value: item, line }: Item): Found {
  const { namespace, value } = item;
  const key = idOf(item.key);
  if (!Array.isArray(namespace) || key === undefined)
    return { id: key, line, why: "it lacks its namespace or its key" };
  const id = itemId(namespace, key);
  if (value === undefined) return { id, line, why: "it has no value" };
  const others = without(
    item,
    "namespace",
    "key",
    "createdAt",
    "created_at",
    "updatedAt",
    "updated_at",
    "score",
    "value",
  );
  return {
    id,
    text: proseOf(value),
    scope: { namespace },
    created: item.createdAt ?? item.created_at,
    updated: item.updatedAt ?? item.updated_at,
    rest: { ...expiryOf(value), ...others, shape: shapeOf(value) },
    line,
  };
}

/** An item has no metadata, so an application puts its expiry in the value. */
function expiryOf(value: unknown): Fields {
  const entries = isRecord(value) ? Object.entries(value) : [];
  return Object.fromEntries(entries.filter(([key]) => EXPIRY_KEYS.includes(looseKey(key))));
}

/** The value without its strings, which the text has. Undefined if the value is one string. */
function shapeOf(value: unknown): unknown {
  const shape = JSON.stringify(value, (_, inner) => (typeof inner === "string" ? "" : inner));
  return shape === '""' ? undefined : JSON.parse(shape);
}

function fromRow({ prefix, value, ...row }: Fields): Found {
  const namespace = String(prefix).split(".");
  const parsed = parseJson(value instanceof Uint8Array ? Buffer.from(value).toString() : String(value));
  if ("why" in parsed) return { id: itemId(namespace, String(row.key)), why: parsed.why };
  // A mere read may renew an item that has a lifetime.
  const kept = row.ttl_minutes ? without(row, "expires_at") : row;
  return readItem({ value: { ...kept, namespace, value: parsed.value }, line: undefined });
}

export const langgraphStore: Reader = {
  name: "langgraph",
  items: { fits: (value) => Array.isArray(value.namespace) && "key" in value && "value" in value, read: readItem },
  tables: (tables) => (tables.columns("store").includes("prefix") ? tables.rows("store").map(fromRow) : undefined),
};
