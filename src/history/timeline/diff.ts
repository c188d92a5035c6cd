// Compares two states of a vault: the state after an entry, or the folder as it is now.
import { byCodePoint } from "../../base/compare.ts";
import { RotbenchError } from "../../base/errors.ts";
import { POLICY_FILES } from "../../vault/covered.ts";
import type { Revision } from "../lineage/revision.ts";
import { isInScope, openSubject, type Subject } from "./subject.ts";

export interface Difference {
  readonly note: string | undefined;
  readonly change: "added" | "changed" | "removed";
  /** Whether the file decides what is checked. */
  readonly policy: boolean;
  readonly before: Revision | undefined;
  readonly after: Revision | undefined;
}

export interface Comparison {
  readonly from: number;
  /** Undefined for the folder. */
  readonly to: number | undefined;
  readonly newest: number;
  readonly scope: string;
  readonly differences: readonly Difference[];
}

export interface DiffOptions extends Subject {
  /** The default is the newest entry. */
  readonly from?: number | undefined;
  /** The default is the folder as it is now. */
  readonly to?: number | undefined;
}

export function diff(options: DiffOptions): Comparison {
  const { lineage, history, scope } = openSubject(options, options.to === undefined);
  const newest = history.steps.length - 1;
  const { from = newest, to } = options;
  const [last, { name }] = [Math.max(from, to ?? 0), history.dataDir.vaultDir];
  if (last > newest) throw new RotbenchError(`the history of ${name} has no entry ${last}; its newest is ${newest}`);
  const differences = [...lineage.files.values()].flatMap((revisions): Difference | [] => {
    const tip = revisions.at(-1) as Revision;
    const [before, after] = [from, to ?? Infinity]
      .map((seq) => revisions.findLast(({ entry }) => (entry?.seq ?? Infinity) <= seq))
      .map((revision) => (revision?.isDeletion ? undefined : revision));
    // What git made of recorded edits is nothing that `record` would sign.
    if (before?.contentHash === after?.contentHash || (tip.byGit && from === newest)) return [];
    const note = tip.path;
    const policy = history.first?.covers !== "store" && POLICY_FILES.includes(note ?? "");
    const change = after ? (before ? "changed" : "added") : "removed";
    return isInScope(note, scope) ? { note, change, policy, before, after } : [];
  });
  return { from, to, newest, scope, differences: differences.sort((a, b) => byCodePoint(a.note ?? "", b.note ?? "")) };
}
