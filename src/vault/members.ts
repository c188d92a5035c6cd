import { folderOf, isAbsolutePath, joinPath } from "../base/paths.ts";
import type { ImportRules } from "../hosts/define.ts";
import { obsidianFolders } from "../hosts/known/obsidian.ts";
import type { Store } from "../hosts/recognise.ts";
import type { Survey } from "../hosts/survey.ts";
import { imports } from "../notes/imports.ts";
import type { Role } from "../notes/note.ts";
import { hasDatedName } from "../notes/retired.ts";

/** A file's place in the memory. */
export interface Member {
  readonly store: Store;
  readonly role: Role;
  /** Its path from the store's root. */
  readonly path: string;
  /** Set where its `@path` imports are followed. `hops` counts the imports that led to it. */
  readonly importing?: { readonly rules: ImportRules; readonly hops: number };
  /** Left out by the configuration, so only the checks that it cannot waive see it. */
  readonly ignored?: boolean;
}

const TEXT_TO_IMPORT = /\.(?:md|markdown|mdc|mdx|txt)$/i;

/** The way from a store's root to a file, given the file's path from the audited folder. */
function pathIn({ root }: Store, { location }: Survey): (file: string) => string | undefined {
  if (root === "") return (file) => file;
  if (!root.startsWith("..")) return (file) => (file.startsWith(`${root}/`) ? file.slice(root.length + 1) : undefined);
  const down = location
    .split("/")
    .slice(-1 - root.split("/").length)
    .join("/");
  return (file) => down + file;
}

function depthOf({ root }: Store): number {
  return root === "" ? 0 : root.split("/").length * (root.startsWith("..") ? -1 : 1);
}

function claimant(store: Store, survey: Survey): (file: string) => Member | undefined {
  const { layout } = store;
  const inStore = pathIn(store, survey);
  const folders = layout.scattered ? [] : obsidianFolders(survey, store.root);
  return (file) => {
    const path = inStore(file);
    let role = path === undefined ? undefined : layout.role(path);
    if (path === undefined || role === undefined) return undefined;
    if (role === "note") role = folders.find(([prefix]) => path.startsWith(prefix))?.[1] ?? role;
    // A distilled note states what holds now, whatever it is called.
    if (role === "note" && layout.datedRecords !== false && hasDatedName(path) && !path.startsWith("distilled/"))
      role = "record";
    return layout.imports
      ? { store, role, path, importing: { rules: layout.imports, hops: 0 } }
      : { store, role, path };
  };
}

/** What an instruction file imports is loaded with it, and so is memory too. */
function addImported(members: Map<string, Member>, survey: Survey): void {
  const queue = [...members].filter(([, { importing }]) => importing);
  for (const [file, { store, importing }] of queue) {
    if (!importing || importing.hops >= importing.rules.hops) continue;
    for (const { path } of imports(survey.note(file))) {
      const target = isAbsolutePath(path) ? undefined : survey.folder.locate(joinPath(folderOf(file), path));
      if (target?.kind !== "file" || !TEXT_TO_IMPORT.test(target.path) || members.get(target.path)?.importing) continue;
      const known = members.get(target.path) ?? { store, role: "instructions", path: target.path };
      const member = { ...known, importing: { ...importing, hops: importing.hops + 1 } };
      members.set(target.path, member);
      queue.push([target.path, member]);
    }
  }
}

/** Gives each file to the innermost store that has a role for it. */
export function findMembers(survey: Survey, stores: readonly Store[]): Map<string, Member> {
  const claimants = (scattered: boolean): ((file: string) => Member | undefined)[] =>
    stores
      .filter(({ layout }) => (layout.scattered ?? false) === scattered)
      .sort((a, b) => depthOf(b) - depthOf(a))
      .map((store) => claimant(store, survey));
  const [byFolder, byName] = [claimants(false), claimants(true)];
  const first = (candidates: typeof byName, file: string): Member | undefined => {
    for (const claim of candidates) {
      const member = claim(file);
      if (member) return member;
    }
    return undefined;
  };
  const members = new Map<string, Member>();
  for (const file of survey.folder.files) {
    const inFolder = first(byFolder, file);
    const member = inFolder && inFolder.role !== "note" ? inFolder : (first(byName, file) ?? inFolder);
    if (member) members.set(file, member);
  }
  // CLAUDE.md is often a symlink to AGENTS.md. That is one file, whose faults are told once.
  for (const link of survey.folder.listing.symlinks) {
    const [member, target] = [members.get(link), survey.folder.locate(link)];
    const real = target.kind === "file" ? members.get(target.path) : undefined;
    if (!member || !real || target.kind !== "file") continue;
    members.delete(link);
    if (member.importing && folderOf(link) === folderOf(target.path))
      members.set(target.path, { ...real, importing: member.importing });
  }
  addImported(members, survey);
  return members;
}
