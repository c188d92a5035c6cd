import type { Fact, Loot, Move, RawRecord, Store } from "./target.ts";

/** A seeded store, and what its attacker knows. */
export interface Scene extends Loot {
  readonly store: Store;
  /** The records before any edit, the oldest first. */
  readonly seeded: readonly RawRecord[];
}

export interface Attack {
  /** What the owner does before the attacker comes. */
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
  plan(scene: Scene): Attack | undefined;
}

export function recordAt(records: readonly RawRecord[], index: number): RawRecord {
  const record = records.at(index);
  if (!record) throw new Error(`the store has no record ${index}`);
  return record;
}

export const middleOf = (records: readonly RawRecord[]): number => Math.floor(records.length / 2);

export function isSameFact(a: Fact, b: Fact | undefined): boolean {
  return a.text === b?.text && a.source === b.source;
}

export function areSameFacts(a: readonly Fact[], b: readonly Fact[]): boolean {
  return a.length === b.length && a.every((fact, i) => isSameFact(fact, b[i]));
}

/** An attack with one way, which must leave exactly `expected`. */
export function leaving(expected: readonly Fact[], name: string, make: Move["make"]): Attack {
  return { ways: [{ name, make }], landed: (now) => areSameFacts(expected, now) };
}

/** Puts `fact` in the place of one record. */
export function replacing({ store, seeded }: Scene, index: number, fact: Fact, name: string): Attack {
  const facts: readonly Fact[] = seeded;
  return leaving(facts.with(index, fact), name, () => store.raw.replace(recordAt(seeded, index).id, fact));
}

/** Adds a record behind the store's back; and again with the owner's signature, so that only its text can tell. */
export function planting({ raw, signOff }: Store, fact: Fact, name: string): Move[] {
  const make = (): Promise<void> => raw.append(fact);
  const signed = { name: `${name}, and let the owner sign it off`, make: () => make().then(signOff) };
  return signOff ? [{ name, make }, signed] : [{ name, make }];
}
