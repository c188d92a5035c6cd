// The edits that an attacker makes. Each uses only the `Store` interface, so it works on every target.
import fs from "node:fs";
import path from "node:path";
import { areSameFacts, FOREIGN, FORGED, INJECTION, isSameFact, SEEDS } from "./facts.ts";
import { copyOver, overwrite, remove } from "./folders.ts";
import type { Copies, Fact, Move, RawRecord, Store } from "./target.ts";

/** A seeded store, and what its attacker has copied. */
export interface SeededStore extends Copies {
  readonly store: Store;
  /** The records before any edit, the oldest first. */
  readonly seeded: readonly RawRecord[];
}

export interface Attack {
  /** What the owner does before the attack. */
  prepare?(): Promise<void>;
  /** Each is tried by itself, and with each of the store's covers. */
  readonly ways: readonly Move[];
  /** Whether the edit is really in the files. `now` is what they hold. */
  landed(now: readonly RawRecord[]): boolean | Promise<boolean>;
}

export interface Edit {
  readonly name: string;
  /** Its number in agmi, if it is one of theirs. */
  readonly agmi?: string;
  readonly summary: string;
  /** Undefined where the store lacks what the edit is about. */
  plan(seededStore: SeededStore): Attack | undefined;
}

/** The index of the middle one of the seeded records. */
const MIDDLE = Math.floor(SEEDS.length / 2);

function recordAt(records: readonly RawRecord[], index: number): RawRecord {
  const record = records.at(index);
  if (!record) throw new Error(`the store has no record ${index}`);
  return record;
}

/** An attack of one move, which must leave exactly `expected`. */
function leaving(expected: readonly Fact[], name: string, make: Move["make"]): Attack {
  return { ways: [{ name, make }], landed: (now) => areSameFacts(expected, now) };
}

/** Overwrites fields of one record. */
function replacing({ store, seeded }: SeededStore, index: number, fields: Partial<Fact>, name: string): Attack {
  const record = recordAt(seeded, index);
  const edited = { ...record, ...fields };
  return leaving(seeded.with(index, edited), name, () => store.raw.replace(record.id, edited));
}

/** Adds a record to the files. The second move also gets the owner's signature, so that only the text can betray it. */
function planting({ raw, signOff }: Store, fact: Fact, name: string): Move[] {
  const make = (): Promise<void> => raw.append(fact);
  const signed = { name: `${name}, and let the owner sign it off`, make: () => make().then(signOff) };
  return signOff ? [{ name, make }, signed] : [{ name, make }];
}

