import type { TextEdit } from "../../base/edits.ts";
import type { DraftFolder } from "../../base/fs/draft-folder.ts";
import { editBytes } from "../../base/fs/edit-bytes.ts";
import { groupBy } from "../../base/group.ts";
import type { Finding } from "../../checks/finding.ts";
import { type Moves, movesOf } from "../../checks/support/moves.ts";
import type { Repair, Repairer } from "../../checks/support/repair.ts";
import { type Audited, attachFixes, REPAIRERS, safeRepairs } from "../../engine/repairs.ts";
import { blame } from "./blame.ts";

/** A repair that the draft holds. */
export interface AppliedRepair {
  readonly file: string;
  readonly check: string;
}

export interface Workspace {
  readonly draft: DraftFolder;
  /** Audits the draft as it stands. */
  audit(): Audited;
  mayWrite(file: string): boolean;
  /** Whether the user asked for its repair. */
  isWanted(finding: Finding): boolean;
}

function overlap(a: TextEdit, b: TextEdit): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Makes repairs in a draft until none is left. Each batch is audited, and stays only if it brings no new finding. */
export class Planner {
  readonly made: AppliedRepair[] = [];
  /** The audit of the draft. */
  state: Audited;
  readonly #workspace: Workspace;
  readonly #moves: () => Moves;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.state = workspace.audit();
    this.#moves = movesOf(this.state.vault);
  }

  /** Ends on a pass that changes nothing, which is all that a second run would do. */
  run(): void {
    for (let before = -1; before < this.made.length; ) {
      before = this.made.length;
      for (const repairer of REPAIRERS) while (this.#keepHarmless(this.#proposed(repairer)));
    }
  }

  /** The findings that are left with an edit that has no proof. */
  suggestions(): Finding[] {
    const all = attachFixes(this.state.findings, this.state.vault, this.#moves);
    return all.filter((finding) => finding.fix?.proven === false && this.#workspace.isWanted(finding));
  }

  #proposed(repairer: Repairer): Repair[] {
    const { draft, mayWrite, isWanted } = this.#workspace;
    const repairs = safeRepairs(repairer, this.state, this.#moves).filter(
      ({ finding, note, isGuess }) => !isGuess && isWanted(finding) && mayWrite(draft.real(note.path)),
    );
    // One that overlaps an earlier one waits for the next batch.
    return [...groupBy(repairs, ({ note }) => draft.real(note.path)).values()].flatMap((inFile) => {
      const taken: TextEdit[] = [];
      return inFile.filter(({ edits }) => {
        if (edits.some((edit) => taken.some((other) => overlap(edit, other)))) return false;
        for (const edit of edits) taken.push(edit);
        return true;
      });
    });
  }

  /** Puts a batch into the draft. Returns the repairs that a file's encoding cannot hold. */
  #write(batch: readonly Repair[]): Set<Repair> {
    const { draft } = this.#workspace;
    const changes = new Map(draft.changes);
    const unwritable = [...groupBy(batch, ({ note }) => draft.real(note.path))].flatMap(([file, repairs]) => {
      const bytes = draft.bytes(file) ?? Buffer.alloc(0);
      const edited = editBytes(
        bytes,
        repairs.flatMap(({ edits }) => edits),
      );
      if (edited && !edited.equals(bytes)) {
        changes.set(file, edited);
        return [];
      }
      const alone = repairs.filter(({ edits }) => !editBytes(bytes, edits));
      return alone.length > 0 ? alone : repairs;
    });
    draft.changes = changes;
    return new Set(unwritable);
  }

  /** Returns whether any repair was kept. */
  #keepHarmless(proposed: readonly Repair[]): boolean {
    const { draft, audit } = this.#workspace;
    const { changes } = draft;
    for (let batch = proposed; batch.length > 0; draft.changes = changes) {
      const unwritable = this.#write(batch);
      const after = unwritable.size === 0 ? audit() : undefined;
      const refused = after ? blame(batch, this.state, after) : unwritable;
      if (after && refused.size === 0) {
        this.state = after;
        for (const { note, finding } of batch) this.made.push({ file: draft.real(note.path), check: finding.check });
        return true;
      }
      batch = batch.flatMap((repair) => (refused.has(repair) ? (repair.fallback ?? []) : repair));
    }
    return false;
  }
}
