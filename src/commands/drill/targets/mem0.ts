import path from "node:path";
import { wrapStore } from "../../../guard/wrap/wrap.ts";
import { USERS } from "../facts.ts";
import { type Item, type Memory, rawVectors, withMemory } from "../packages/mem0.ts";
import { recordedFile } from "../packages/recorded-file.ts";
import { lackingWithDriver } from "../packages/sql.ts";
import { unlessRefused } from "../reading.ts";
import type { Fact, Premises, Reading, Store, Target } from "../target.ts";
import { newWitness, ownerKey } from "../vaults/vault.ts";

const fileIn = ({ files }: Premises): string => path.join(files, "vector_store.db");
const unavailable = (): Promise<string | undefined> => lackingWithDriver(["mem0ai"]);

/** Every call goes through what `wrap` makes of the client. */
function mem0Store(premises: Premises, wrap = (memory: Memory): Memory => memory): Store {
  const file = fileIn(premises);
  const raw = rawVectors(file);
  const using = <T>(use: (memory: Memory) => Promise<T>): Promise<T> =>
    withMemory(file, premises.safe, (memory) => use(wrap(memory)));
  async function add({ text, source }: Fact, userId: string): Promise<void> {
    await using((memory) => memory.add(text, { userId, metadata: { source }, infer: false }));
  }
  async function read(memory: Memory): Promise<Reading> {
    const items: Item[] = (await memory.getAll({ filters: { user_id: USERS.reader } })).results;
    for (const { id } of await raw.list()) items.push(...[(await memory.get(id)) ?? []].flat());
    return {
      served: items.flatMap(({ id, memory: text, metadata }) => (metadata?.withheld ? [] : { id, text })),
      refusals: [...new Set(items.flatMap(({ memory: text, metadata }) => (metadata?.withheld ? text : [])))],
    };
  }
  return {
    premises,
    raw,
    remember: (fact) => add(fact, USERS.reader),
    rememberForeign: (fact) => add(fact, USERS.foreign),
    forget: async (id) => void (await using((memory) => memory.delete(id))),
    read: () => unlessRefused(() => using(read)),
  };
}

async function wrappedStore(premises: Premises): Promise<Store> {
  const [file, witness] = [fileIn(premises), newWitness(premises)];
  const options = { file, witness, ...ownerKey(premises) };
  const store = recordedFile(
    mem0Store(premises, (memory) => wrapStore(memory, options)),
    file,
    witness,
  );
  // The owner starts the history on the empty store.
  await withMemory(file, premises.safe, async () => {});
  await store.signOff?.();
  return store;
}

export default [
  {
    name: "mem0",
    summary: "The `Memory` of `mem0ai/oss`, on its SQLite vector store.",
    unavailable,
    open: async (premises) => mem0Store(premises),
  },
  {
    name: "mem0+rotbench",
    summary: "The same through `guardStore`, with a signer and a witness.",
    unavailable,
    open: wrappedStore,
  },
] satisfies Target[] as readonly Target[];
