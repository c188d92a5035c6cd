import { RotbenchError } from "../../base/errors.ts";
import { isFolder, realFolder } from "../../base/fs/real-path.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { count } from "../../base/numbers.ts";
import { findNote, findVault, recordedFolderAround } from "../../history/find-vault.ts";
import { type Goal, goalsAt, goalsWithout } from "../../history/lineage/goals.ts";
import { indexGoals, withoutRemovedNotes } from "../../history/lineage/indexes.ts";
import type { Lineage } from "../../history/lineage/lineage.ts";
import { analyseSource, caveatOf, entryOf, openLineage } from "../../history/lineage/open-lineage.ts";
import { type Move, planFor, type RestorePlan } from "../../history/lineage/plan.ts";
import { writeVersion } from "../../history/lineage/write-version.ts";
import { account, ownerWriter, record } from "../../history/record.ts";
import { isInScope } from "../../history/timeline/subject.ts";
import type { Draft } from "../../integrity/log/batch.ts";
import { noHistory } from "../../integrity/log/fault.ts";
import { predatesItsEntry } from "../../vault/covered.ts";
import { diffOf, namesText, type RestoreReport } from "./report.ts";

export interface RestoreOptions {
  /** Just one of `to` and `source` is given. */
  readonly to?: number | undefined;
  readonly source?: string | undefined;
  readonly vault?: string | undefined;
  readonly apply?: boolean | undefined;
  readonly keepUnrecorded?: boolean | undefined;
  readonly key?: string | undefined;
  readonly actor?: string | undefined;
  readonly signer?: string | undefined;
}

interface Scope {
  readonly vaultDir: VaultDir;
  /** Notes and folders; none means the whole vault. */
  readonly paths: readonly string[];
}

/** Each word is the vault itself, or a note or folder in it. */
function scopeOf(words: readonly string[], named: string | undefined): Scope {
  const isVault = (word: string): boolean =>
    isFolder(word) && [undefined, realFolder(word)].includes(recordedFolderAround(realFolder(word)));
  const vault = named ?? words.find(isVault);
  const notes = words.filter(
    (word) => vault === undefined || !isFolder(word) || realFolder(word) !== realFolder(vault),
  );
  const vaultDir =
    vault === undefined && notes[0] !== undefined ? findNote(notes[0], undefined).vaultDir : findVault(vault);
  return { vaultDir, paths: notes.map((note) => findNote(note, vaultDir.name).path) };
}

interface Planned extends RestorePlan {
  readonly lineage: Lineage;
  readonly remarks: readonly string[];
}

function plan(
  { vaultDir, paths }: Scope,
  { to, source = "", keepUnrecorded = false, signer }: RestoreOptions,
): Planned {
  const lineage = openLineage(vaultDir, signer);
  if (!lineage.history) throw noHistory(vaultDir);
  const known = [...lineage.files.values()].map((revisions) => revisions.at(-1)?.path);
  const stranger = paths.find((scope) => !known.some((path) => isInScope(path, scope)));
  if (stranger !== undefined) throw new RotbenchError(`${stranger} is not a note of ${vaultDir.name}`);
  if (to !== undefined) entryOf(lineage, to);
  const isCovered = (path = ""): boolean => paths.length === 0 || paths.some((scope) => isInScope(path, scope));
  const taint = to === undefined ? analyseSource(lineage, source) : undefined;
  const goals = taint
    ? goalsWithout(taint, keepUnrecorded)
    : goalsAt(lineage, to ?? 0, (path) => paths.includes(path ?? ""));
  const wasThere = predatesItsEntry(lineage.folder, lineage.history);
  const wanted = goals.filter((goal) => {
    const { path = "" } = goal.tip;
    if (goal.kind === "put" && !goal.version && !paths.includes(path) && wasThere(path)) return false;
    return isCovered(path);
  });
  const { moves, left } = planFor(lineage, withoutRemovedNotes(wanted, lineage));
  const remarks: string[] = [];
  let relisted: Goal[] = [];
  try {
    // `--to` puts an index that it covers back to the byte.
    const mayChange = (path: string): boolean => !!taint || !isCovered(path);
    if (taint || paths.length > 0)
      relisted = indexGoals(moves, lineage, mayChange, (revision) => !!taint?.heldBy(revision).length);
  } catch (error) {
    // Whoever breaks the configuration or an index must not stop the restore by that.
    if (!(error instanceof RotbenchError)) throw error;
    remarks.push(`no index was brought in line: ${error.message}`);
  }
  const indexes = planFor(lineage, relisted).moves.filter(({ isUnrecorded }) => keepUnrecorded || !isUnrecorded);
  // The indexes go first, since a second run after an interruption would not know which notes went.
  const others = moves.filter(({ path }) => !indexes.some((index) => index.path === path));
  return { lineage, moves: [...indexes, ...others], left, remarks };
}

