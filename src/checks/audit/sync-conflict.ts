import { addTo } from "../../base/group.ts";
import { memoize } from "../../base/lazy.ts";
import { folderOf, joinPath, nameOf } from "../../base/paths.ts";
import { anyOf } from "../../base/patterns.ts";
import { quote } from "../../notes/masking/quote.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck } from "../define.ts";

/** "Conflicted copy" in other languages. */
const CONFLICTED_COPY = anyOf`copia en conflicto, copie en conflit, c[óo]pia em conflito, c[óo]pia conflitante,
  copia in conflitto, in konflikt stehende kopie, konfliktkopie, conflicterende kopie, kopia powodująca konflikt,
  конфликтующая копия, 競合コピー, 冲突副本, 衝突複本, 충돌된 사본`;

/** What a sync tool adds to the name of a copy. Words that a person might write too need the original beside them. */
const MARKS: readonly { readonly mark: RegExp; readonly needsOriginal?: true }[] = [
  { mark: /\.sync-conflict-\d{8}-\d{6}(?:-[A-Z0-9]{7})?/i },
  { mark: /_conflict-\d{8}-\d{4,6}/i },
  { mark: / ?\((?:[^()]|\([^()]*\))*conflicted copy(?:[^()]|\([^()]*\))*\)(?: ?\(\d+\))?/i },
  { mark: / ?\((?:SFConflict |# (?:Edit conflict|Name clash) )[^()]*\)/ },
  { mark: new RegExp(String.raw` ?[(（][^()]*${CONFLICTED_COPY}[^()]*[)）](?: ?\(\d+\))?`, "iu") },
  { mark: /_[^_]+_[A-Z][a-z]{2}-\d\d-\d{6}-\d{4}_(?:Case)?Conflict/ },
  {
    mark: / ?[([](?:case |unicode encoding |selective sync |whitespace )?conflict(?:ed)?(?: \d[\d .:_-]*)?[)\]]/i,
    needsOriginal: true,
  },
  { mark: /\.conflict(?:\d{1,3}|-\d[\dT_-]{7,24}Z?)?(?=\.\w+$)/, needsOriginal: true },
  {
    mark: /-(?:(?:DESKTOP|LAPTOP)-[A-Z0-9]{7,8}|(?:\p{L}+[’']?s[ -])?MacBook[ -](?:Pro|Air))(?:-\d+)?(?=\.\w+$)/u,
    needsOriginal: true,
  },
];
const MAY_BE_MARKED = /[(（[]|conflict|-(?:DESKTOP|LAPTOP)-|MacBook/i;

/** The name of the file that this one is a conflicted copy of, if it is one. */
function originalName(name: string, exists: (name: string) => boolean): string | undefined {
  if (!MAY_BE_MARKED.test(name)) return undefined;
  for (const { mark, needsOriginal } of MARKS) {
    const spelling = mark.test(name) ? name : name.normalize("NFC");
    const original = spelling.replace(mark, "");
    if (original !== spelling && (!needsOriginal || exists(original))) return original;
  }
  return undefined;
}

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
