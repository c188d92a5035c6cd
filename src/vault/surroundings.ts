import path from "node:path";
import { Folder, type Target } from "../base/fs/folder.ts";
import { pathWithin } from "../base/fs/real-path.ts";
import { memoize, once } from "../base/lazy.ts";
import { folderOf, joinPath } from "../base/paths.ts";
import { isWorthEntering } from "../repo/tree.ts";
import type { Vault } from "./vault.ts";

/** The repository, or the larger vault, that the audited folder lies in. Its files are listed, never read. */
export interface Surroundings {
  readonly folder: () => Folder;
  /** The audited folder's path in it. */
  readonly inner: string;
  readonly isRepository: boolean;
}

export const surroundings: (vault: Vault) => Surroundings = memoize((vault: Vault) => {
  const { folder, repository } = vault;
  const inRepository = repository && pathWithin(repository.root, folder.root);
  if (repository && inRepository !== undefined)
    return { folder: repository.folder, inner: inRepository, isRepository: true };
  // The root of scattered files is only the project's, which may be the whole home folder.
  const above = [...vault.stores.keys()].find(({ root, layout }) => root.startsWith("..") && !layout.scattered);
  if (!above) return { folder: once(() => folder), inner: "", isRepository: false };
  const root = path.resolve(folder.root, above.root);
  return {
    folder: once(() => new Folder(root, isWorthEntering)),
    inner: pathWithin(root, folder.root) ?? "",
    isRepository: false,
  };
});

export function leavesRoot(file: string): boolean {
  return file === ".." || file.startsWith("../");
}

/** `unknown` is what lies beyond sight: outside the surroundings, or in a folder that is not walked. */
export type Presence = "file" | "folder" | "missing" | "unknown";

function presenceIn(folder: Folder, file: string): Presence {
  const { kind }: Target = folder.locate(file);
  if (kind === "file" || kind === "folder") return kind;
  if (kind !== "missing") return "unknown";
  const { unentered, unreadable } = folder.listing;
  for (const unseen of [unentered, unreadable.keys()])
    for (const prefix of unseen) if (file.startsWith(prefix) && file[prefix.length] === "/") return "unknown";
  return "missing";
}

/** Whether a path from the audited folder exists. One that git ignores may exist on another machine. */
export function presence(vault: Vault, file: string): Presence {
  if (!file.includes("..")) return presenceIn(vault.folder, file);
  const around = surroundings(vault);
  const outer = joinPath(around.inner, file);
  if (leavesRoot(outer)) return "unknown";
  return leavesRoot(file) ? presenceIn(around.folder(), outer) : presenceIn(vault.folder, file);
}

/** The way from the audited folder to `file`, a path in the surroundings. */
export function fromAudited({ inner }: Surroundings, file: string): string {
  return relativePath(inner, file);
}

export function relativePath(fromFolder: string, to: string): string {
  if (!fromFolder.includes("..") && !to.includes("..")) {
    let [shared, up] = [joinPath("", fromFolder), ""];
    const target = joinPath("", to);
    for (; shared !== "" && !`${target}/`.startsWith(`${shared}/`); shared = folderOf(shared)) up += "../";
    const down = shared === "" ? target : target.slice(shared.length + 1);
    return down === "" ? up.slice(0, -1) : up + down;
  }
  const deep = "/_".repeat(to.split("../").length);
  return path.posix.relative(`${deep}/${fromFolder}`, `${deep}/${to}`);
}

/** Whether a missing path may well exist elsewhere: git ignores it, or it lies in a submodule. */
export function isUntracked(vault: Vault, file: string): boolean {
  const { inner, isRepository } = surroundings(vault);
  const { repository } = vault;
  const isIgnored = (entry: string): boolean => !!repository?.isIgnored(joinPath(inner, entry));
  if (!isRepository || !isIgnored(file)) return false;
  // Where the memory itself is ignored, that says nothing about a file in it. Scattered files have only their folders.
  const isInIgnoredMemory = [...vault.stores].some(([{ root, layout }, notes]) =>
    layout.scattered
      ? notes.some((note) => file.startsWith(`${folderOf(note.path)}/`) && isIgnored(note.path))
      : file.startsWith(root) && isIgnored(notes[0]?.path ?? ""),
  );
  return leavesRoot(file) || !isInIgnoredMemory;
}