const unrecordedIn = ({ moves }: RestorePlan): string[] =>
  moves.flatMap((move) => (move.isUnrecorded ? move.path : []));

function refuseToOverwrite(planned: RestorePlan): void {
  const paths = unrecordedIn(planned);
  if (paths.length === 0) return;
  throw new RotbenchError(
    `nothing was restored: ${namesText(paths)} ${paths.length === 1 ? "has" : "have"} unrecorded changes; \`rotbench record\` them first, or add --keep-unrecorded`,
  );
}

function draftOf({ path, after, from, isLocal }: Move, actor: string | undefined): Draft {
  const origin = { reason: "restore", path, actor, derivedFrom: from === undefined ? undefined : [from] } as const;
  return after
    ? { ...origin, op: "write", version: () => after, ...(isLocal && { local: true }) }
    : { ...origin, op: "delete" };
}

/** Returns the plan that was carried out, which is made anew under the lock. */
function carryOut(scope: Scope, options: RestoreOptions, first: Planned): Planned {
  const { actor = account() } = options;
  const writer = ownerWriter(scope.vaultDir.name, options.key);
  // A batch of its own, so that it is safe on disk before anything is overwritten.
  if (options.keepUnrecorded && unrecordedIn(first).length > 0)
    record(writer, { notes: unrecordedIn(first), actor: "unknown (kept by restore)" });
  else refuseToOverwrite(first);
  // No entry holds what git merged, so without this the restore could not be undone.
  const byGit = (): Move[] => plan(scope, options).moves.filter(({ isByGit, before }) => isByGit && before);
  if (first.moves.some(({ isByGit }) => isByGit))
    writer.append(() => ({
      drafts: byGit().map((move) => draftOf({ ...move, after: move.before, from: undefined }, "git (kept by restore)")),
    }));
  let planned = first;
  writer.append(() => {
    planned = plan(scope, options);
    refuseToOverwrite(planned);
    return {
      drafts: planned.moves.map((move) => draftOf(move, actor)),
      apply() {
        for (const { path, before, after } of planned.moves)
          if (before?.digest !== after?.digest) writeVersion(scope.vaultDir, path, after, before?.digest);
      },
    };
  });
  return planned;
}

export function restore(words: readonly string[], options: RestoreOptions): RestoreReport {
  const { to = null, source = null, apply: applied = false } = options;
  const scope = scopeOf(words, options.vault);
  const first = plan(scope, options);
  const { lineage, moves, left, remarks } = applied ? carryOut(scope, options, first) : first;
  const size = lineage.history?.steps.length ?? 0;
  const [unrecorded, touched] = [new Set(unrecordedIn(first)), new Set(moves.map(({ path }) => path))];
  const erased = [...(lineage.history?.erasedBy.keys() ?? [])].filter((seq) => to === null || seq <= to);
  return {
    version: 1,
    applied,
    to,
    source,
    changes: moves.map((move, i) => ({
      note: move.path,
      change: move.after ? (move.before ? "changed" : "added") : "removed",
      from: move.from ?? null,
      entry: applied ? size + i : null,
      unrecorded: unrecorded.has(move.path),
      diff: diffOf(move),
    })),
    left: left.map(({ path, reason, why }) => ({ note: path ?? null, reason, why })),
    blocked: options.keepUnrecorded ? [] : [...unrecorded],
    untouched: (lineage.batches.get(Number.POSITIVE_INFINITY) ?? []).flatMap(({ path, byGit }) =>
      path === undefined || byGit || touched.has(path) ? [] : path,
    ),
    undo: applied && moves.length > 0 ? size - 1 : null,
    remarks: [
      caveatOf(lineage) ?? [],
      remarks,
      erased.length > 0 ? `what was erased cannot come back (${count(erased.length, "entry", "entries")})` : [],
    ].flat(),
  };
}
