import type { Span } from "../text/span.ts";
import type { Note } from "../vault/note.ts";
import type { Vault } from "../vault/vault.ts";

/** Another place that a finding involves. */
export interface Related {
  readonly note: Note;
  readonly at?: Span;
  readonly label: string;
  /** What tells it from another place in the same note, for evidence that has an `identity` of its own. */
  readonly identity?: string;
}

/** What a check saw. It has no level: the rule set gives it one. */
export interface Evidence {
  /** One sentence. It holds no line number, so that it is the same for a file however it was saved. */
  readonly detail: string;
  readonly at?: Span;
  /** Tells apart the cases of one check, for a rule set that weighs them differently. */
  readonly kind?: string;
  /** Takes the place of the check's general help. */
  readonly help?: string | undefined;
  readonly related?: readonly Related[];
  /** What makes this the same finding in a later run. The default is the marked text. */
  readonly identity?: string;
}

export interface VaultEvidence extends Evidence {
  /** The note at fault, or a label such as "(retrieval)". */
  readonly note: Note | string;
}

/** Paths and their text. */
export type Files = Readonly<Record<string, string>>;

export interface Recording {
  readonly files: Files;
  readonly actor?: string;
  readonly source?: string;
}

/** A vault that trips the check, and the edit that mends it. `explain` prints these, and the tests run them. */
export interface Example {
  readonly rotten: Files;
  /** The files that change; null removes one. */
  readonly mended: Readonly<Record<string, string | null>>;
  /** What the owner recorded, in turn, before the `rotten` files were written. */
  readonly recorded?: readonly Recording[];
  /** The recorded notes that were then erased with `forget`. */
  readonly forgotten?: readonly string[];
  /** The mend is to put the vault back as it was recorded. */
  readonly restored?: boolean;
  /** The layout to read it as, where the files do not tell. */
  readonly layout?: string;
  /** Whether qmd is installed. */
  readonly qmd?: boolean;
  /** Makes the vault a git repository, in whose history these files were deleted. */
  readonly deleted?: readonly string[];
  /** The signer to pin, where that is the mend. */
  readonly mendedSigner?: string;
}

interface Described {
  readonly id: string;
  readonly summary: string;
  readonly why: string;
  readonly help: string;
  readonly example: Example;
}

export interface NoteCheck<V extends Vault = Vault> extends Described {
  readonly scope: "note";
  /** Why the check did not run, when no note gave it anything to look at. */
  readonly idle: string | ((vault: V) => string);
  looksAt(note: Note, vault: V): boolean;
  run(note: Note, vault: V): Iterable<Evidence>;
  /** What the check had to pass over. The terminal report shows it; it is no finding. */
  remark?(note: Note, vault: V): Evidence | undefined;
}

export interface VaultCheck<V extends Vault = Vault> extends Described {
  readonly scope: "vault";
  /** Why the check has nothing to look at, if it has not. */
  idle(vault: V): string | undefined;
  run(vault: V): Iterable<VaultEvidence>;
  remark?(vault: V): VaultEvidence | undefined;
}

export interface Gathered<T> {
  readonly note: Note;
  readonly value: T;
}

/** A check that compares notes. It takes what it needs of each while the text is at hand, and judges at the end. */
export interface CrossCheck<V extends Vault = Vault, T = unknown> extends Described {
  readonly scope: "notes";
  /** Why the check did not run, when it gathered nothing. */
  readonly idle: string | ((vault: V) => string);
  /** What is returned is held for the whole run and cached, so it must be plain JSON and should be small. */
  gather(note: Note, vault: V): T | undefined;
  run(gathered: readonly Gathered<T>[], vault: V): Iterable<VaultEvidence>;
}

export type Check<V extends Vault = Vault> = NoteCheck<V> | CrossCheck<V> | VaultCheck<V>;

export function crossCheck<V extends Vault, T>(check: Omit<CrossCheck<V, T>, "scope">): CrossCheck<V, T> {
  return { ...check, scope: "notes" };
}

export function noteCheck<V extends Vault = Vault>(check: Omit<NoteCheck<V>, "scope">): NoteCheck<V> {
  return { ...check, scope: "note" };
}

export function vaultCheck<V extends Vault = Vault>(check: Omit<VaultCheck<V>, "scope">): VaultCheck<V> {
  return { ...check, scope: "vault" };
}

/** The day on which every example holds. */
export const EXAMPLE_DAY = "2026-06-01";

/** A note for an example: frontmatter lines, then body lines. */
export function sample(fields: string, ...body: string[]): string {
  return `---\n${fields}\n---\n${body.map((line) => `${line}\n`).join("")}`;
}
