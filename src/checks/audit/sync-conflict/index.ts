import { addTo } from "../../../base/group.ts";
import { memoize } from "../../../base/lazy.ts";
import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Vault } from "../../../vault/vault.ts";
import { auditCheck } from "../../define.ts";
import { originalName } from "./conflict-names.ts";

const COPY = "backups (conflicted copy 2026-05-20 093612).md";

function originalOf(file: string, { folder }: Vault): string | undefined {
  const beside = (name: string): string => joinPath(folderOf(file), name);
  const name = originalName(nameOf(file), (other) => folder.locate(beside(other)).kind === "file");
  return name === undefined ? undefined : beside(name);
}

/** A copy of a file that is found by name, such as CLAUDE.md, is no note itself. These are listed by their original. */
const strayCopies = memoize((vault: Vault) => {
  const copies = new Map<string, string[]>();
  for (const file of vault.folder.files) {
    const original = vault.memberAt(file) ? undefined : originalOf(file, vault);
    if (original !== undefined) addTo(copies, original, file);
  }
  return copies;
});

export default auditCheck({
  id: "sync_conflict",
  summary: "A sync tool left a conflicted copy of a note.",
  why: "Two devices changed the note at once. One set of changes is only in the copy, and the agent may recall either file.",
  help: "move what is worth keeping into the original, and delete the copy",
  example: {
    rotten: { "backups.md": "Backups run nightly.\n", [COPY]: "Restores are tried in May.\n" },
    mended: { "backups.md": "Backups run nightly. Restores are tried in May.\n", [COPY]: null },
  },
  rank: 508,
  level: "warn",
  notApplicable: "no notes",
  *checkNote(note, vault) {
    const original = originalOf(note.path, vault);
    if (original !== undefined) {
      const detail = `the note is a conflicted copy of ${quote(nameOf(original))}`;
      if (vault.memberAt(original)) yield { detail, related: [{ note: vault.note(original), label: "the original" }] };
      else yield { detail, help: "the original is gone: give this copy its name, or delete it" };
    }
    for (const copy of strayCopies(vault).get(note.path) ?? []) {
      yield { detail: `the conflicted copy ${quote(nameOf(copy))} lies beside the note`, identity: nameOf(copy) };
    }
  },
});
