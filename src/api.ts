// The library's public types. They import nothing, so a user needs no other package's types.

export type SpecVersion = "v1.1" | "v1.2" | "v1.3" | "v1.4" | "v1.5";

export interface VerifyOptions {
  /** The version of the standard to score by. The default is v1.1. */
  readonly spec?: SpecVersion | undefined;
  /** Also check the signature, recall and the search index. */
  readonly deep?: boolean | undefined;
  /**
   * The key that must have signed: a public key in hex, or the path of a key file. Implies `deep`.
   * It signed these very notes only if the report has no `provenance_integrity` finding. `ok` does not tell, since the
   * standard makes an edit after signing a warning.
   */
  readonly signer?: string | undefined;
  /** The date to count ages from, as YYYY-MM-DD. The default is the local date. */
  readonly today?: string | undefined;
}

export interface Finding {
  level: "fail" | "warn";
  check: string;
  /** A path from the vault's root, with `/`, or a label such as `(retrieval)`. */
  note: string;
  /** For people; its wording may change. */
  detail: string;
}

/** The report that the RotBench standard defines. */
export interface Report {
  ok: boolean;
  score: number;
  stamp: "MEMORY INTACT" | "ROT DETECTED";
  notes: number;
  rotbench_version: string;
  findings: Finding[];
}

export interface AuditOptions extends Pick<VerifyOptions, "today"> {
  /** Read the folder as this layout, such as `obsidian`. The default is to recognise it. */
  readonly layout?: string | undefined;
  /** The repository to check the notes against. The default is the one that the folder lies in. */
  readonly repo?: string | undefined;
  /** Also audit the memory that Claude Code keeps for this project under the home folder. */
  readonly home?: boolean | undefined;
  /** Keep what is derived from each note in the user's cache folder, as the command does. The default is not to. */
  readonly cache?: boolean | undefined;
  /** The configuration file. The default is `.rotbench/config.yaml` in the folder. */
  readonly config?: string | undefined;
  /** In a JSON Lines or CSV store, the column that holds the text, if it has no usual name. */
  readonly column?: string | undefined;
  /** A folder or git remote that must vouch for the history. A remote is fetched from. */
  readonly witness?: string | undefined;
  /** Report only what the change since the merge base with this git ref broke or brought in. Policy is read from it. */
  readonly since?: string | undefined;
  /** Likewise, for what is staged for the next commit. */
  readonly staged?: boolean | undefined;
  /** The findings to accept. The default is `.rotbench/baseline.json` in the folder, if it is there. */
  readonly baseline?: string | undefined;
  /** The key that must have signed: a public key in hex, or the path of a key file. */
  readonly signer?: string | undefined;
  /** Report only what these checks find. The verdict and the score follow what is reported. */
  readonly only?: readonly string[] | undefined;
}

/** `ROT DETECTED`: a fail is open. `NEEDS REVIEW`: only warnings are open. `MEMORY INTACT`: nothing is. */
export type Stamp = Report["stamp"] | "NEEDS REVIEW";

/** New text for a range of a note. Positions count as a finding's do, and the end is not part of the range. */
export interface Edit {
  note: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** Whole, however long. */
  text: string;
}

export interface AuditFinding extends Finding {
  /** From 1. A finding about a whole file is at 1:1. */
  line: number;
  /** From 1, in UTF-16 units. */
  column: number;
  /** Stays the same when lines move. */
  fingerprint: string;
  help: string;
  related: { note: string; line: number; column: number; label: string }[];
  /** Present where git shows that the claim once held. `commit` broke it, and is missing for an uncommitted change. */
  proof?: { commit?: string; replacement?: string };
  /** Present where an edit would mend it. `rotbench fix --apply` makes one that is `proven`; any other is a guess. */
  fix?: { proven: boolean; edits: Edit[] };
  /** Why the gate passes over it: the reason in an inline comment, or the baseline. */
  waived?: string;
}

