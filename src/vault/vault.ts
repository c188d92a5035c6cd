import nodePath from "node:path";
import { sortByCodePoint } from "../base/compare.ts";
import type { Day } from "../base/dates.ts";
import type { Folder } from "../base/fs/folder.ts";
import { groupBy } from "../base/group.ts";
import { LIMITS } from "../base/limits.ts";
import type { Layout } from "../hosts/define.ts";
import type { Store } from "../hosts/recognise.ts";
import { type Content, contentOf, Note, type Role, type Summary } from "../notes/note.ts";
import { isWorkLog } from "../notes/records.ts";
import { isRetired } from "../notes/retired.ts";
import type { Repository } from "../repo/repository.ts";
import type { Config } from "./config/config.ts";
import { Integrity } from "./integrity.ts";
import type { Member } from "./members.ts";

/** What a run knows besides the files. */
export interface RunContext {
  readonly today: Day;
  /** The public key, in lower-case hex, that must have signed. */
  readonly signer: string | undefined;
}

export interface VaultContext extends RunContext {
  readonly config: Config;
  readonly repository: Repository | undefined;
  readonly integrity: Integrity;
  /** The folder as it is at a commit that the user trusts. Its ignore files count, in place of today's. */
  readonly policy?: Folder | undefined;
}

const MAX_REOPENED_BYTES = 16 * 1024 * 1024;

export const LIVE_ROLES: readonly Role[] = ["note", "index", "instructions"];

/** The memory in one folder: each note with its store and role, and the project around it. */
export class Vault implements RunContext {
  readonly folder: Folder;
  readonly today: Day;
  readonly signer: string | undefined;
  readonly config: Config;
  readonly repository: Repository | undefined;
  readonly policy: Folder | undefined;
  /** In code-point order. */
  readonly notes: readonly Note[];
  /** The notes of each store, but for those that are ignored. */
  readonly stores: ReadonlyMap<Store, readonly Note[]>;
  /** Notes that could not be read, which checks of the whole vault pass over. */
  readonly unreadable: Set<Note> = new Set();
  readonly #members: ReadonlyMap<string, Member>;
  readonly #byPath: Map<string, Note> = new Map();
  /**
   * A note with a finding is opened again for its proof, its excerpt and its edit. Its text is kept by its summary,
   * which an editor drops when it changes the note.
   */
  readonly #reopened: Map<Summary | undefined, Content> = new Map();
  #reopenedBytes = 0;
  readonly #load = (path: string): Content => {
    const note = this.note(path);
    const kept = this.#reopened.get(note.summary);
    if (kept) return kept;
    const file = this.folder.read(path, LIMITS.noteBytes);
    note.compare(file);
    const content = contentOf(file);
    if (file.kind === "bytes" && note.sha256 !== undefined && this.#reopenedBytes < MAX_REOPENED_BYTES) {
      this.#reopened.set(note.summary, content);
      this.#reopenedBytes += file.bytes.length;
    }
    return content;
  };
  #integrity: Integrity | undefined;
  #latest: { readonly note: Note; readonly member: Member } | undefined;

  /** A caller whose checks never read the history leaves out `integrity`, since opening it verifies the whole log. */
  constructor(
    folder: Folder,
    members: ReadonlyMap<string, Member>,
    context: Omit<VaultContext, "integrity"> & Partial<VaultContext>,
  ) {
    this.folder = folder;
    this.today = context.today;
    this.signer = context.signer;
    this.config = context.config;
    this.repository = context.repository;
    this.policy = context.policy;
    this.#integrity = context.integrity;
    this.#members = members;
    this.notes = sortByCodePoint([...members.keys()]).map((path) => this.note(path));
    const scored = this.notes.filter((note) => this.counts(note));
    this.stores = groupBy(scored, (note) => this.member(note).store);
  }

  get integrity(): Integrity {
    this.#integrity ??= new Integrity(this.folder, { signer: this.signer });
    return this.#integrity;
  }

  /** Any Markdown file of the folder, whether or not it is memory. */
  note(path: string): Note {
    let note = this.#byPath.get(path);
    if (!note) {
      note = new Note(path, this.#load, this.#members.get(path)?.role);
      this.#byPath.set(path, note);
    }
    return note;
  }

  /** Undefined for a file that is not memory. */
  memberAt(path: string): Member | undefined {
    return this.#members.get(path);
  }

  /** The vault's own path for a file that is named from the repository's root. */
  pathFromRepository(file: string): string {
    return nodePath
      .relative(this.folder.root, nodePath.join(this.repository?.root ?? this.folder.root, file))
      .replaceAll(nodePath.sep, "/");
  }

  member(note: Note): Member {
    // Every rule asks about the same note in turn.
    if (this.#latest?.note === note) return this.#latest.member;
    const member = this.#members.get(note.path);
    if (!member) throw new Error(`${note.path} is not one of the notes`);
    this.#latest = { note, member };
    return member;
  }

  layout(note: Note): Layout {
    return this.member(note).store.layout;
  }

  /** The fields that the note's host requires; undefined where frontmatter is optional. */
  requiredFields(note: Note): readonly string[] | undefined {
    return this.layout(note).requiredFields?.(this.member(note).path);
  }

  /** Whether the agent is meant to believe the note today. */
  isLive(note: Note): boolean {
    return LIVE_ROLES.includes(note.role) && !isRetired(note) && !isWorkLog(note);
  }

  /** Whether a note is one of those that the score is out of. */
  counts(note: Note): boolean {
    return !this.member(note).ignored;
  }

  /** What the score is out of when no note is left. Deleting or ignoring every note is tampering to report. */
  missingNotes(): number {
    if (this.stores.size > 0) return 0;
    return Math.max(this.integrity.changes().length, this.integrity.inspection.faults.length);
  }

  readableNotes(): readonly Note[] {
    return this.unreadable.size === 0 ? this.notes : this.notes.filter((note) => !this.unreadable.has(note));
  }
}
