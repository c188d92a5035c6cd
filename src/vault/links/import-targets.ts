import { type Import, imports } from "../../notes/imports.ts";
import { folderOf, isAbsolutePath, joinPath } from "../../base/paths.ts";
import type { Note } from "../../notes/note.ts";
import type { Memory } from "../memory.ts";
import { leavesRoot, presence } from "../surroundings.ts";

export const PROSE_FILE = /\.(?:md|markdown|mdc|mdx|txt|rst)$/i;

/** The path that an import names, from the audited folder; undefined if it starts at the home folder or the disk's root. */
export function importTarget(path: string, note: Note, { folder }: Memory): string | undefined {
  if (path.startsWith(`${folder.root}/`)) return path.slice(folder.root.length + 1);
  return isAbsolutePath(path) || path.startsWith("~") ? undefined : joinPath(folderOf(note.path), path);
}

function leadsOutside({ path }: Import, note: Note, memory: Memory): boolean {
  const target = importTarget(path, note, memory);
  // `@/components/x` is an alias in code, not a path from the disk's root.
  if (target === undefined)
    return PROSE_FILE.test(path) || (path.startsWith("~/") && !!memory.member(note).importing?.rules.fromHome);
  const state = presence(memory, target);
  return state === "unknown" ? PROSE_FILE.test(path) : state === "file" && leavesRoot(target);
}

/** What the host loads from outside the audited folder, where nothing is read. */
export function importsFromOutside(
  memory: Memory,
  notes: readonly Note[] = memory.readableNotes(),
): { path: string; why: string; beyond: true }[] {
  return notes
    .filter((note) => memory.member(note).importing && memory.counts(note))
    .flatMap((note) =>
      imports(note)
        .filter((entry) => leadsOutside(entry, note, memory))
        .map(({ path }) => ({ path, why: `${note.path} imports it from outside the folder`, beyond: true as const })),
    );
}
