import { createHash } from "node:crypto";
import { RotbenchError } from "../../base/errors.ts";
import { once } from "../../base/lazy.ts";
import { Memo } from "../../base/memo.ts";
import { joinPath } from "../../base/paths.ts";
import { loadTombstones } from "../../history/erasure/tombstone.ts";
import { Lineage } from "../../history/lineage/lineage.ts";
import type { Revision } from "../../history/lineage/revision.ts";
import { quarantinedPaths } from "../../history/quarantine/store.ts";
import { withLineFeeds } from "../../integrity/log/content.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { versionAt } from "../../integrity/log/files.ts";
import { Note } from "../../notes/note.ts";
import { renamesOf } from "../../repo/removals.ts";
import type { Repository } from "../../repo/repository.ts";
import { fromAudited, surroundings } from "../../vault/surroundings.ts";
import type { Vault } from "../../vault/vault.ts";
import { isSameNote } from "./same-note.ts";

const MAX_RENAMES = 8;

const extensionOf = (file: string): string => /\.[^./]*$/.exec(file)?.[0] ?? "";

/** What one source knows. Its paths start at the audited folder. */
export interface Moves {
  /** The files that were once there, and are not now. */
  readonly gone: ReadonlySet<string>;
  /** Whether a file was removed whose path is not known, as after an erasure. Any missing path could be that one. */
  readonly hasUnknownGone: boolean;
  /** Undefined for a file that was deleted, or may have become either of two. */
  successor(file: string): string | undefined;
}

/** From path to blob id. */
type Tree = ReadonlyMap<string, string>;

export function only(files: readonly (string | undefined)[]): string | undefined {
  return new Set(files).size === 1 ? files[0] : undefined;
}

function treeOf(repository: Repository, ...listing: string[]): Tree {
  const lines = repository.git()?.bytesOf(listing)?.toString() ?? "";
  return new Map(
    [...lines.matchAll(/([0-9a-f]{40,64})(?: 0)?\t([^\0]+)\0/g)].map(([, id = "", path = ""]) => [path, id]),
  );
}

/** The ids that git could give a file, with either line ending. A blank file has none, since it is like any other. */
function blobIds(repository: Repository, file: string, algorithm: string): string[] {
  try {
    const bytes = versionAt(repository.folder(), file)?.bytes;
    if (!bytes || bytes.toString().trim() === "") return [];
    return [bytes, withLineFeeds(bytes)].map((blob) =>
      createHash(algorithm).update(`blob ${blob.length}\0`).update(blob).digest("hex"),
    );
  } catch (error) {
    if (error instanceof RotbenchError) return [];
    throw error;
  }
}

function movesInGit(vault: Vault, repository: Repository): Moves {
  const [around, folder, deletions] = [surroundings(vault), repository.folder(), repository.deletions()];
  const { root } = repository;
  const [trees, ids] = [new Memo<Tree>(), new Memo<readonly string[]>()];
  const treeAt = (commit: string): Tree =>
    trees.get(commit, () => treeOf(repository, "ls-tree", "-rz", "--full-tree", commit));
  const [index, head] = [treeOf(repository, "-C", root, `--work-tree=${root}`, "ls-files", "-sz"), treeAt("HEAD")];
  const staged = repository.git()?.stagedRenames();
  const ages = new Map([...new Set(deletions.values())].map((commit, age) => [commit, age]));
  const ageOf = (file: string): number => ages.get(deletions.get(file) ?? "") ?? Infinity;

  const isUnique = (tree: Tree, id: string): boolean => [...tree.values()].filter((other) => other === id).length === 1;

  /** The one file on disk that is new since `tree`, and holds what `file` alone held there. */
  function sameContent(tree: Tree, file: string): string | undefined {
    const id = tree.get(file);
    if (id === undefined || !isUnique(tree, id)) return undefined;
    const holdsIt = (path: string): boolean =>
      ids.get(path, () => blobIds(repository, path, id.length === 40 ? "sha1" : "sha256")).includes(id);
    return only(
      folder.listing.files.filter(
        (path) => !tree.has(path) && extensionOf(path) === extensionOf(file) && holdsIt(path),
      ),
    );
  }

  /** Git calls it a rename when half of the content is the same, which any two notes from one template satisfy. */
  function isRename(before: Tree, from: string, after: Tree, to: string): boolean {
    const [oldId, newId] = [before.get(from), after.get(to)];
    if (!oldId || !newId || !isUnique(before, oldId) || !isUnique(after, newId)) return false;
    const old = repository.git()?.bytesOf(["cat-file", "blob", oldId]);
    if (!old || old.toString().trim() === "") return false;
    if (oldId === newId) return true;
    const now = repository.git()?.bytesOf(["cat-file", "blob", newId]);
    return now !== undefined && isSameNote(Note.of(from, old), Note.of(to, now));
  }

  /** `age` is that of the commit that brought the content to `file`. If `file` was deleted since, it is another now. */
  function follow(file: string, age: number, hops: number): string | undefined {
    const isReplaced = hops > 0 && ageOf(file) < age;
    if (!isReplaced) {
      if (folder.locate(file).kind === "file") return file;
      const renamed = staged?.get(file);
      if (renamed !== undefined)
        return isRename(head, file, index, renamed) ? follow(renamed, -1, hops + 1) : undefined;
      if (index.has(file) || head.has(file)) return sameContent(index, file) ?? sameContent(head, file);
    }
    const commit = deletions.get(file);
    if (commit === undefined || age < 0 || hops >= MAX_RENAMES) return undefined;
    const renamed = renamesOf(repository, commit)?.get(file);
    if (renamed === undefined || !isRename(treeAt(`${commit}^`), file, treeAt(commit), renamed)) return undefined;
    return follow(renamed, ageOf(file), hops + 1);
  }

  const known = [...deletions.keys(), ...index.keys(), ...head.keys()];
  return {
    gone: new Set(known.flatMap((file) => (folder.locate(file).kind === "missing" ? fromAudited(around, file) : []))),
    hasUnknownGone: false,
    successor(file) {
      const now = follow(joinPath(around.inner, file), Infinity, 0);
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
    gone: new Set(gone.filter((path) => path !== undefined)),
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
    const successors = new Memo<readonly string[]>();
    const answers = (file: string): string[] =>
      sources.flatMap((source) => (source.gone.has(file) && source.successor(file)) || []);
    return {
      gone: new Set([...held, ...sources.flatMap(({ gone }) => [...gone])]),
      hasUnknownGone: wasErased || sources.some((source) => source.hasUnknownGone),
      successor: (file) => (held.has(file) ? undefined : only(successors.get(file, () => answers(file)))),
    };
  });
}
