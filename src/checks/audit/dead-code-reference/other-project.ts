// A collection of rules, or a starter kit, keeps instructions for other projects where its own would be.

import { memoize } from "../../../base/lazy.ts";
import { joinPath, nameOf } from "../../../base/paths.ts";
import { closingNotes, type Note } from "../../../notes/note.ts";
import { removedPaths } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { Vault } from "../../../vault/vault.ts";
import { hasHistory } from "../../support/link-claims.ts";
import { pathMentions } from "./path-mentions.ts";

const MIN_PATHS = 12;
/** Any two projects have a few paths in common, such as `README.md`. */
const MAX_SHARED = 0.1;

const pathsIn = (note: Note): string[] =>
  closingNotes(() => pathMentions(note).flatMap(({ path, stance }) => (stance === "stated" ? joinPath("", path) : [])));

/** Whether the repository has, or ever had, more of these paths than any other project would. */
function areOurs(paths: ReadonlySet<string>, repository: Repository): boolean {
  const endsIn = (path: string, entries: readonly string[]): boolean =>
    entries.some((entry) => `/${entry}`.endsWith(`/${path}`));
  const absent = [...paths].filter((path) => !endsIn(path, repository.entriesNamed(nameOf(path))));
  const isEnough = (missing: readonly string[]): boolean => paths.size - missing.length > paths.size * MAX_SHARED;
  return isEnough(absent) || isEnough(absent.filter((path) => !endsIn(path, removedPaths(repository, nameOf(path)))));
}

const isCollection = memoize((vault: Vault): boolean => {
  const notes = vault.readableNotes().filter(({ role }) => role === "instructions");
  const paths = new Set(notes.flatMap(pathsIn));
  return vault.repository !== undefined && paths.size >= MIN_PATHS && !areOurs(paths, vault.repository);
});

/**
 * Whether nearly none of the paths that the project's instructions name was ever here. A note among them that does name
 * this project's files is its own.
 */
export function isForOtherProject(note: Note, vault: Vault): boolean {
  const { repository } = vault;
  if (note.role !== "instructions" || !repository || !hasHistory(vault) || !isCollection(vault)) return false;
  return !areOurs(new Set(pathsIn(note).filter((path) => path.includes("/"))), repository);
}
