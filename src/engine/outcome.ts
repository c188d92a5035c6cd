import { byCodePoint } from "../base/compare.ts";
import type { Finding, Observation } from "../checks/finding.ts";
import type { Accepted } from "../vault/config/baseline.ts";
import type { Graph } from "../vault/links/graph.ts";

export interface AuditedFinding extends Finding {
  /** Why the gate passes over it: the reason in an inline comment, or the baseline. */
  readonly waived?: string;
  readonly baselined?: boolean;
}

/** What a baseline did to a run, besides waiving findings. */
export interface BaselineUse {
  readonly file: string;
  /** Its entries that were looked for and not found. */
  readonly mended: readonly Accepted[];
  /** How many findings it holds but may not waive, since nobody vouches for the file. */
  readonly refused: number;
}

export interface Info extends Observation {
  readonly check: string;
}

export type Coverage =
  | { readonly check: string; readonly status: "ran"; readonly notes: number }
  | {
      readonly check: string;
      readonly status: "notApplicable" | "skipped";
      readonly reason: string;
      /** Only if something stopped it: what would let it run. */
      readonly cure?: string;
    };

/** The reason of a check that `--only` does not name. */
export const LEFT_OUT = "left out by --only";

/** Everything that a run learned. Every report is made from this. */
export interface Outcome {
  readonly version: string;
  /** The folder that its paths start from, where the user named a note and not that folder. */
  readonly dir?: string;
  readonly notes: number;
  /** By note, then by position. */
  readonly findings: readonly Finding[];
  /** What the checks had to pass over, which is no finding. */
  readonly info: readonly Info[];
  readonly coverage: readonly Coverage[];
  /** Files that were not read. One that is `beyond` lies outside the folder, so that is only to be expected. */
  readonly skipped: readonly { readonly path: string; readonly why: string; readonly beyond?: boolean }[];
  /** Only where it was asked for, since it takes a second pass over the notes. */
  readonly graph?: Graph;
}

export interface VerifyOutcome extends Outcome {
  readonly deep: boolean;
  /** The files that were read with U+FFFD in place of some bytes. The standard has no finding for that. */
  readonly undecodable: readonly string[];
  /** Why the pinned signer does not vouch for the notes, where the standard only warns of that. */
  readonly unsigned?: string | undefined;
  /** Advice for a person, after the findings. */
  readonly hint?: string | undefined;
}

export function inPlaceOrder(a: Observation, b: Observation): number {
  return (
    byCodePoint(a.note, b.note) ||
    (a.place?.line ?? 0) - (b.place?.line ?? 0) ||
    (a.place?.column ?? 0) - (b.place?.column ?? 0)
  );
}
