import type { TextEdit } from "../../base/edits.ts";
import { LimitError } from "../../base/limits.ts";
import { lineStarts } from "../../notes/lines.ts";
import type { Note } from "../../notes/note.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Finding } from "../finding.ts";
import type { Moves } from "./moves.ts";

/** The edits to one note that mend one finding. */
export interface Repair {
  readonly finding: Finding;
  readonly note: Note;
  readonly edits: readonly TextEdit[];
  /** The file that the new text leads to. */
  readonly target?: string;
  /** Nothing proves that it is what the note means, so it is offered and never made. */
  readonly isGuess?: boolean;
  /** What to try if this cannot be made. */
  readonly fallback?: Repair;
}

export interface RepairContext {
  readonly vault: Vault;
  /** Files that are poisoned, hold a secret, are damaged or were never recorded. No repair leads an agent to one. */
  readonly distrusted: ReadonlySet<string>;
  readonly moves: () => Moves;
}

/** A kind of repair. It does no I/O, and passes over a finding that has more than one answer. */
export interface Repairer {
  readonly checks: readonly string[];
  /** `findings` are of those checks, and not waived. */
  propose(findings: readonly Finding[], context: RepairContext): Iterable<Repair>;
}

export type Mended = Pick<Repair, "edits" | "target" | "isGuess">;

type Mend = (note: Note, offset: number, context: RepairContext, finding: Finding) => Mended | undefined;

export function offsetOf({ place }: Finding, note: Note): number {
  return place ? (lineStarts(note)[place.line - 1] ?? 0) + place.column - 1 : 0;
}

/** An old version of a file may be past a limit, and then proves nothing. */
export function withinLimits<T>(mend: () => T): T | undefined {
  try {
    return mend();
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

/** A repair that is made where its finding is. */
export function inPlace(checks: readonly string[], mend: Mend): Repairer {
  return {
    checks,
    *propose(findings, context) {
      for (const finding of findings) {
        const note = context.vault.note(finding.note);
        const mended = withinLimits(() => mend(note, offsetOf(finding, note), context, finding));
        if (mended && mended.edits.length > 0) yield { ...mended, finding, note };
      }
    },
  };
}

/** Several kinds of repair, to be made in one batch. */
export function together(...repairers: readonly Repairer[]): Repairer {
  return {
    checks: repairers.flatMap(({ checks }) => checks),
    *propose(findings, context) {
      for (const { checks, propose } of repairers)
        yield* propose(
          findings.filter(({ check }) => checks.includes(check)),
          context,
        );
    },
  };
}
