import { sha256Of } from "../base/digest.ts";
import { decode, isDecodable } from "../base/fs/decode.ts";
import type { FileBytes } from "../base/fs/read.ts";
import { LIMITS, markdownLimit, pastLimit } from "../base/limits.ts";

/** What a file is to its host, which decides the checks that make sense for it. */
export type Role =
  | "note"
  /** Lists the other notes; the host recalls through it. */
  | "index"
  /** Standing orders, which may import other files. */
  | "instructions"
  /** Orders that are loaded when called for: a skill, a subagent, a command or a prompt. */
  | "skill"
  /** Markdown that comes with a skill. */
  | "reference"
  /** Text that is not Markdown, and that a skill brings or an instruction file imports. */
  | "attachment"
  /** Says what was so on a day, and cannot go stale. */
  | "record"
  | "template"
  /** Outside material that notes cite. */
  | "source";

/** A file's decoded text, or why there is none. */
export type Content =
  /** `undecodable` holds the bytes of a file that is neither UTF-8 nor UTF-16. */
  | { readonly kind: "text"; readonly text: string; readonly undecodable?: Buffer | undefined }
  | { readonly kind: "past-limit"; readonly why: string }
  | { readonly kind: "absent" };

/** The summary fields of one note, by name, as plain JSON. A field that has its default value is left out. */
export type Summary = Record<string, unknown>;

export function contentOf(file: FileBytes): Content {
  if (file.kind === "too-large") return { kind: "past-limit", why: pastLimit(LIMITS.noteBytes, "bytes") };
  if (file.kind !== "bytes") return { kind: "absent" };
  const text = decode(file.bytes);
  const why = markdownLimit(text);
  return why
    ? { kind: "past-limit", why }
    : { kind: "text", text, undecodable: isDecodable(file.bytes) ? undefined : Buffer.from(file.bytes) };
}

const NO_FIELDS: ReadonlySet<string> = new Set();
const UNDEFINED = Symbol("derived, and undefined");
let memoSlots = 0;
/** The notes that the innermost `closingNotes` will close. */
let openNotes: Note[] | undefined;

/** One file of memory. Its text is read when first asked for, and dropped again when the note is closed. */
export class Note {
  readonly path: string;
  readonly role: Role;
  summary: Summary | undefined;
  /** The names of the fields that `summary` answers for. Any other is derived from the text. */
  summarised: ReadonlySet<string> = NO_FIELDS;
  readonly #load: (path: string) => Content;
  #content: Content | undefined;
  #memos: unknown[] | undefined;
  #made: { readonly summary: Summary; readonly sha256: string } | undefined;

  constructor(path: string, load: (path: string) => Content, role: Role = "note") {
    this.path = path;
    this.role = role;
    this.#load = load;
  }

  /** A note that lies on no disk. */
  static of(path: string, content: Buffer | string, role?: Role): Note {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const file: FileBytes = bytes.length > LIMITS.noteBytes ? { kind: "too-large" } : { kind: "bytes", bytes };
    return new Note(path, () => contentOf(file), role);
  }

  /** As `of`, for text that is decoded already. No limit is applied. */
  static ofText(path: string, text: string): Note {
    return new Note(path, () => ({ kind: "text", text }));
  }

  get content(): Content {
    if (!this.#content) {
      this.#content = this.#load(this.path);
      if (!this.#memos) openNotes?.push(this);
    }
    return this.#content;
  }

  get text(): string {
    const { content } = this;
    return content.kind === "text" ? content.text : "";
  }

  /** Where `memo` keeps its values. */
  get memos(): unknown[] {
    if (!this.#memos) {
      this.#memos = new Array(memoSlots);
      if (!this.#content) openNotes?.push(this);
    }
    return this.#memos;
  }

  /** Of the bytes that `summary` was made from. Undefined once the file has been found to hold others. */
  get sha256(): string | undefined {
    return this.#made?.summary === this.summary ? this.#made?.sha256 : undefined;
  }

  adopt(summary: Summary, fields: ReadonlySet<string>, sha256: string): void {
    this.summary = summary;
    this.summarised = fields;
    this.#made = { summary, sha256 };
  }

  /** To be told of each later read of the file. */
  compare(file: FileBytes): void {
    if (this.#made && (file.kind !== "bytes" || sha256Of(file.bytes) !== this.#made.sha256)) this.#made = undefined;
  }

  get isOpen(): boolean {
    return this.#content !== undefined;
  }

  close(): void {
    this.#content = undefined;
    this.#memos = undefined;
  }
}

/** Runs `work`, and closes the notes that it opened. Wrap each step of a loop over notes in it, to bound the memory. */
export function closingNotes<T>(work: () => T): T {
  const outer = openNotes;
  const opened: Note[] = [];
  openNotes = opened;
  try {
    return work();
  } finally {
    openNotes = outer;
    for (const note of opened) note.close();
  }
}

export type Fact<T> = (note: Note) => T;

/** Derives something from a note once, and keeps it until the note is closed. */
export function memo<T>(derive: Fact<T>): Fact<T> {
  const slot = memoSlots++;
  return (note) => {
    const { memos } = note;
    memos[slot] ??= derive(note) ?? UNDEFINED;
    return (memos[slot] === UNDEFINED ? undefined : memos[slot]) as T;
  };
}

export interface SummaryField<T = unknown> extends Fact<T> {
  readonly key: string;
  /** The value to store; undefined for the default, which is left out. */
  stored(note: Note): unknown;
}

/** `T` if it survives JSON. A `Set` or a `Map` does not, and has methods. */
type Plain<T> = T extends (...args: never) => unknown ? never : T extends object ? { [K in keyof T]: Plain<T[K]> } : T;

export const SUMMARY_FIELDS: Map<string, SummaryField> = new Map();

/**
 * What other notes and later runs need of a note without its text. It is plain JSON, and depends on the note's text,
 * path and role alone. List it under `reads` in each check that uses it: otherwise it is derived anew on every run.
 */
export function summaryField<T>(key: string, derive: Fact<T>, byDefault: NoInfer<T & Plain<T>>): SummaryField<T> {
  if (SUMMARY_FIELDS.has(key)) throw new Error(`two summary fields are named ${key}`);
  const derived = memo(derive);

  function read(note: Note): T {
    const known = note.summary?.[key] as T | undefined;
    if (known !== undefined) return known;
    if (note.summarised.has(key) || (note.summary && key in note.summary)) return byDefault;
    if (note.isOpen) return derived(note);
    const value = closingNotes(() => derived(note));
    // Another note asked, and more may. Text and objects are not kept, since a slice keeps the whole note alive.
    if (value === byDefault || typeof value === "number" || typeof value === "boolean") {
      note.summary ??= {};
      note.summary[key] = value;
    }
    return value;
  }

  function stored(note: Note): unknown {
    const value = derived(note);
    return value === byDefault || (Array.isArray(value) && value.length === 0) ? undefined : value;
  }

  const field = Object.assign(read, { key, stored });
  SUMMARY_FIELDS.set(key, field);
  return field;
}
