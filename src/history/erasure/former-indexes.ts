// Finds the indexes that only the history still has, because they were deleted, renamed or made unreadable.

import { sortByCodePoint } from "../../base/compare.ts";
import { isMarkdown } from "../../base/paths.ts";
import type { FileChange } from "../files/file-edit.ts";
import { FileEdit, withFiles } from "../files/file-edit.ts";
import { isIndex } from "../files/index-cuts.ts";
import { isText } from "../files/note-file.ts";
import type { Recorded } from "../lineage/revision.ts";
import { recordedPaths, type Storage } from "./targets.ts";

export interface FormerIndex {
  /** Its last recorded version, without the entries for the erased notes. It is never saved to disk. */
  readonly file: FileEdit;
  readonly lastWrite: Recorded;
}

/** `erased` are the paths of the notes to erase. `current` are the indexes on disk, with the lines that they lose. */
export function formerIndexes(
  storage: Storage,
  erased: ReadonlySet<string>,
  current: readonly FileChange[],
): FormerIndex[] {
  const { vault, lineage } = storage;
  if (!lineage.history || erased.size === 0) return [];
  const isUnreadableIndex = (path: string): boolean =>
    isIndex(vault, path) && !current.some(({ file }) => file.path === path);
  const gone = sortByCodePoint(recordedPaths(storage))
    .filter((path) => isMarkdown(path) && (vault.folder.locate(path).kind !== "file" || isUnreadableIndex(path)))
    .flatMap((path) => {
      const lastWrite = lineage.recordedAt(path).findLast(({ isDeletion }) => !isDeletion);
      const bytes = lastWrite?.bytes();
      return lastWrite && bytes ? { path, lastWrite, bytes } : [];
    });
  if (gone.every(({ path }) => erased.has(path))) return [];

  // A layout is recognised by its files, so a file is only known to be an index once it is back.
  const restore = (files: typeof gone) => withFiles(vault, new Map(files.map(({ path, bytes }) => [path, bytes])));
  const withAll = restore(gone);
  // An index's earlier name can be anything. It is recognised by a line that the index loses now.
  const cutLines = new Set(current.flatMap(({ lines }) => lines.map(({ text }) => text.split("\n")[0])));
  const hadCutLine = (step: Recorded): boolean => (step.text() ?? "").split("\n").some((line) => cutLines.has(line));
  const indexes = gone.filter(
    ({ path }) =>
      !erased.has(path) &&
      (isIndex(withAll, path) || (withAll.memberAt(path) && lineage.recordedAt(path).some(hadCutLine))),
  );
  if (indexes.length === 0) return [];

  // Other deleted notes stay out, since they could make a link to an erased note ambiguous.
  const withIndexes = restore([...indexes, ...gone.filter(({ path }) => erased.has(path))]);
  return indexes.map(({ path, lastWrite, bytes }) => {
    const file = new FileEdit(withIndexes.memberAt(path) ? withIndexes : withAll, path, bytes);
    if (isText(bytes)) file.drop(erased);
    return { file, lastWrite };
  });
}
