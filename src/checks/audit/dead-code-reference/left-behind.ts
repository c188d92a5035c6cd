import { memoize } from "../../../base/lazy.ts";
import { folderOf, nameOf } from "../../../base/paths.ts";
import { removedPaths } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";

const LITTER = new Set(["__pycache__", ".DS_Store"]);

const foldersInUse = memoize((repository: Repository) => {
  const { files, symlinks, unentered } = repository.folder().listing;
  const inUse = new Set([""]);
  for (const entry of [...files, ...symlinks, ...unentered].filter((path) => !LITTER.has(nameOf(path))))
    for (let folder = folderOf(entry); !inUse.has(folder); folder = folderOf(folder)) inUse.add(folder);
  return inUse;
});

/** A folder can stay on the disk when its last file goes, empty or with litter in it, though no other checkout has it. */
export function isLeftBehind(entry: string, repository: Repository): boolean {
  const found = repository.folder().locate(entry);
  if (found.kind !== "folder" || foldersInUse(repository).has(found.path)) return false;
  const isAtHead = (): boolean => repository.history.mainline()?.at(0).isFolder(entry) === true;
  return removedPaths(repository, nameOf(entry)).includes(entry) || isAtHead();
}
