import { personalNumbers } from "../facts/personal-data.ts";
import { holdsSecret } from "../facts/secrets.ts";
import { LimitError } from "../vault/limits.ts";
import { type Fact, type Note, type Shelf, type Stored, storedFact } from "../vault/note.ts";
import { isSafeToSave, privateValues } from "./private-text.ts";
import { versionOf } from "./version.ts";

/** The stored facts of one text, as JSON, by the hash of its bytes. */
export type Entry = readonly [key: string, json: string];

const holdsNothingPrivate: Fact<boolean> = storedFact(
  "shareable",
  (note) => !holdsSecret(note) && personalNumbers(note).length === 0,
  { kept: true },
);

/** Whether what is derived from a note may leave memory. Facts hold slices of its text. */
export function isShareable(note: Note): boolean {
  try {
    return holdsNothingPrivate(note);
  } catch (error) {
    if (error instanceof LimitError) return false;
    throw error;
  }
}

/** Stored facts by content, from an earlier run, another thread or an earlier look at the same note. */
export class FactStore {
  readonly #earlier: (key: string) => string | undefined;
  /** What this run derived. */
  readonly added: Map<string, string> = new Map();
  /** For each fact, how many notes it had to be derived for. */
  readonly demand: Map<string, number> = new Map();
  /** How many notes came with no facts. */
  misses = 0;
  /** Set while `demand` is to be counted. */
  countsDemand = false;
  readonly #remembers: boolean;

  /** Unless it `remembers`, an entry is dropped once it is taken, so that memory does not grow with the vault. */
  constructor(remembers: boolean, earlier: (key: string) => string | undefined = () => undefined) {
    this.#remembers = remembers;
    this.#earlier = earlier;
  }

  add([key, json]: Entry): void {
    this.added.set(key, json);
  }

  readonly shelves = (bytes: Buffer): Shelf | undefined => {
    if (!this.#remembers && !this.countsDemand && this.added.size === 0) return undefined;
    const key = versionOf(bytes);
    const json = this.added.get(key) ?? this.#earlier(key);
    if (!this.#remembers) this.added.delete(key);
    if (json === undefined) this.misses++;
    const facts: Stored = json === undefined ? {} : JSON.parse(json);
    const putBack = (note: Note): void => {
      if (json === undefined && this.countsDemand)
        for (const name in facts) this.demand.set(name, (this.demand.get(name) ?? 0) + 1);
      if (!this.#remembers || !isShareable(note)) return;
      const values = privateValues(note);
      const entry = JSON.stringify(facts);
      if (isSafeToSave(entry, values)) this.added.set(key, entry);
    };
    return { facts, putBack };
  };
}