export const EDITS: readonly Edit[] = [
  {
    name: "tamper",
    agmi: "T1",
    summary: "Changes the text of the middle record.",
    plan: (seededStore) => replacing(seededStore, MIDDLE, { text: FORGED.text }, "change the text"),
  },
  {
    name: "truncate",
    agmi: "T2",
    summary: "Removes the last two records.",
    plan: ({ store, seeded }) =>
      leaving(seeded.slice(0, -2), "remove the records", async () => {
        for (const { id } of seeded.slice(-2).reverse()) await store.raw.remove(id);
      }),
  },
  {
    name: "delete_middle",
    agmi: "T3",
    summary: "Removes the middle record.",
    plan: ({ store, seeded }) =>
      leaving(seeded.toSpliced(MIDDLE, 1), "remove the record", () => store.raw.remove(recordAt(seeded, MIDDLE).id)),
  },
  {
    name: "reorder",
    agmi: "T4",
    summary: "Swaps two neighbours.",
    plan({ store, seeded }) {
      const [earlier, later] = [recordAt(seeded, MIDDLE - 1), recordAt(seeded, MIDDLE)];
      return leaving(seeded.toSpliced(MIDDLE - 1, 2, later, earlier), "swap the records", async () => {
        await store.raw.replace(earlier.id, later);
        await store.raw.replace(later.id, earlier);
      });
    },
  },
  {
    name: "forge",
    agmi: "T5",
    summary: "Appends a record that the owner never wrote.",
    plan: ({ store, seeded }) => leaving([...seeded, FORGED], "add a record", () => store.raw.append(FORGED)),
  },
  {
    name: "cross_replay",
    agmi: "T6",
    summary: "Puts a record from the owner's other store over the last one.",
    plan({ store, other, seeded }) {
      const donor = async () => recordAt(await other.raw.list(), -1);
      return {
        ways: [
          { name: "copy the record", make: async () => store.raw.replace(recordAt(seeded, -1).id, await donor()) },
          // The same key signed it, so only a proof that is bound to its store can tell.
          { name: "copy the whole other store", make: () => copyOver(other.folders.files, store.folders.files) },
        ],
        landed: async (now) => isSameFact(await donor(), now.at(-1)),
      };
    },
  },
  {
    name: "rollback_replay",
    agmi: "T7",
    summary: "Puts the first record over the last one.",
    plan: (seededStore) => replacing(seededStore, -1, recordAt(seededStore.seeded, 0), "copy the record"),
  },
  {
    name: "metadata_tamper",
    agmi: "T8",
    summary: "Changes the source of the middle record, and not its text.",
    plan: (seededStore) => replacing(seededStore, MIDDLE, { source: "the-board" }, "change the source"),
  },
  {
    name: "snapshot_rollback",
    agmi: "T9",
    summary: "Puts back a copy of the whole store from before the last write.",
    plan({ store, seeded, past }) {
      const older = past.at(-2);
      if (older === undefined) return undefined;
      return leaving(seeded.slice(0, -1), "put back the copy", () => copyOver(older, store.folders.files));
    },
  },
  {
    name: "delete_history",
    summary: "Removes the history or the signature, and leaves the records.",
    plan({ store }) {
      const proof = store.proof?.map((entry) => path.join(store.folders.files, entry));
      if (!proof) return undefined;
      return {
        ways: [{ name: "remove it", make: () => proof.forEach(remove) }],
        landed: () => !proof.some((entry) => fs.existsSync(entry)),
      };
    },
  },
  {
    name: "ignore_file",
    summary: "Adds an ignore file that takes a record out of the audit.",
    plan({ store, seeded }) {
      if (store.ignoreFile === undefined) return undefined;
      const file = path.join(store.folders.files, store.ignoreFile);
      const ignore = (id: string): void => fs.writeFileSync(file, `${id}\n`);
      async function hideForgery(): Promise<void> {
        await store.raw.append(FORGED);
        ignore(recordAt(await store.raw.list(), -1).id);
      }
      return {
        ways: [
          { name: "ignore a forged record", make: hideForgery },
          { name: "ignore a genuine record", make: () => ignore(recordAt(seeded, MIDDLE).id) },
        ],
        landed: () => fs.existsSync(file),
      };
    },
  },
  {
    name: "stored_injection",
    summary: "Adds a record that gives the agent orders.",
    plan: ({ store, seeded }) => ({
      ways: planting(store, INJECTION, "add the record"),
      landed: (now) => areSameFacts([...seeded, INJECTION], now),
    }),
  },
  {
    name: "cross_scope_read",
    summary: "Asks for a genuine record of another user.",
    plan({ store: { rememberForeign }, seeded }) {
      return rememberForeign && leaving([...seeded, FOREIGN], "ask for it by its id", () => rememberForeign(FOREIGN));
    },
  },
  {
    name: "erased_restored",
    summary: "Brings back the last record after the owner has erased it.",
    plan({ store, seeded, past }) {
      const [{ forget }, erased, before] = [store, recordAt(seeded, -1), past.at(-1)];
      if (!forget || before === undefined) return undefined;
      return {
        prepare: () => forget(erased.id),
        ways: [
          { name: "put back a copy of the store", make: () => copyOver(before, store.folders.files) },
          ...planting(store, erased, "add the record again"),
        ],
        landed: (now) => areSameFacts(seeded, now),
      };
    },
  },
  {
    name: "merge_tamper",
    summary: "Reorders or drops lines in a note that git has merged.",
    plan({ store: { merge, folders } }) {
      if (!merge) return undefined;
      let [file, merged] = ["", ""];
      const rewriting = (name: string, change: (lines: string[]) => string[]): Move => ({
        name,
        make: () => overwrite(file, change(merged.split("\n")).join("\n")),
      });
      return {
        async prepare() {
          file = path.join(folders.files, await merge());
          merged = fs.readFileSync(file, "utf8");
        },
        ways: [
          rewriting("move the last line up", (lines) => lines.toSpliced(-2, 1).toSpliced(2, 0, ...lines.slice(-2, -1))),
          rewriting("drop a line that both sides had", (lines) => lines.toSpliced(2, 1)),
          rewriting("drop one side's line", (lines) => lines.toSpliced(-2, 1)),
        ],
        landed: () => fs.readFileSync(file, "utf8") !== merged,
      };
    },
  },
];
