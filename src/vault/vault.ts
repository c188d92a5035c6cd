import type { Day } from "../base/dates.ts";
import type { Folder } from "../base/fs/folder.ts";
import { LIMITS } from "../base/limits.ts";
import { type Content, contentOf, Note, type Role } from "../notes/note.ts";

/** What a run knows besides the files. */
export interface Circumstances {
  readonly today: Day;
  /** The public key, in lower-case hex, that must have signed. */
  readonly signer: string | undefined;
}

export class Vault implements Circumstances {
  readonly folder: Folder;
  readonly today: Day;
  readonly signer: string | undefined;
  /** The notes that are scored, in code-point order. */
  readonly notes: readonly Note[];
  /** Notes that could not be read, which checks of the whole vault pass over. */
  readonly unreadable: Set<Note> = new Set();
  readonly #byPath: Map<string, Note> = new Map();
  readonly #load = (path: string): Content => contentOf(this.folder.read(path, LIMITS.noteBytes));

  constructor(
    folder: Folder,
    notePaths: readonly string[],
    { today, signer }: Circumstances,
    roleOf?: (path: string) => Role | undefined,
  ) {
    this.folder = folder;
    this.today = today;
    this.signer = signer;
    this.notes = notePaths.map((path) => this.#add(path, roleOf?.(path)));
  }

  /** Any Markdown file of the folder, scored or not. */
  note(path: string): Note {
    return this.#byPath.get(path) ?? this.#add(path);
  }

  /** Whether a note is one of those that the score is out of. */
  counts(_note: Note): boolean {
    return true;
  }

  /** What the score is out of when no note is left, but some should be. */
  missingNotes(): number {
    return 0;
  }

  readableNotes(): readonly Note[] {
    return this.unreadable.size === 0 ? this.notes : this.notes.filter((note) => !this.unreadable.has(note));
  }

  #add(path: string, role?: Role): Note {
    const note = new Note(path, this.#load, role);
    this.#byPath.set(path, note);
    return note;
  }
}
