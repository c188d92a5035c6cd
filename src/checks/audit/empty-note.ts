import { memoize } from "../../base/lazy.ts";
import { folderOf } from "../../base/paths.ts";
import { spanAt } from "../../base/span.ts";
import { TEMPLATE_FOLDERS } from "../../hosts/define.ts";
import { hasBody, isBlank } from "../../notes/emptiness.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import { frontmatter } from "../../notes/frontmatter/fields.ts";
import { comments, outline } from "../../notes/markdown/outline.ts";
import { memo, type Note, type SummaryField, summaryField } from "../../notes/note.ts";
import { fileInRepository } from "../../vault/project.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck, WRITTEN } from "../define.ts";

const LABEL_KEY =
  /^(?:name|description|type|metadata|modified|originSessionId|paths|globs|alwaysApply|applyTo|trigger)$/;
const MAX_SKELETON_LENGTH = 2_000;

/** Whether a note's body has no more than comments, and headings that name no file. */
const isSkeleton = memo((note) => {
  const body = note.text.slice(fences(note).bodyStart).trim();
  if (note.content.kind !== "text" || body.length > MAX_SKELETON_LENGTH) return false;
  return outline(note).blocks.every(({ kind, start, end }) => {
    const text = note.text.slice(start, end).trimEnd();
    if (kind === "heading") return !/\[\[|\]\(|`/.test(text);
    return (spanAt(comments(note), start)?.end ?? 0) >= start + text.length;
  });
});

/** Whether a note has no body, and only fields that say what it is and when to load it. */
const hasOnlyLabelFields: SummaryField<boolean> = summaryField(
  "onlyLabel",
  (note) => {
    const block = hasBody(note) ? undefined : frontmatter(note);
    return block?.kind === "read" && [...block.entries.keys()].every((key) => LABEL_KEY.test(key));
  },
  false,
);

/** The folders that have a note in or below them. */
const foldersWithNotes = memoize((vault: Vault) => {
  const folders = new Set<string>();
  for (const note of vault.notes) {
    if (vault.member(note).role !== "note" || !vault.counts(note)) continue;
    for (let folder = folderOf(note.path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  return folders;
});

/** Where a link may name an unwritten note, a click on it makes an empty one. Git tells that from a note that was lost. */
function isStub(note: Note, vault: Vault): boolean {
  const [file, history] = [fileInRepository(note, vault), vault.repository?.history];
  if (vault.layout(note).links.wikilinks !== "planned" || file === undefined || !history) return false;
  return history.remember(`stub\n${file}`, () => {
    const mainline = history.mainline();
    return mainline?.versions(file).length === 1 && mainline.at(0).text(file)?.trim() === "";
  });
}

export default auditCheck({
  id: "empty_note",
  summary: "A note is blank, or an index lists nothing while notes sit beside it.",
  why: "A failed write or a bad sync leaves an empty file, and the agent carries on without what it held.",
  leftAlone: [
    "A note that git shows was always empty, in tools such as Obsidian where that is normal.",
    "Files in a folder of templates.",
  ],
  help: "restore what the note held, or delete it",
  example: { rotten: { "backups.md": "\n" }, mended: { "backups.md": "Backups run at 02:00.\n" } },
  reads: [isBlank, hasOnlyLabelFields],
  rank: 507,
  level: "warn",
  on: WRITTEN,
  notApplicable: "no notes",
  *checkNote(note, vault) {
    const at = { start: 0, end: 0 };
    const { role, path, store } = vault.member(note);
    // A personal file of instructions is often made ahead of need.
    if (store.layout.mayBeEmpty?.includes(path) || note.path.endsWith("CLAUDE.local.md")) return;
    if (TEMPLATE_FOLDERS[0].test(path)) return;
    if (role !== "index") {
      // In a vault that a person browses, fields alone may be the whole note.
      const needsBody = store.layout.aboutRepository || store.layout.needsIndexEntry?.(path);
      if (isBlank(note)) {
        if (needsBody || !isStub(note, vault)) yield { detail: "the note is empty", at };
      } else if (needsBody && hasOnlyLabelFields(note))
        yield { detail: "the note has nothing below its frontmatter", at };
    } else if ((isBlank(note) || isSkeleton(note)) && foldersWithNotes(vault).has(folderOf(note.path))) {
      const help = "restore the index, or list each note in it";
      yield { kind: "index", detail: "the index lists nothing, though notes sit beside it", at, help };
    }
  },
});
