import type { Day } from "../text/dates.ts";
import { contentOf, type Shelves } from "./content.ts";
import type { Folder } from "./folder.ts";
import { LIMITS } from "./limits.ts";
import { type Content, Note } from "./note.ts";

/** What a run knows besides the files. */
export interface Circumstances {
  readonly today: Day;
  /** The public key, in lower-case hex, that must have signed. */
  readonly signer: string | undefined;
}

/** Answers a question about a note, from an earlier run if that answer still holds. */
export type Recall = <T>(note: Note, question: unknown, answer: () => T) => T;

/** How many notes hold their text and tree at once, which bounds memory in a vault of any size. */
const OPEN_NOTES = 4;

export class Vault implements Circumstances {
  readonly folder: Folder;
  readonly today: Day;
  readonly signer: string | undefined;
  /** The notes that are scored, in code-point order. */
  readonly notes: readonly Note[];
  /** Set before the run to share stored facts with the cache or with workers. */
  shelves: Shelves | undefined;
  /** Set before the run to share answers with the cache. */
  recall: Recall | undefined;
  readonly #byPath: Map<string, Note> = new Map();
  readonly #open: Note[] = [];
  readonly #setAside: Set<Note> = new Set();
  #current: Note | undefined;

  constructor(folder: Folder, notePaths: readonly string[], { today, signer }: Circumstances) {
    this.folder = folder;
    this.today = today;
    this.signer = signer;
    this.notes = notePaths.map((path) => this.note(path));
  }

  /** Any Markdown file of the folder, scored or not. */
  note(path: string): Note {
    let note = this.#byPath.get(path);
    if (!note) {
      note = new Note(path, this.#load);
      this.#byPath.set(path, note);
    }
    return note;
  }

  /** Whether a note is one of those that the score is out of. */
  counts(_note: Note): boolean {
    return true;
  }

  /** What the score is out of when no note is left, but some should be. */
  missingNotes(): number {
    return 0;
  }

  /**
   * An answer that may come from an earlier run, if `note` and the notes that it consulted have not changed since.
   * It and the question are plain JSON. All that it takes from its caller must be in the question, and it must not read
   * the history, nor anything that was derived from several notes but for an index of an `indexedFact`.
   */
  remember<T>(note: Note, question: unknown, answer: () => T): T {
    return this.recall ? this.recall(note, question, answer) : answer();
  }

  /** Marks a note that could not be read, so that checks of the whole vault pass over it. */
  setAside(note: Note): void {
    this.#setAside.add(note);
  }

  readableNotes(): Note[] {
    return this.notes.filter((note) => !this.#setAside.has(note));
  }

  /** Closes the notes that are still open. */
  close(): void {
    for (const note of this.#open.splice(0)) note.release();
  }

  /** Keeps `note` open while `use` runs, however many others it opens. */
  holding<T>(note: Note, use: () => T): T {
    this.#current = note;
    try {
      return use();
    } finally {
      this.#current = undefined;
      note.release();
    }
  }

  readonly #load = (note: Note): Content => {
    if (note !== this.#current && this.#open.push(note) > OPEN_NOTES) {
      const oldest = this.#open.shift();
      if (oldest !== this.#current && oldest !== note) oldest?.release();
    }
    return contentOf(this.folder.read(note.path, LIMITS.noteBytes), this.shelves);
  };
}

/** Something derived from a whole vault, once a run. */
export function vaultFact<T, V extends Vault = Vault>(derive: (vault: V) => T): (vault: V) => T {
  const derived = new WeakMap<V, T>();
  return (vault) => {
    if (!derived.has(vault)) derived.set(vault, derive(vault));
    return derived.get(vault) as T;
  };
}
