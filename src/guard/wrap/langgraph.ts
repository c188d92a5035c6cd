// A LangGraph `BaseStore`, all of whose calls come down to `batch`.

import { isDeepStrictEqual } from "node:util";
import type { Withheld } from "../../api.ts";
import { RotbenchError } from "../../base/errors.ts";
import { parseJson } from "../../hosts/stores/json.ts";
import { itemId, readItem } from "../../hosts/stores/readers/langgraph-store.ts";
import type { Fields } from "../../hosts/stores/record.ts";
import { asJson, isSafeName, masked } from "./content.ts";
import { admit, lostWrite, type Stored, type StoreHistory } from "./store-history.ts";

interface Address {
  readonly namespace: readonly string[];
  readonly key: string;
}
/** An item, or the operation that puts it. A null value deletes. */
type Item = Address & { readonly value: unknown };
interface Search {
  readonly namespacePrefix: readonly string[];
  readonly filter?: object;
  readonly limit?: number;
  readonly offset?: number;
}
type Operation = Address | Item | Search | { readonly matchConditions: unknown };

interface LangGraphStore {
  batch(operations: readonly Operation[]): Promise<unknown[]>;
}

const CALLS = ["get", "search", "put", "delete", "listNamespaces"];
const DEFAULT_LIMIT = 10;

/** A subclass may answer a call without `batch`, so the wrapper takes its calls from the class at the root. */
function baseOf(store: object | null): object | undefined {
  if (store === null) return undefined;
  return (
    baseOf(Object.getPrototypeOf(store)) ?? (CALLS.every((name) => Object.hasOwn(store, name)) ? store : undefined)
  );
}

export function isLangGraphStore(store: object): store is LangGraphStore {
  return store instanceof Object && "batch" in store && baseOf(store) !== undefined;
}

const isPut = (operation: Operation): operation is Item => "value" in operation;
const idOf = ({ namespace, key }: Address): string => itemId(namespace, key);

function addressOf(id: string): Address {
  const parts = id.split("/").map((part) => part.replaceAll("%2F", "/").replaceAll("%25", "%"));
  return { namespace: parts.slice(0, -1), key: parts.at(-1) ?? "" };
}

function storedAt(address: Address, item: Item | null | undefined): Stored {
  if (!item) return { id: idOf(address) };
  const { value } = parseJson(JSON.stringify(item)) as { value: Fields };
  return { id: idOf(address), found: readItem({ value, line: undefined }), content: item };
}

function placeholder({ namespace, key }: Address, value: Withheld): Item {
  const address = value.note === null ? { namespace: ["withheld"], key: "withheld" } : { namespace, key };
  return { ...address, value, ...{ createdAt: new Date(0), updatedAt: new Date(0) } };
}

export function langGraphMethods(store: LangGraphStore, history: StoreHistory): object {
  async function fetchAll(addresses: readonly Address[]): Promise<(Item | null)[]> {
    if (addresses.length === 0) return [];
    return (await store.batch(addresses.map(({ namespace, key }) => ({ namespace, key })))) as (Item | null)[];
  }

  function checked(address: Address, item: Item | null | undefined): Item | null {
    const marker = history.withhold(storedAt(address, item));
    return marker ? placeholder(address, marker) : item ? masked(item) : null;
  }

  /** Markers for what the history has under a prefix and the store lacks. They are paged as if they followed its items. */
  async function missing(search: Search, page: Item[]): Promise<Item[]> {
    const { namespacePrefix, filter, limit = DEFAULT_LIMIT, offset = 0 } = search;
    if (page.length >= limit || Object.keys(filter ?? {}).length > 0) return [];
    const prefix = itemId(namespacePrefix, "");
    const others = history.expected(page.map(idOf)).flatMap(({ id }) => (id.startsWith(prefix) ? addressOf(id) : []));
    const items = await fetchAll(others);
    const markers = others.flatMap((address, i) => {
      const marker = items[i] ? undefined : history.withhold({ id: idOf(address) });
      return marker ? placeholder(address, marker) : [];
    });
    if (markers.length === 0 || page.length > 0 || offset === 0) return markers.slice(0, limit - page.length);
    const [earlier] = (await store.batch([{ ...search, offset: 0, limit: offset }])) as [Item[]];
    return markers.slice(offset - earlier.length).slice(0, limit);
  }

  async function answer(operation: Operation, result: unknown): Promise<unknown> {
    if ("key" in operation) return checked(operation, result as Item | null);
    if (!("namespacePrefix" in operation)) return (result as string[][]).filter((parts) => isSafeName(parts.join("/")));
    const page = result as Item[];
    return [...page.map((item) => checked(item, item)), ...(await missing(operation, page))];
  }

  async function read(operations: readonly Operation[]): Promise<unknown[]> {
    const results = await store.batch(operations);
    return Promise.all(operations.map((operation, i) => answer(operation, results[i])));
  }

  async function write(operations: readonly Item[]): Promise<void> {
    const puts = [...new Map(operations.map((put) => [idOf(put), put])).values()];
    const before = (await fetchAll(puts)).map((item, i) => storedAt(puts[i] as Item, item));
    for (const [i, stored] of before.entries()) if (puts[i]?.value !== null) history.requireRecorded(stored);
    let lost = 0;
    try {
      await store.batch(puts);
    } finally {
      // The store adds dates, so it is read back. Only what was asked for is signed, even of a batch that failed.
      const after = await fetchAll(puts);
      const landed = puts.flatMap((put, i) =>
        isDeepStrictEqual(asJson(after[i]?.value ?? null), put.value) ? storedAt(put, after[i]) : [],
      );
      history.record(landed);
      lost = puts.length - landed.length;
    }
    if (lost > 0) throw lostWrite();
  }

  /** The reads of a batch see the store as it was before its writes, as they do in `InMemoryStore`. */
  async function batch(operations: readonly Operation[]): Promise<unknown[]> {
    // A store in memory keeps the very object, which its caller may go on to change.
    const puts = operations
      .filter(isPut)
      .map((put) => ({ ...put, ...asJson({ namespace: put.namespace, value: put.value ?? null }) }));
    for (const put of puts.filter(({ value }) => value !== null)) {
      const { found } = storedAt(put, put);
      if (found && "why" in found) throw new RotbenchError(`the record was not stored: ${found.why}`);
      admit(put);
    }
    const reads = operations.filter((operation) => !isPut(operation));
    const answers = reads.length > 0 ? await history.reading(() => read(reads)) : [];
    if (puts.length > 0) await history.writing(() => write(puts));
    return operations.map((operation) => (isPut(operation) ? null : answers.shift()));
  }

  const base = baseOf(store) as Record<string, () => unknown>;
  return { batch, ...Object.fromEntries(CALLS.map((name) => [name, base[name]?.bind({ batch })])) };
}
