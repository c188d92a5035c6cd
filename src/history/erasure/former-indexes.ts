// Finds the indexes that only the history still has, because they were deleted, renamed or made unreadable.

import { sortByCodePoint } from "../../base/compare.ts";
import { isMarkdown } from "../../base/paths.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import type { HistoryReader } from "../../integrity/log/reader.ts";
import type { FileChange } from "../files/file-edit.ts";
import { FileEdit, withFiles } from "../files/file-edit.ts";
import { isIndex } from "../files/index-cuts.ts";
import { isText } from "../files/note-file.ts";
import { recordedPaths, type Storage } from "./targets.ts";

export interface FormerIndex {
  /** Its last recorded version, without the entries for the erased notes. It is never saved to disk. */
  readonly file: FileEdit;
  readonly lastWrite: Step;
}

function lastVersion(reader: HistoryReader, path: string): { lastWrite: Step; bytes: Buffer } | undefined {
  const lastWrite = reader.history.stepsOf(path).findLast(({ entry }) => entry.op === "write");
  const bytes = lastWrite && reader.payloads.content(lastWrite.entry);
  return bytes && { lastWrite, bytes };
}

/** `erased` are the paths of the notes to erase. `current` are the indexes on disk, with the lines that they lose. */
export function formerIndexes(
  storage: Storage,
  erased: ReadonlySet<string>,
  current: readonly FileChange[],
): FormerIndex[] {
  const { vault, reader } = storage;
  if (!reader || erased.size === 0) return [];
  const isUnreadableIndex = (path: string): boolean =>
    isIndex(vault, path) && !current.some(({ file }) => file.path === path);
  const gone = sortByCodePoint(recordedPaths(storage))
    .filter((path) => isMarkdown(path) && (vault.folder.locate(path).kind !== "file" || isUnreadableIndex(path)))
    .flatMap((path) => {
      const version = lastVersion(reader, path);
      return version ? { path, ...version } : [];
    });
  if (gone.every(({ path }) => erased.has(path))) return [];

  // A layout is recognised by its files, so a file is only known to be an index once it is back.
  const restore = (files: typeof gone) => withFiles(vault, new Map(files.map(({ path, bytes }) => [path, bytes])));
  const withAll = restore(gone);
  // An index's earlier name can be anything. It is recognised by a line that the index loses now.
  const cutLines = new Set(current.flatMap(({ lines }) => lines.map(({ text }) => text.split("\n")[0])));
  const hadCutLine = (step: Step): boolean => (reader.text(step) ?? "").split("\n").some((line) => cutLines.has(line));
  const indexes = gone.filter(
    ({ path }) =>
      !erased.has(path) &&
      (isIndex(withAll, path) || (withAll.memberAt(path) && reader.history.stepsOf(path).some(hadCutLine))),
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
