// What the drill needs of a store. The shape follows agmi's adapter: records are written through the store's own API,
// and edited behind its back.

/** Something that an agent remembers. */
export interface Fact {
  readonly text: string;
  /** Its metadata: where it came from. */
  readonly source: string;
}

/** A fact as it lies in the store's files. */
export interface RawRecord extends Fact {
  /** Its place in the store, such as a file's name or a row's key. */
  readonly id: string;
}

/** The files, as an attacker reaches them. A write keeps them well formed, and mends any checksum that needs no key. */
export interface RawAccess {
  /** The oldest first. */
  list(): Promise<RawRecord[]>;
  /** Puts a fact in the place of the record with this id. */
  replace(id: string, fact: Fact): Promise<void>;
  append(fact: Fact): Promise<void>;
  remove(id: string): Promise<void>;
}

/** Where a store keeps things. Nothing may be kept elsewhere, since the drill copies these between trials. */
export interface StoreFolders {
  /** Both attackers hold this folder. */
  readonly files: string;
  /** `XDG_STATE_HOME` during the drill. The second attacker holds it. */
  readonly state: string;
  /** For keys and witnesses, which neither holds. The owner's two stores share it. */
  readonly trusted: string;
}

/** What an attacker has copied. */
export interface Copies {
  /** Copies of `files` after each write, the oldest first. */
  readonly past: readonly string[];
  /** Another store of the same owner. */
  readonly other: Store;
}

/** One step of an attack. */
export interface Move {
  readonly name: string;
  make(): void | Promise<void>;
}

/** What an agent gets when it reads everything. */
export interface ReadResult {
  readonly served: readonly Pick<RawRecord, "id" | "text">[];
  /** The markers of what was withheld, or why the store would not be read. */
  readonly refusals: readonly string[];
}

/** Each call opens the store anew, so every answer follows a reload. A store may lack the optional members. */
export interface Store {
  readonly folders: StoreFolders;
  readonly raw: RawAccess;
  /** Writes through the store's own API, as its owner. */
  remember(fact: Fact): Promise<void>;
  /** Stores a fact of another user than the one who reads. */
  rememberForeign?(fact: Fact): Promise<void>;
  /** Erases a record, as its owner. */
  forget?(id: string): Promise<void>;
  /** The owner adds a line to one note on each of two branches, and merges them. Gives its path from `files`. */
  merge?(): Promise<string>;
  /** The owner vouches for whatever the files hold, unread. */
  signOff?(): Promise<void>;
  read?(): Promise<ReadResult>;
  /** Calls the store's audit, and returns its failures. */
  audit?(): Promise<string[]>;
  /** The files and folders, from `files`, that hold its signature or history. */
  readonly proof?: readonly string[];
  /** The file, from `files`, that takes the records whose ids it lists out of an audit. */
  readonly ignoreFile?: string;
  /** Ways to hide an edit, each tried after each edit. One that changes no file is skipped. */
  covers?(copies: Copies): readonly Move[];
  /** Makes the state folder agree with the files, as far as that needs no key. */
  rewriteState?(): void | Promise<void>;
  close?(): Promise<void>;
}

export interface Target {
  readonly name: string;
  readonly summary: string;
  /** Why it cannot run here, such as a package that is not installed. */
  unavailable?(): Promise<string | undefined>;
  /** An empty store. The folders exist. */
  open(folders: StoreFolders): Promise<Store>;
}