export interface AuditReport extends Omit<Report, "stamp"> {
  /** It leaves waived findings out, as the exit code does. `ok` and `score` count them. */
  stamp: Stamp;
  /** How many of the notes' claims were tested against the repository, and how many of those are true now. */
  claims: { checked: number; hold: number };
  /** Present where git's history is missing, so that rot may have gone unproven or unseen. */
  history_gap?: { kind: string; why: string; cure: string };
  /** Present under `since` or `staged`. `base` is the commit that was compared with, and null before the first one. */
  change?: { base: string | null; label: string; start_up_tokens: { agent: string; before: number; after: number }[] };
  /** Present where the report was filtered to these checks. */
  only?: string[];
  findings: AuditFinding[];
  /** The layout that has the most notes. */
  layout: string;
  /** Each body of memory that was found. */
  stores: { layout: string; root: string; why: string; notes: number }[];
  coverage: ({ check: string } & ({ status: "ran"; notes: number } | { status: "idle" | "skipped"; reason: string }))[];
  /** Memory that the host may load, and that was not read, or not fully checked. */
  unchecked: { path: string; why: string }[];
  /** Present where memory uses hosts that the configuration lists under `destinations`. */
  accepted_destinations?: string[];
  /** Present with a baseline, a waiver or a missed threshold. The exit code then follows `gate.ok`. */
  gate?: {
    ok: boolean;
    waived: number;
    why: string;
    /** `mended` lists its entries that are no longer found. */
    baseline?: { file: string; accepted: number; mended: { check: string; note: string; fingerprint: string }[] };
  };
}

export interface RecordOptions {
  /** Record only these files, named from the vault's root. The default is to look at the whole vault. */
  readonly notes?: readonly string[] | undefined;
  /** Who made the change. The default is the account's name. */
  readonly actor?: string | undefined;
  /** Where it came from, such as a URL or a session. */
  readonly source?: string | undefined;
  /** The notes that it was written from. */
  readonly derivedFrom?: readonly string[] | undefined;
}

export interface Recorded {
  /** The owner's public key, in hex. */
  signer: string;
  /** How many entries the history now has. */
  entries: number;
  /** `note` is null for a file that is gone, and whose name this copy of the history does not have. */
  changes: { entry: number; change: "added" | "changed" | "removed"; note: string | null }[];
}

/** A vault's history, held open by its owner. It needs no closing, and other writers may work beside it. */
export interface OpenHistory {
  /** Appends what changed, and resolves once that is on disk. */
  record(options?: RecordOptions): Promise<Recorded>;
}

/** Whose memory an agent may see: every name that its user, tenant or project goes by. */
export type Scope = { readonly [Owner in "user" | "tenant" | "project"]?: string | readonly string[] | undefined };

export interface GuardOptions extends Pick<AuditOptions, "signer" | "witness" | "config" | "today"> {
  /** Takes the place of the same keys under `scope` in the configuration. */
  readonly scope?: Scope | undefined;
  /** The file of a key that the owner has enrolled. The default is the one that `rotbench enrol` makes. */
  readonly key?: string | undefined;
  /** Who writes. The default is "agent". */
  readonly actor?: string | undefined;
}

/** A note that passed. */
export interface Passed {
  withheld: false;
  note: string;
  /** With any secret masked. */
  text: string;
  source: string | null;
  /** When it was last written, as YYYY-MM-DD. */
  date: string | null;
  /** Who recorded these very bytes. `unpinned`: a key that nothing vouches for. `unverified`: there is no history. */
  trust: "owner" | "writer" | "unpinned" | "unverified";
  /** The checks that had something to say, but not enough to withhold it. */
  cautions: string[];
  /** All of that in one line, for a model. */
  label: string;
}

/** What stands in for a note that did not pass. It holds none of the note's text. */
export interface Withheld {
  withheld: true;
  /** Null where the name may not be shown either. */
  note: string | null;
  /** The name of a check, or `quarantined`. */
  check: string;
  /** The marker: one line that says why. */
  text: string;
}

/** A vault, opened for an agent. Each method rejects with a `RotbenchError` if it cannot check. */
export interface Guard {
  /** What it cannot check in this vault, in words. */
  readonly limits: readonly string[];
  /** `note` is a path from the vault's root. */
  read(note: string): Promise<Passed | Withheld>;
  /** The best notes that pass, and markers for those that were kept out. `limit` is 8 by default. */
  search(
    query: string,
    options?: { readonly limit?: number | undefined },
  ): Promise<{ notes: Passed[]; withheld: Withheld[] }>;
  /** Stores and records a note, or rejects and stores nothing. `entry` is null where there is no history. */
  write(
    note: string,
    text: string,
    options?: { readonly source?: string | undefined },
  ): Promise<{ note: string; entry: number | null }>;
  /** Records something that the agent did, with the notes that it had read. */
  act(action: string, detail?: string): Promise<{ entry: number }>;
}

export interface StoreGuardOptions extends Pick<GuardOptions, "signer" | "witness" | "actor"> {
  /** The store's file, or any path for a store that has none. The history lies beside it, in `FILE.rotbench`. */
  readonly file: string;
  /** The key file to record with. The default is the one that `rotbench enrol` makes. A key that is named can start a history. */
  readonly key?: string | undefined;
}
