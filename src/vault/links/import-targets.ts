import { folderOf, isAbsolutePath, joinPath } from "../../base/paths.ts";
import { type Import, imports } from "../../notes/imports.ts";
import type { Note } from "../../notes/note.ts";
import { leavesRoot, presence } from "../surroundings.ts";
import type { Vault } from "../vault.ts";

export const PROSE_FILE = /\.(?:md|markdown|mdc|mdx|txt|rst)$/i;

/** The path that an import names, from the audited folder; undefined if it starts at the home folder or the disk's root. */
export function importTarget(path: string, note: Note, { folder }: Vault): string | undefined {
  if (path.startsWith(`${folder.root}/`)) return path.slice(folder.root.length + 1);
  return isAbsolutePath(path) || path.startsWith("~") ? undefined : joinPath(folderOf(note.path), path);
}

function leadsOutside({ path }: Import, note: Note, vault: Vault): boolean {
  const target = importTarget(path, note, vault);
  // `@/components/x` is an alias in code, not a path from the disk's root.
  if (target === undefined)
    return PROSE_FILE.test(path) || (path.startsWith("~/") && !!vault.member(note).importing?.rules.fromHome);
  const state = presence(vault, target);
  return state === "unknown" ? PROSE_FILE.test(path) : state === "file" && leavesRoot(target);
}

/** What the host loads from outside the audited folder, where nothing is read. */
export function importsFromOutside(
  vault: Vault,
  notes: readonly Note[] = vault.readableNotes(),
): { path: string; why: string; beyond: true }[] {
  return notes
    .filter((note) => vault.member(note).importing && vault.counts(note))
    .flatMap((note) =>
      imports(note)
        .filter((entry) => leadsOutside(entry, note, vault))
        .map(({ path }) => ({ path, why: `${note.path} imports it from outside the folder`, beyond: true as const })),
    );
}
