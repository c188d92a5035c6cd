// The `Memory` of mem0ai/oss.

import fs from "node:fs";
import type { Withheld } from "../../api.ts";
import { RotbenchError } from "../../base/errors.ts";
import { parseJson } from "../../hosts/stores/json.ts";
import { fromVector, mem0 } from "../../hosts/stores/readers/mem0.ts";
import { type Fields, type Found, without } from "../../hosts/stores/record.ts";
import { isDatabase } from "../../hosts/stores/sqlite.ts";
import { field } from "../../notes/frontmatter/fields.ts";
import { noteFrom } from "../note-text.ts";
import { masked, reasonToBlock } from "./content.ts";
import { admit, lostWrite, type Stored, type StoreHistory } from "./store-history.ts";

export interface Item {
  readonly id: string;
  readonly memory: string;
  readonly metadata?: object;
}

export type Owners = Fields;

const OWNER_KEYS = ["user_id", "agent_id", "run_id"];
/** These are about the search, and not the memory. */
const SCORES = ["score", "score_details", "rerankScore"];

/** The client splits the payload of a row into fields and metadata. This joins them again. */
function asRow({ id, memory, metadata, ...fields }: Fields): Found {
  return fromVector({ id, payload: JSON.stringify({ ...(metadata as object), ...fields, data: memory }) });
}

function asExported(item: Fields): Found | undefined {
  const { value } = parseJson(JSON.stringify(item)) as { value: Fields };
  return mem0.items?.read({ value, line: undefined }, undefined);
}

/** `file` is the vector store's database, or else stands for an export. */
function itemReader(file: string): (id: string, item: Item | null) => Stored {
  let inDatabase: boolean | undefined;
  return (id, item) => {
    if (!item) return { id };
    // Asked this late, since Mem0 may not create its file until the first write.
    inDatabase ??= fs.existsSync(file) && isDatabase(file);
    const found = (inDatabase ? asRow : asExported)(without({ ...item }, ...SCORES));
    return { id, found: found ?? { why: "it cannot be read" }, content: item };
  };
}

/** Picks the records that were recorded for these owners. A filter on anything else picks none. */
function ownerFilter(): (records: ReturnType<StoreHistory["expected"]>, filters: Owners) => string[] {
  const known = new Map<number, Owners>();
  function ownersOf(bytes: Buffer): Owners {
    const note = noteFrom("", bytes);
    return Object.fromEntries(OWNER_KEYS.map((key) => [key, field(note, key)?.text]));
  }
  return (records, filters) => {
    const wanted = Object.entries(filters).filter(([, name]) => name !== undefined);
    return records.flatMap(({ id, seq, note }) => {
      const owners = known.get(seq) ?? ownersOf(note());
      known.set(seq, owners);
      const fits = ([key, name]: [string, unknown]): boolean =>
        ["string", "number"].includes(typeof name) &&
        (name === "*" ? OWNER_KEYS.includes(key) : owners[key] === String(name).trim());
      return wanted.every(fits) ? id : [];
    });
  };
}

interface Results {
  readonly results: readonly Item[];
}

interface Mem0 {
  add(messages: unknown, options?: object): Promise<Results>;
  get(id: string): Promise<Item | null>;
  getAll(options?: { readonly filters?: Owners; readonly topK?: number }): Promise<Results>;
  search(query: string, options?: object): Promise<Results>;
  update(id: string, change: string | { readonly text?: string; readonly data?: string }): Promise<unknown>;
  delete(id: string): Promise<unknown>;
  deleteAll(owners?: Owners): Promise<unknown>;
  reset(): Promise<unknown>;
}

const CALLS = ["add", "get", "getAll", "search", "update", "delete", "deleteAll", "reset"];
const DEFAULT_LIMIT = 20;

/** The hosted client has no `reset`. It stores after the call returns, so its writes could not be recorded. */
export function isMem0(store: object): store is Mem0 {
  return store instanceof Object && CALLS.every((name) => typeof Reflect.get(store, name) === "function");
}

const placeholder = (marker: Withheld): Item => ({
  id: marker.note ?? "withheld",
  memory: marker.text,
  metadata: marker,
});
/** Mem0 stores a blank text, such as that of a tool call. To `audit` and `record` that row is unreadable. */
const isBlank = (text: unknown): boolean => typeof text === "string" && text.trim() === "";

