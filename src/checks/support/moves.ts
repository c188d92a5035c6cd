import { foldCase } from "../../base/compare.ts";
import { groupBy } from "../../base/group.ts";
import { once } from "../../base/lazy.ts";
import { Memo } from "../../base/memo.ts";
import { joinPath, nameOf, withoutMarkdownExtension } from "../../base/paths.ts";
import { loadTombstones } from "../../history/erasure/tombstone.ts";
import { Lineage } from "../../history/lineage/lineage.ts";
import type { Revision } from "../../history/lineage/revision.ts";
import { quarantinedPaths } from "../../history/quarantine/store.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import type { Repository } from "../../repo/repository.ts";
import { fromAudited, surroundings } from "../../vault/surroundings.ts";
import type { Vault } from "../../vault/vault.ts";
import { stepsOf } from "./steps.ts";
import { isPutAway, MAX_RENAMES, only, provenSuccessor } from "./successors.ts";

/** A path without its case, and with one word separator for another. None is dropped: `jo-ann` is not `joann`. */
export function plain(path: string): string {
  return foldCase(withoutMarkdownExtension(path)).replace(/[ _]/g, "-");
}

/** Finds the files that have the name of another, as `plain` spells it. */
function byName(list: () => Iterable<string>): (file: string) => readonly string[] {
  const groups = once(() => groupBy(list(), (file) => plain(nameOf(file))));
  return (file) => groups().get(plain(nameOf(file))) ?? [];
}

/** What one source knows. Its paths start at the audited folder. */
export interface Moves {
  /** The files of much the same name that were once there, and are not now. */
  goneLike(file: string): readonly string[];
  /** Whether a file was removed whose path is not known, as after an erasure. Any missing path could be that one. */
  readonly hasUnknownGone: boolean;
  /** Undefined for a file that was deleted, or may have become either of two. */
  successor(file: string): string | undefined;
}

function movesInGit(vault: Vault, repository: Repository): Moves {
  const [around, folder, { index, head }] = [surroundings(vault), repository.folder(), stepsOf(repository)];
  const [staged, inCommits] = [
    byName(() => index().keys()),
    byName(() => [...repository.deletions().keys(), ...head().keys()]),
  ];
  // Listing the deletions reads the whole log, which a later run is spared.
  const committed = (file: string): readonly string[] =>
    repository.history.remember(`committed like\n${plain(nameOf(file))}`, () => inCommits(file));
  return {
    goneLike: (file) =>
      [...committed(file), ...staged(file)].flatMap((known) =>
        folder.locate(known).kind === "missing" ? fromAudited(around, known) : [],
      ),
    hasUnknownGone: false,
    successor(file) {
      const now = provenSuccessor(repository, joinPath(around.inner, file));
      return now === undefined ? undefined : fromAudited(around, now);
    },
  };
}

function movesInHistory({ folder, integrity }: Vault): Moves {
  const lineage = Lineage.of(folder, integrity);

  /** Each hop is the one file that came with the content of the one file that went, in the same batch. */
  function follow(from: Revision | undefined, hops: number): string | undefined {
    const life = lineage.files.get(from?.file ?? "") ?? [];
    const deletion = life.slice(life.indexOf(from as Revision)).find(({ isDeletion }) => isDeletion);
    if (!deletion) return from?.path;
    const { old: last, entry, batch } = deletion;
    if (!last || entry?.reason || hops >= MAX_RENAMES || last.bytes()?.toString().trim() === "") return undefined;
    const halves = lineage.batches
      .get(batch)
      ?.filter((one) => (one.isDeletion ? one.old : one.old ? undefined : one)?.contentHash === last.contentHash);
    const heir = halves?.length === 2 ? lineage.partner(deletion) : undefined;
    return heir?.contentHash === last.contentHash ? follow(heir, hops + 1) : undefined;
  }

  const gone = [...lineage.files.values()].flatMap((life) => (life.at(-1)?.isDeletion ? [life[0]?.path] : []));
  return {
    goneLike: byName(() => gone.filter((path) => path !== undefined)),
    hasUnknownGone: gone.includes(undefined),
    successor: (file) =>
      follow(
        lineage.revisionsAt(file).findLast(({ isDeletion }) => !isDeletion),
        0,
      ),
  };
}

/** Asks git and the history when first called. Contents are those on disk, which no draft of a repair changes. */
export function movesOf(vault: Vault): () => Moves {
  return once(() => {
    const { repository, integrity, folder } = vault;
    const sources = [
      ...(repository?.git() && surroundings(vault).isRepository ? [movesInGit(vault, repository)] : []),
      ...(integrity.history && integrity.inspection.faults.length === 0 ? [movesInHistory(vault)] : []),
    ];
    const dataDir = new DataDir(folder);
    const held = quarantinedPaths(dataDir);
    const wasErased = loadTombstones(dataDir, integrity.history, integrity.payloads).tombstones.length > 0;
    const heldLike = byName(() => held);
    const [gone, successors] = [new Memo<readonly string[]>(), new Memo<readonly string[]>()];
    const answers = (file: string): string[] =>
      sources
        .flatMap((source) => (source.goneLike(file).includes(file) && source.successor(file)) || [])
        .filter((now) => !isPutAway(file, now));
    return {
      goneLike: (file) =>
        gone.get(file, () => [...new Set([...heldLike(file), ...sources.flatMap(({ goneLike }) => goneLike(file))])]),
      hasUnknownGone: wasErased || sources.some((source) => source.hasUnknownGone),
      successor: (file) => (held.has(file) ? undefined : only(successors.get(file, () => answers(file)))),
    };
  });
}
