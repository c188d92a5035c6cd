import { pathWithin } from "../base/fs/real-path.ts";
import { addTo } from "../base/group.ts";
import { memoize } from "../base/lazy.ts";
import { folderOf, joinPath, nameOf } from "../base/paths.ts";
import type { Layout } from "../hosts/define.ts";
import type { Note } from "../notes/note.ts";
import type { Repository } from "../repo/repository.ts";
import type { Vault } from "./vault.ts";

export interface Package {
  readonly file: string;
  readonly folder: string;
  /** Undefined if the manifest cannot be read. */
  readonly json: Readonly<Record<string, unknown>> | undefined;
}

/** Whether all that the notes of a layout say is taken to be about the repository. */
export function describesRepository({ aboutRepository = false }: Layout, { repository }: Vault): boolean {
  return repository !== undefined && (repository.named || aboutRepository);
}

export function isAboutRepository(note: Note, vault: Vault): boolean {
  return describesRepository(vault.layout(note), vault);
}

export function whyIdle({ repository }: Vault): string {
  return repository ? "no live note describes the repository" : "no repository; pass --repo DIR";
}

const auditedFolder = memoize(
  ({ repository, folder }: Vault) => repository && pathWithin(repository.root, folder.root),
);

/** The note's folder from the repository's root, or the root if it lies outside. */
export function folderInRepository(note: Note, vault: Vault): string {
  const inside = auditedFolder(vault);
  return inside === undefined ? "" : joinPath(inside, folderOf(note.path));
}

/** Every file and folder, by its name in lower case. */
export const entriesByName: (repository: Repository) => ReadonlyMap<string, readonly string[]> = memoize(
  (repository) => {
    const { files, folders, symlinks } = repository.folder().listing;
    const byName = new Map<string, string[]>();
    for (const entry of [...files, ...folders, ...symlinks].sort()) addTo(byName, nameOf(entry).toLowerCase(), entry);
    return byName;
  },
);

/** The project's own files of these lower-case names. */
export function manifestsNamed(repository: Repository, ...names: string[]): string[] {
  return names
    .flatMap((name) => entriesByName(repository).get(name) ?? [])
    .filter((file) => repository.folder().locate(file).kind === "file" && !repository.isIgnored(folderOf(file)));
}

/** The value at a path of keys in parsed data, if it is a table; else an empty one. */
export function tableAt(data: unknown, ...keys: string[]): Readonly<Record<string, unknown>> {
  const table = typeof data === "object" && data !== null ? (data as Record<string, unknown>) : {};
  const [key, ...rest] = keys;
  return key === undefined ? table : tableAt(table[key], ...rest);
}

export const packages: (repository: Repository) => readonly Package[] = memoize((repository: Repository) =>
  manifestsNamed(repository, "package.json").map((file) => {
    try {
      return { file, folder: folderOf(file), json: tableAt(JSON.parse(repository.text(file) ?? "")) };
    } catch {
      return { file, folder: folderOf(file), json: undefined };
    }
  }),
);

export function dependenciesOf({ json }: Package): [string, unknown][] {
  const groups = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
  return groups.flatMap((group) => Object.entries(tableAt(json, group)));
}

export const dependencyNames: (repository: Repository) => ReadonlySet<string> = memoize(
  (repository) => new Set(packages(repository).flatMap((own) => dependenciesOf(own).map(([name]) => name))),
);
