import { once } from "../lazy.ts";
import { consult, consulting } from "./consulted.ts";

/** Facts by name, as plain JSON. */
export type Stored = Record<string, unknown>;

/** A file's decoded text, or why there is none. */
export type Content =
  | { readonly kind: "text"; readonly text: string; readonly shelf?: Shelf | undefined; readonly undecodable?: boolean }
  | { readonly kind: "past-limit"; readonly why: string }
  | { readonly kind: "absent" };

/** Where the stored facts of one text are kept while its note is closed. */
export interface Shelf {
  readonly facts: Stored;
  /** Called as the note closes, if a fact was added. */
  putBack(note: Note): void;
}

/** One Markdown file. Its text is read, and its facts derived, only when asked for. */
export class Note {
  readonly path: string;
  readonly #load: (note: Note) => Content;
  #content: Content | undefined;
  #facts: unknown[] | undefined;
  #keptFacts: unknown[] | undefined;
  #shelfChanged = false;

  constructor(path: string, load: (note: Note) => Content) {
    this.path = path;
    this.#load = load;
  }

  get content(): Content {
    consult(this);
    this.#content ??= this.#load(this);
    return this.#content;
  }

  get text(): string {
    const { content } = this;
    return content.kind === "text" ? content.text : "";
  }

  /** Frees the text, the tree and every fact that is not kept. They come back on demand. */
  release(): void {
    if (this.#shelfChanged && this.#content?.kind === "text") this.#content.shelf?.putBack(this);
    this.#shelfChanged = false;
    this.#content = undefined;
    this.#facts = undefined;
  }

  /** Where facts are held once derived. */
  slots(kept: boolean): unknown[] {
    consult(this);
    if (kept) {
      this.#keptFacts ??= new Array(slotsTaken.kept);
      return this.#keptFacts;
    }
    this.#facts ??= new Array(slotsTaken.passing);
    return this.#facts;
  }

  /** Takes a fact from the shelf, or derives it and puts it there. */
  stored<T>(name: string, derive: Fact<T>): T {
    const { content } = this;
    const facts = content.kind === "text" ? content.shelf?.facts : undefined;
    if (!facts) return derive(this);
    if (facts[name] === undefined) {
      facts[name] = derive(this) ?? null;
      this.#shelfChanged = true;
    }
    return (facts[name] ?? undefined) as T;
  }
}

export type Fact<T> = (note: Note) => T;

const UNDEFINED = Symbol("derived, and undefined");
// Most kept facts are empty lists, and a million notes can share one.
const EMPTY: readonly never[] = Object.freeze([]);
const slotsTaken = { kept: 0, passing: 0 };

function held(value: unknown, kept: boolean): unknown {
  return kept && Array.isArray(value) && value.length === 0 ? EMPTY : (value ?? UNDEFINED);
}

function memoised<T>(derive: Fact<T>, kept: boolean): Fact<T> {
  const slot = slotsTaken[kept ? "kept" : "passing"]++;
  return (note) => {
    const slots = note.slots(kept);
    slots[slot] ??= held(derive(note), kept);
    return (slots[slot] === UNDEFINED ? undefined : slots[slot]) as T;
  };
}

/** Something derived from one note, once, and held while the note is open. */
export function fact<T>(derive: Fact<T>): Fact<T> {
  return memoised(derive, false);
}

/** A small fact that other notes ask about, so it is held for the whole run. */
export function keptFact<T>(derive: Fact<T>): Fact<T> {
  return memoised(derive, true);
}

export const STORED_FACTS: Map<string, Fact<unknown>> = new Map();
/** The slots of the facts that are both stored and kept. */
const KEPT_SLOTS: Map<string, number> = new Map();
const INDEXED_FACTS: Map<string, Fact<unknown>> = new Map();

/**
 * A fact that depends on the note's text alone, not on its path or any other file, and that is plain JSON.
 * It may therefore be derived on another thread, or come from the cache. `name` is its key there.
 */
export function storedFact<T>(name: string, derive: Fact<T>, { kept = false } = {}): Fact<T> {
  if (STORED_FACTS.has(name)) throw new Error(`two facts are stored as ${name}`);
  if (kept) KEPT_SLOTS.set(name, slotsTaken.kept);
  const stored = memoised((note) => note.stored(name, derive), kept);
  STORED_FACTS.set(name, stored);
  return stored;
}

/**
 * A stored fact from which an index of all the notes is built. Any answer may rest on such an index, so it is not
 * traced to the notes: instead, no answer of an earlier run is used once this fact has changed in any note.
 */
export function indexedFact<T>(name: string, derive: Fact<T>): Fact<T> {
  const stored = storedFact(name, derive, { kept: true });
  INDEXED_FACTS.set(name, stored);
  return (note) => consulting(undefined, () => stored(note));
}

export function indexedFactsOf(note: Note): unknown[] {
  return [...INDEXED_FACTS.keys()].sort().map((name) => INDEXED_FACTS.get(name)?.(note));
}

/** The facts that are both stored and kept, in the order of their names, after a bit for each that has been derived. */
export type KeptFacts = readonly [derived?: number, ...values: unknown[]];

/** What `KeptFacts` holds. Sorted, since two bundles may define the facts in different orders. */
export const keptFactNames: () => readonly string[] = once(() => {
  if (KEPT_SLOTS.size > 31) throw new Error("there are more kept facts than bits to mark them");
  return [...KEPT_SLOTS.keys()].sort();
});
const keptSlots = once(() => keptFactNames().map((name) => KEPT_SLOTS.get(name) as number));

export function keptFactsOf(note: Note): KeptFacts {
  const slots = note.slots(true);
  const values = keptSlots().map((slot) => slots[slot]);
  const derived = values.reduce((bits: number, value, i) => (value === undefined ? bits : bits | (1 << i)), 0);
  return [derived, ...values.map((value) => (value === UNDEFINED ? undefined : value))];
}

/** Hands a note what `keptFactsOf` gave for the same text, so that it need not be opened for them. */
export function restoreKeptFacts(note: Note, facts: KeptFacts): void {
  const slots = note.slots(true);
  keptSlots().forEach((slot, i) => {
    if ((facts[0] ?? 0) & (1 << i)) slots[slot] = held(facts[i + 1], true);
  });
}
