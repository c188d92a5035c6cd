// What the page's script is given. Every string in it is masked and printable already.

/** A line of a note, with the marked stretch in the middle. */
export type Source = readonly [line: number, column: number, before: string, marked: string, after: string];

export interface PageLocation {
  /** An index into `paths`. */
  readonly path: number;
  readonly source?: Source;
}

/** Lines of a note before and after an edit. */
export interface PageHunk {
  /** Its note and line, unless those are the finding's own. */
  readonly where?: string;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

export interface PageFix {
  readonly proven: boolean;
  /** Whether it lies under the home folder, which `fix` leaves alone. */
  readonly isOutside: boolean;
  readonly hunks: readonly PageHunk[];
  /** How many hunks were left out. */
  readonly more: number;
}

export interface PageFinding extends PageLocation {
  readonly level: "fail" | "warn";
  readonly check: string;
  readonly detail: string;
  /** An index into `helps`. */
  readonly help: number;
  readonly advisory?: true;
  readonly fix?: PageFix;
  readonly related?: readonly (PageLocation & { readonly label: string })[];
  /** How many related places were left out. */
  readonly more?: number;
  /** Absent if it is open. */
  readonly status?: "baselined" | "waived";
  /** What the comment that waives it says. */
  readonly reason?: string;
}

export type EdgeKind = "link" | "citation" | "import";
export type PageEdge = readonly [from: number, to: number, kind: EdgeKind, line: number];

export interface PageData {
  /** The notes, then whatever else a finding or an edge names. */
  readonly paths: readonly string[];
  /** How many of `paths` are notes. */
  readonly notes: number;
  readonly helps: readonly string[];
  /** What each check looks for. */
  readonly summaries: Readonly<Record<string, string>>;
  /** The open ones first, and the fails first among those. */
  readonly findings: readonly PageFinding[];
  readonly edges: readonly PageEdge[];
}
