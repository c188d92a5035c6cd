import type { Config } from "./config/config.ts";
import { isRetired } from "../notes/retired.ts";
import type { Layout } from "../hosts/define.ts";
import type { Store } from "../hosts/recognise.ts";
import { sortByCodePoint } from "../base/compare.ts";
import { groupBy } from "../base/group.ts";
import type { Folder } from "../base/fs/folder.ts";
import type { Note, Role } from "../notes/note.ts";
import { type Circumstances, Vault } from "./vault.ts";
import type { Custody } from "./integrity.ts";
import type { Member } from "./members.ts";
import type { Repository } from "../repo/repository.ts";

export interface Setting extends Circumstances {
  readonly config: Config;
  readonly repository: Repository | undefined;
  readonly custody: Custody;
}

export const LIVE_ROLES: readonly Role[] = ["note", "index", "instructions"];

/** A vault as `audit` sees it: each note with its store and role, and the project around it. */
export class Memory extends Vault {
  readonly config: Config;
  readonly repository: Repository | undefined;
  readonly custody: Custody;
  /** The notes of each store, but for those that are ignored. */
  readonly stores: ReadonlyMap<Store, readonly Note[]>;
  readonly #members: ReadonlyMap<string, Member>;
  #latest: { readonly note: Note; readonly member: Member } | undefined;

  constructor(folder: Folder, members: ReadonlyMap<string, Member>, setting: Setting) {
    super(folder, sortByCodePoint([...members.keys()]), setting, (path) => members.get(path)?.role);
    this.config = setting.config;
    this.repository = setting.repository;
    this.custody = setting.custody;
    this.#members = members;
    const scored = this.notes.filter((note) => this.counts(note));
    this.stores = groupBy(scored, (note) => this.member(note).store);
  }

  /** Undefined for a file that is not memory. */
  memberAt(path: string): Member | undefined {
    return this.#members.get(path);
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
    return LIVE_ROLES.includes(note.role) && !isRetired(note);
  }

  // Deleting or ignoring every note is tampering to report, and no reason to stop.
  override missingNotes(): number {
    const { changes, inspection } = this.custody;
    return this.stores.size > 0 ? 0 : Math.max(changes().length, inspection.faults.length);
  }

  override counts(note: Note): boolean {
    return !this.member(note).ignored;
  }
}
