import { foldCase } from "../../base/compare.ts";
import { addTo } from "../../base/group.ts";
import { memoize } from "../../base/lazy.ts";
import { folderOf, joinPath, stemOf } from "../../base/paths.ts";
import { noteNames } from "../../notes/names.ts";
import type { Note } from "../../notes/note.ts";
import type { Vault } from "../vault.ts";
import { linkTargets } from "./link-targets.ts";

export function looseName(name: string): string {
  return foldCase(name).replace(/[\s_-]+/g, " ");
}

export function ownNames(note: Note): string[] {
  return noteNames(note).flatMap(([key, name]) => (key === "alias" || name === "" ? [] : looseName(name)));
}

const byName = memoize((vault: Vault) => {
  const notes = new Map<string, Note[]>();
  for (const note of vault.notes) {
    for (const name of new Set([looseName(stemOf(note.path)), ...ownNames(note)])) addTo(notes, name, note);
  }
  return notes;
});

/** The other notes of its store that `from` could mean by a stem, path or name. One in the same folder has the first claim. */
export function notesNamed(vault: Vault, from: Note, name: string): Note[] {
  const { store } = vault.member(from);
  const isPeer = (path: string): boolean => path !== from.path && vault.memberAt(path)?.store === store;
  const beside = ["", ".md"].map((ending) => joinPath(folderOf(from.path), name + ending)).find(isPeer);
  if (beside !== undefined) return [vault.note(beside)];
  const files = linkTargets(vault).find(name, from.path).filter(isPeer);
  if (files.length > 0) return files.map((path) => vault.note(path));
  return (byName(vault).get(looseName(name)) ?? []).filter(({ path }) => isPeer(path));
}
