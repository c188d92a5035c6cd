// How a project's memory stands. schema/status.schema.json describes each key.
import type { Place } from "./places.ts";

export interface Next {
  readonly command: string;
  readonly why: string;
}

interface Change {
  readonly note: string | null;
  readonly change: "added" | "changed" | "removed";
}

export interface UnrecordedChange extends Change {
  readonly poison: boolean;
  /** Whoever commits chooses the author's name. */
  readonly commit: { readonly id: string; readonly author: string; readonly signed: false } | null;
}

export interface RecordedChange extends Change {
  readonly entry: number;
  readonly time: string;
  readonly actor: string | null;
  readonly key: string;
}

export interface Protected {
  readonly state: "protected";
  readonly owner: string;
  readonly files: number;
  readonly pinned: boolean;
  readonly enrolled: { readonly owner: boolean; readonly writer: boolean };
  readonly older: boolean;
  readonly strangers: readonly string[];
  readonly problem: string | null;
  readonly recent: readonly RecordedChange[];
  readonly unrecorded: readonly UnrecordedChange[];
  readonly uncommitted: { readonly entries: number; readonly notes: readonly string[] };
}

export type VaultStatus = { readonly kind: Place["kind"]; readonly dir: string } & (
  | { readonly state: "unprotected" | "no-memory" }
  | { readonly state: "broken"; readonly fault: string; readonly cure: string }
  | Protected
);

export interface Status {
  readonly version: 1;
  readonly hook: { readonly file: string; readonly starts: boolean; readonly current: boolean } | null;
  readonly keys: { readonly owner: string | null; readonly writer: string | null };
  readonly vaults: readonly VaultStatus[];
  readonly next: Next | null;
}