export function mem0Methods(memory: Mem0, history: StoreHistory, file: string): Mem0 {
  const storedAt = itemReader(file);
  const ownedBy = ownerFilter();
  const fetch = async (id: string): Promise<Stored> => storedAt(id, await memory.get(id));

  function checked(id: string, item: Item | null): Item | null {
    const marker = history.withhold(storedAt(id, item));
    return marker ? placeholder(marker) : item && masked(item);
  }

  function checkedAll(answer: Results, markers: readonly Item[] = []): Results {
    return { ...answer, results: [...answer.results.flatMap((item) => checked(item.id, item) ?? []), ...markers] };
  }

  /** A list with room left should have all that the history has of these owners. Mem0 itself hides what has expired. */
  async function missing(page: readonly Item[], owners: Owners, limit: number): Promise<Item[]> {
    if (page.length >= limit) return [];
    const markers: Item[] = [];
    for (const id of ownedBy(history.expected(page.map((item) => item.id)), owners)) {
      const marker = history.withhold(await fetch(id));
      if (marker?.check === "unrecorded_change") markers.push(placeholder(marker));
    }
    return markers;
  }

  /** Records those of `ids` that are gone after the call, even if it fails halfway. */
  function removing(ids: () => readonly string[], remove: () => Promise<unknown>): Promise<unknown> {
    return history.writing(async () => {
      const candidates = ids();
      try {
        return await remove();
      } finally {
        const gone: Stored[] = [];
        for (const id of candidates) if (!(await memory.get(id))) gone.push({ id });
        history.record(gone);
      }
    });
  }

  async function add(messages: unknown, options?: object): Promise<Results> {
    admit([messages, options]);
    const answer = await memory.add(messages, options);
    const [accepted, refused]: [Stored[], Item[]] = [[], []];
    const results = answer.results.filter((item) => !isBlank(item.memory));
    for (const { id, memory: text } of results) {
      const item = await memory.get(id);
      if (item?.memory !== text) continue;
      // Mem0's model may have written something other than what was screened.
      if (reasonToBlock("wrapper write", item)) refused.push(item);
      else accepted.push(storedAt(id, item));
    }
    history.record(accepted);
    for (const { id } of [...refused, ...answer.results.filter((item) => isBlank(item.memory))])
      await memory.delete(id);
    admit(refused);
    if (accepted.length < results.length) throw lostWrite();
    return { ...answer, results };
  }

  async function update(id: string, change: Parameters<Mem0["update"]>[1]): Promise<unknown> {
    admit([change]);
    const old = await memory.get(id);
    history.requireRecorded(storedAt(id, old));
    const text = typeof change === "string" ? change : (change.text ?? change.data ?? old?.memory);
    if (isBlank(text)) throw new RotbenchError("the record was not stored: it has no text");
    const answer = await memory.update(id, change);
    const item = await memory.get(id);
    if (item?.memory !== text) throw lostWrite();
    history.record([storedAt(id, item)]);
    return answer;
  }

  return {
    get: (id) => history.reading(async () => checked(id, await memory.get(id))),
    search: (query, options) => history.reading(async () => checkedAll(await memory.search(query, options))),
    getAll: (options) =>
      history.reading(async () => {
        const answer = await memory.getAll(options);
        return checkedAll(
          answer,
          await missing(answer.results, options?.filters ?? {}, options?.topK ?? DEFAULT_LIMIT),
        );
      }),
    add: (messages, options) => history.writing(() => add(messages, options)),
    update: (id, change) => history.writing(() => update(id, change)),
    delete: (id) =>
      removing(
        () => [id],
        () => memory.delete(id),
      ),
    deleteAll(owners) {
      const filters = {
        user_id: owners?.userId ?? undefined,
        agent_id: owners?.agentId ?? undefined,
        run_id: owners?.runId ?? undefined,
      };
      const isNamed = Object.values(filters).some((name) => name !== undefined);
      return removing(
        () => (isNamed ? ownedBy(history.expected(), filters) : []),
        () => memory.deleteAll(owners),
      );
    },
    reset: () =>
      removing(
        () => history.expected().map(({ id }) => id),
        () => memory.reset(),
      ),
  };
}
