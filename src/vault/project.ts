import { pathWithin } from "../base/fs/real-path.ts";
import { groupBy } from "../base/group.ts";
import { memoize } from "../base/lazy.ts";
import type { Obstacle, WhyNotRun } from "../base/obstacle.ts";
import { folderOf, joinPath, nameOf } from "../base/paths.ts";
import type { Layout } from "../hosts/define.ts";
import type { Note } from "../notes/note.ts";
import type { Vault } from "./vault.ts";

/** Whether all that the notes of a layout say is taken to be about the repository. */
export function describesRepository({ aboutRepository = false }: Layout, { repository }: Vault): boolean {
  return repository !== undefined && (repository.named || aboutRepository);
}

export function isAboutRepository(note: Note, vault: Vault): boolean {
  return describesRepository(vault.layout(note), vault);
}

export const NO_REPOSITORY: Obstacle = {
  reason: "no repository; pass --repo DIR",
  cure: "name the project that the notes describe",
};

export function whyNotApplicable({ repository }: Vault): WhyNotRun {
  return repository ? "no live note describes the repository" : NO_REPOSITORY;
}

const auditedFolder = memoize(
  ({ repository, folder }: Vault) => repository && pathWithin(repository.root, folder.root),
);

/** The note's folder from the repository's root, or the root if it lies outside. */
export function folderInRepository(note: Note, vault: Vault): string {
  const inside = auditedFolder(vault);
  return inside === undefined ? "" : joinPath(inside, folderOf(note.path));
}

/** Whether git once had a file whose path ends so. Undefined where it tracks nothing of the memory. */
export function wasRemoved(ending: string, vault: Vault): boolean | undefined {
  const removed = removedByName(vault);
  return removed && (removed.get(nameOf(ending)) ?? []).some((file) => `/${file}`.endsWith(`/${ending}`));
}

/** Whether git tracks anything in the audited folder. */
export const isCommitted: (vault: Vault) => boolean = memoize((vault: Vault) => {
  const inside = auditedFolder(vault);
  const tracked = inside === undefined ? undefined : vault.repository?.git()?.tracked();
  return tracked?.some((file) => inside === "" || file.startsWith(`${inside}/`)) ?? false;
});

const removedByName = memoize((vault: Vault) =>
  isCommitted(vault) ? groupBy(vault.repository?.deletions().keys() ?? [], nameOf) : undefined,
);

/** Where the note really lies, from the repository's root. Undefined if that is outside it. */
export function fileInRepository(note: Note, vault: Vault): string | undefined {
  const [inside, target] = [auditedFolder(vault), vault.folder.locate(note.path)];
  return inside === undefined || target.kind !== "file" ? undefined : joinPath(inside, target.path);
}
