import type { WhyNotRun } from "../base/obstacle.ts";
import type { Span } from "../base/span.ts";
import type { Layout } from "../hosts/define.ts";
import type { Note, Role, SummaryField } from "../notes/note.ts";
import type { Vault } from "../vault/vault.ts";

/** Another place that a finding involves. */
export interface Related {
  /** The default is the note at fault. */
  readonly note?: Note;
  readonly at?: Span;
  readonly label: string;
  /** What tells it from another place in the same note, for evidence that has an `identity` of its own. */
  readonly identity?: string;
}

/** What a check saw. It has no level: the rule set gives it one. */
export interface Evidence {
  /** One sentence. It holds no line number, so that it is the same for a file however it was saved. */
  readonly detail: string;
  /** `detail` is a fixed sentence, so the note need not be searched for secrets to mask in it. */
  readonly quotesNothing?: true;
  readonly at?: Span;
  /** Tells apart the cases of one check, for a rule set that weighs them differently. */
  readonly kind?: string;
  /** Takes the place of the check's general help. */
  readonly help?: string | undefined;
  readonly related?: readonly Related[];
  /** What makes this the same finding in a later run. The default is the marked text. */
  readonly identity?: string;
  /** What older baselines have for an `identity` that is a digest, if that differs. */
  readonly formerIdentity?: string;
  readonly proof?: RotProof;
}

/** The change that made a true line false. */
export interface RotProof {
  /** The full id. It is missing if the change is not committed yet. */
  readonly commit?: string;
  /** What took the place of the thing that the line names. */
  readonly replacement?: string;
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
  /** Makes the vault a git repository. The `rotten` files are its first commit, and this change is its second. */
  readonly thenChanged?: Readonly<Record<string, string | null>>;
  /** The signer to pin, where that is the mend. */
  readonly mendedSigner?: string;
}

/** A check has `checkVault`, or else `checkText`, `checkNote` or both. It does no I/O, and reads no clock. */
export interface Check {
  readonly id: string;
  readonly summary: string;
  /** Why a finding matters, in at most three sentences. Editors and SARIF show it beside each finding. */
  readonly why: string;
  /** Look-alikes that it does not report. Only `explain` and the check's page list them. */
  readonly leftAlone?: readonly string[];
  readonly help: string;
  readonly example: Example;
  /** Why it did not run. It is asked when no note applies, and always of a `checkVault` with no `appliesTo`. */
  readonly notApplicable: string | ((vault: Vault) => WhyNotRun | undefined);
  /** Whether a note gives it something to check. Beside `checkText`, it must not use `vault`. */
  appliesTo?(note: Note, vault: Vault): boolean;
  /** Needs only the note's text, path and role, so its findings are part of the note's summary. */
  checkText?(note: Note): Iterable<Evidence>;
  /** Checks one note against the vault, the repository, the configuration or the date. */
  checkNote?(note: Note, vault: Vault): Iterable<Evidence>;
  /** Runs last, and once. `notes` are those that it applies to. */
  checkVault?(vault: Vault, notes: readonly Note[]): Iterable<VaultEvidence>;
  /** The summary fields that `appliesTo`, `checkNote` and `checkVault` use, in a note of this layout. */
  readonly reads?: readonly SummaryField[] | ((layout: Layout, vault: Vault) => readonly SummaryField[]);
  /** What the check had to pass over in a note. The terminal report shows it; it is no finding. */
  noteInfo?(note: Note, vault: Vault): Evidence | undefined;
  vaultInfo?(vault: Vault): (VaultEvidence & { readonly destinations?: readonly string[] }) | undefined;
}

export type Level = "fail" | "warn";

/** `info` is shown to a person, but is no finding. */
export type Weight = Level | "info" | "off";

/** A check, with the weight that a rule set gives it. */
export interface Rule extends Check {
  readonly level: Level;
  /** Other levels for some kinds of evidence. */
  readonly kinds?: Readonly<Record<string, Weight>>;
  /** Its warnings are shown, but cost no points. */
  readonly advisory?: boolean;
  /** Runs only with `--deep`. */
  readonly deep?: boolean;
  /** A note that trips this gets no later finding of its own. The first such rule also reports a note past a limit. */
  readonly final?: boolean;
}

/** A check of `audit`. A layout's `weights`, and then the configuration, may change its level. */
export interface AuditRule extends Rule {
  /** Within a level, a report lists the checks of a lower rank first, and those with none last. */
  readonly rank?: number;
  /**
   * The notes that it sees: those of some roles, or those that are live. `unretired` adds the notes that only their
   * shape shows to be logs. The default is all, less attachments unless it is guarded.
   */
  readonly on?: readonly Role[] | "live" | "unretired";
  /** It runs only where a layout's `weights` or the configuration name it. */
  readonly optIn?: boolean;
  /** The vault cannot waive it: no inline comment does, nor a configuration that the user did not name. */
  readonly guarded?: boolean;
  /**
   * A guarded `checkText` also runs in the guard, the hook, the proxy and the wrapper. There it sees every note,
   * whatever `on` says. This tunes it there.
   */
  readonly guard?: {
    /** Completes "the note is …" in what the model is told. The default is made from `summary`. */
    readonly reason?: string;
    /** Takes the place of `rank` in choosing the one reason to give. */
    readonly rank?: number;
    /** What it finds is masked on a read, and the rest of the note passes. */
    readonly isCredential?: boolean;
    /** Stricter levels for some kinds of evidence. */
    readonly kinds?: Readonly<Record<string, Weight>>;
  };
  /** Stricter levels for some kinds of evidence, in an imported note, in the audit of a change, and in the guard. */
  readonly strictKinds?: Readonly<Record<string, Weight>>;
  /**
   * How the hook tells a fail that an edit added, where the fingerprint would mislead. `count`: the marked text moves
   * with any edit, so there must be more fails. `lines`: nearby matches are one finding, so the added lines must fail.
   */
  readonly newBy?: "count" | "lines";
  /**
   * How it counts when only a change is audited. `fails`: a new one is a fail. The history cannot be read as it was
   * before the change, so its findings show `always`, or where the change `touched` the note or the history.
   */
  readonly inChange?: "fails" | "always" | "touched";
  /** It finds files by name, wherever they lie, so its findings hold only if every folder was listed. */
  readonly needsFullListing?: boolean;
  /** Its `checkVault` judges each note by itself, and takes them together only for speed. An editor may pass it one. */
  readonly judgesEachNote?: boolean;
  /** One cause gives one finding: this one is dropped where one of these checks marks the same text. */
  readonly yieldsAtPlace?: readonly string[];
  /** Likewise, where one of these checks has a finding on a note that this one involves. */
  readonly yieldsInNote?: readonly string[];
}

/** All that the owner wrote as memory, as against templates and outside sources. */
export const WRITTEN: readonly Role[] = ["note", "index", "instructions", "record"];

/** A check of the standard. Its level differs by version, so the rule set gives it. */
export const standardCheck = (check: Check): Check => check;

export const auditCheck = (rule: AuditRule): AuditRule => rule;

export const MAX_RELATED = 20;

/** The first few of a finding's other places in the same note. */
export function alsoAt(spans: readonly Span[], label: string): Related[] {
  return spans.slice(0, MAX_RELATED).map(({ start, end }) => ({ at: { start, end }, label }));
}

/** The day on which every example holds. */
export const EXAMPLE_DAY = "2026-06-01";

/** A note for an example: frontmatter lines, then body lines. */
export function sample(fields: string, ...body: string[]): string {
  return `---\n${fields}\n---\n${body.map((line) => `${line}\n`).join("")}`;
}
