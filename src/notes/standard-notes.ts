import { RotbenchError } from "../base/errors.ts";
import { readTextFile } from "../base/fs/data-file.ts";
import type { Folder } from "../base/fs/folder.ts";
import { ignoreMatcher, ignorePatterns } from "../base/fs/ignore.ts";
import { isMarkdown } from "../base/paths.ts";

export const NEVER_A_NOTE = /(?:^|\/)(?:\.|raw\/|archive\/|(?:MEMORY|Dashboard)\.md$)|^Meta\/Templates\//;

export const WHY_SKIPPED = {
  outside: "it is a symlink that leads out of the vault",
  missing: "it is a symlink that leads nowhere",
  special: "it is not a regular file",
  folder: "it is a symlink to a folder",
} as const;

export const IGNORE_FILES: readonly string[] = [".hsmignore", ".fbtignore"];

/** The test for what `.hsmignore`, or else `.fbtignore`, leaves out. */
export function standardIgnores(folder: Folder): (path: string) => boolean {
  for (const name of IGNORE_FILES) {
    const file = readTextFile(folder, name);
    if (file.kind === "read") return ignoreMatcher(ignorePatterns(file.value));
    if (file.kind === "malformed") folder.skipped.set(name, file.why);
  }
  return ignoreMatcher([]);
}

/** Records the symlinks and special files that stand where a note, or a folder of notes, could be. */
export function listSkipped(folder: Folder, couldBeNote: (path: string) => boolean): void {
  for (const path of [...folder.listing.symlinks, ...folder.listing.special]) {
    const { kind } = folder.locate(path);
    if (kind !== "file" && couldBeNote(isMarkdown(path) ? path : `${path}/`))
      folder.skipped.set(path, WHY_SKIPPED[kind]);
  }
}

/** The files that the standard calls notes, of which there may be none. */
function standardNotesIfAny(folder: Folder): string[] {
  const ignored = standardIgnores(folder);
  const inScope = (path: string): boolean => !NEVER_A_NOTE.test(path) && !ignored(path);
  folder.requireListed((unlisted) => inScope(`${unlisted}/`));
  listSkipped(folder, inScope);
  return folder.files.filter((path) => isMarkdown(path) && inScope(path));
}

/** The same, for a job that needs at least one. */
export function standardNotes(folder: Folder): string[] {
  const notes = standardNotesIfAny(folder);
  if (notes.length > 0) return notes;
  const leftOut = folder.files.find(isMarkdown);
  const why = leftOut
    ? `the standard leaves out its Markdown files, such as ${leftOut}; try \`rotbench audit\``
    : "it has no Markdown file";
  throw new RotbenchError(`${folder.name} holds no notes: ${why}`);
}
