import type { Level, RotProof } from "./define.ts";

/** A place in a note. Lines and columns start at 1, and columns count UTF-16 units, as editors do. */
export interface Place {
  readonly line: number;
  readonly column: number;
  /** Just past the marked text, of which the excerpt may show only the start. A store's record has none. */
  readonly end?: { readonly line: number; readonly column: number };
  readonly excerpt: Excerpt;
}

/** The line of a place, cut short if it is long, in three parts. */
export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

export interface RelatedPlace {
  readonly note: string;
  readonly place: Place | undefined;
  readonly label: string;
}

/** New text for a range of a note. Positions count as those of a `Place` do, and the end is not part of the range. */
export interface Edit {
  readonly note: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** Whole, however long. */
  readonly text: string;
}

/** Lines before and after an edit. They are masked, and a long one is cut, so they are only for showing. */
export interface Hunk {
  readonly note: string;
  readonly line: number;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

/** What would mend a finding. `fix --apply` makes one that is proven, and only offers the others. */
export interface Fix {
  readonly proven: boolean;
  readonly edits: readonly Edit[];
  readonly preview: readonly Hunk[];
}

/** A check's evidence, with its offsets turned into lines and its secrets masked. */
export interface Observation {
  readonly note: string;
  readonly detail: string;
  readonly help: string;
  readonly place: Place | undefined;
  readonly related: readonly RelatedPlace[];
  /** The part of its fingerprint that tells it from others in the note. It stays the same when lines move. */
  readonly identity: string;
  /** With `related` places: a digest of the note and the value at each place, by which a baseline knows them. */
  readonly sides?: readonly string[];
  /** Both as older baselines have them, with labelled passwords unmasked. They are compared, and never written out. */
  readonly former?: { readonly identity: string; readonly sides: readonly string[] };
  readonly proof?: RotProof;
  /** In info: the destinations that the configuration accepted. */
  readonly destinations?: readonly string[];
}

export interface Finding extends Observation {
  readonly level: Level;
  readonly check: string;
  readonly advisory: boolean;
  readonly fix?: Fix;
}
