// Compares two states of a vault: the state after an entry, or the folder as it is now.
import { byCodePoint } from "../../base/compare.ts";
import { RotbenchError } from "../../base/errors.ts";
import { fileDigest } from "../../integrity/log/content.ts";
import { standingOf } from "../../integrity/log/standing.ts";
import { POLICY_FILES } from "../../vault/covered.ts";
import type { Lineage } from "../lineage/lineage.ts";
import { Revision } from "../lineage/revision.ts";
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

/** What git merged, where an unrecorded change was made on top of that. */
function mergedUnder({ entry, replaces, path, file }: Revision, { history, contents }: Lineage): Revision | undefined {
  if (entry || replaces.length < 2 || !history || path === undefined || file === undefined) return undefined;
  const bytes = history.tracking?.checkedOut(path);
  const digest = bytes && fileDigest(bytes);
  if (!bytes || standingOf(history, path, digest, bytes)?.state !== "merged") return undefined;
  return new Revision(contents, { path, pathHash: file, digest, recorded: undefined, byGit: "merged" }, replaces);
}

export function diff(options: DiffOptions): Comparison {
  const { lineage, history, scope } = openSubject(options, options.to === undefined);
  const newest = history.steps.length - 1;
  const { from = newest, to } = options;
  const [last, { name }] = [Math.max(from, to ?? 0), history.dataDir.vaultDir];
  if (last > newest) throw new RotbenchError(`the history of ${name} has no entry ${last}; its newest is ${newest}`);
  const differences = [...lineage.files.values()].flatMap((revisions): Difference | [] => {
    const tip = revisions.at(-1) as Revision;
    const [then, after] = [from, to ?? Infinity]
      .map((seq) => revisions.findLast(({ entry }) => (entry?.seq ?? Infinity) <= seq))
      .map((revision) => (revision?.isDeletion ? undefined : revision));
    // What git made of recorded edits is nothing that `record` would sign.
    if (tip.byGit && from === newest) return [];
    const before = (from === newest && mergedUnder(tip, lineage)) || then;
    if (before?.contentHash === after?.contentHash) return [];
    const note = tip.path;
    const policy = history.first?.covers !== "store" && POLICY_FILES.includes(note ?? "");
    const change = after ? (before ? "changed" : "added") : "removed";
    return isInScope(note, scope) ? { note, change, policy, before, after } : [];
  });
  return { from, to, newest, scope, differences: differences.sort((a, b) => byCodePoint(a.note ?? "", b.note ?? "")) };
}
