import { memoize } from "../../base/lazy.ts";
import { folderOf } from "../../base/paths.ts";
import { isBlank, isOnlyLabel, isShell } from "../../notes/emptiness.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck, WRITTEN } from "../define.ts";

/** The folders that have a note in or below them. */
const foldersWithNotes = memoize((vault: Vault) => {
  const folders = new Set<string>();
  for (const note of vault.notes) {
    if (vault.member(note).role !== "note" || !vault.counts(note)) continue;
    for (let folder = folderOf(note.path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  return folders;
});

export default auditCheck({
  id: "empty_note",
  summary: "A note is blank, or an index lists nothing while notes sit beside it.",
  why: "A failed write or a bad sync leaves an empty file, and the agent carries on without what it held.",
  help: "restore what the note held, or delete it",
  example: { rotten: { "backups.md": "\n" }, mended: { "backups.md": "Backups run at 02:00.\n" } },
  reads: [isBlank, isOnlyLabel],
  rank: 507,
  level: "warn",
  on: WRITTEN,
  notApplicable: "no notes",
  *checkNote(note, vault) {
    const at = { start: 0, end: 0 };
    const { role, path, store } = vault.member(note);
    if (store.layout.mayBeEmpty?.includes(path)) return;
    if (role !== "index") {
      // In a vault that a person browses, fields alone may be the whole note.
      const needsBody = store.layout.aboutRepository || store.layout.needsIndexEntry?.(path);
      if (isBlank(note)) yield { detail: "the note is empty", at };
      else if (needsBody && isOnlyLabel(note)) yield { detail: "the note has nothing below its frontmatter", at };
    } else if ((isBlank(note) || isShell(note)) && foldersWithNotes(vault).has(folderOf(note.path))) {
      const help = "restore the index, or list each note in it";
      yield { kind: "index", detail: "the index lists nothing, though notes sit beside it", at, help };
    }
  },
});
