// The `Memory` of mem0ai/oss.

import type { Withheld } from "../../api.ts";
import { RotbenchError } from "../../base/errors.ts";
import { masked, reasonToBlock } from "./content.ts";
import { admit, type Held, type Ledger } from "./ledger.ts";
import { holder, type Item, type Owners, ownerFilter } from "./mem0-records.ts";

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
const USUAL_LIMIT = 20;

/** The hosted client has no `reset`. It stores in its own time, so what it stores could not be recorded. */
export function isMem0(store: object): store is Mem0 {
  return store instanceof Object && CALLS.every((name) => typeof Reflect.get(store, name) === "function");
}

const standIn = (marker: Withheld): Item => ({ id: marker.note ?? "withheld", memory: marker.text, metadata: marker });
/** Mem0 stores a blank text, such as that of a tool call. To `audit` and `record` that row is unreadable. */
const isBlank = (text: unknown): boolean => typeof text === "string" && text.trim() === "";
const stray = (): Error => new RotbenchError("unrecorded_change: the store does not hold what was just written");

export function mem0Methods(memory: Mem0, ledger: Ledger, file: string): Mem0 {
  const heldAt = holder(file);
  const ownedBy = ownerFilter();
  const fetch = async (id: string): Promise<Held> => heldAt(id, await memory.get(id));

  function checked(id: string, item: Item | null): Item | null {
    const marker = ledger.withhold(heldAt(id, item));
    return marker ? standIn(marker) : item && masked(item);
  }

  function checkedAll(answer: Results, markers: readonly Item[] = []): Results {
    return { ...answer, results: [...answer.results.flatMap((item) => checked(item.id, item) ?? []), ...markers] };
  }

  /** A list with room left should have all that the history has of these owners. Mem0 itself hides what has expired. */
  async function missing(page: readonly Item[], owners: Owners, limit: number): Promise<Item[]> {
    if (page.length >= limit) return [];
    const markers: Item[] = [];
    for (const id of ownedBy(ledger.expected(page.map((item) => item.id)), owners)) {
      const marker = ledger.withhold(await fetch(id));
      if (marker?.check === "unrecorded_change") markers.push(standIn(marker));
    }
    return markers;
  }

  /** Records those of `ids` that are gone after the call, even if it fails halfway. */
  function removing(ids: () => readonly string[], remove: () => Promise<unknown>): Promise<unknown> {
    return ledger.writing(async () => {
      const doomed = ids();
      try {
        return await remove();
      } finally {
        const gone: Held[] = [];
        for (const id of doomed) if (!(await memory.get(id))) gone.push({ id });
        ledger.record(gone);
      }
    });
  }

  async function add(messages: unknown, options?: object): Promise<Results> {
    admit([messages, options]);
    const answer = await memory.add(messages, options);
    const [sound, refused]: [Held[], Item[]] = [[], []];
    const results = answer.results.filter((item) => !isBlank(item.memory));
    for (const { id, memory: text } of results) {
      const item = await memory.get(id);
      if (item?.memory !== text) continue;
      // Mem0's model may have written something other than what was screened.
      if (reasonToBlock("wrapper write", item)) refused.push(item);
      else sound.push(heldAt(id, item));
    }
    ledger.record(sound);
    for (const { id } of [...refused, ...answer.results.filter((item) => isBlank(item.memory))])
      await memory.delete(id);
    admit(refused);
    if (sound.length < results.length) throw stray();
    return { ...answer, results };
  }

  async function update(id: string, change: Parameters<Mem0["update"]>[1]): Promise<unknown> {
    admit([change]);
    const old = await memory.get(id);
    ledger.requireRecorded(heldAt(id, old));
    const text = typeof change === "string" ? change : (change.text ?? change.data ?? old?.memory);
    if (isBlank(text)) throw new RotbenchError("the record was not stored: it has no text");
    const answer = await memory.update(id, change);
    const item = await memory.get(id);
    if (item?.memory !== text) throw stray();
    ledger.record([heldAt(id, item)]);
    return answer;
  }

  return {
    get: (id) => ledger.reading(async () => checked(id, await memory.get(id))),
    search: (query, options) => ledger.reading(async () => checkedAll(await memory.search(query, options))),
    getAll: (options) =>
      ledger.reading(async () => {
        const answer = await memory.getAll(options);
        return checkedAll(answer, await missing(answer.results, options?.filters ?? {}, options?.topK ?? USUAL_LIMIT));
      }),
    add: (messages, options) => ledger.writing(() => add(messages, options)),
    update: (id, change) => ledger.writing(() => update(id, change)),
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
        () => (isNamed ? ownedBy(ledger.expected(), filters) : []),
        () => memory.deleteAll(owners),
      );
    },
    reset: () =>
      removing(
        () => ledger.expected().map(({ id }) => id),
        () => memory.reset(),
      ),
  };
}
