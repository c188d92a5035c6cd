import { ignoreMatcher } from "../base/fs/ignore.ts";
import { folderOf, isAbsolutePath, joinPath } from "../base/paths.ts";
import { type ImportRules, instructionFiles, type Layout, roleOfImport } from "../hosts/define.ts";
import { obsidianFolders } from "../hosts/known/obsidian.ts";
import { plain } from "../hosts/known/plain.ts";
import { skills } from "../hosts/known/skills.ts";
import type { Store } from "../hosts/recognise.ts";
import { isAmongSkills } from "../hosts/skill-files.ts";
import type { Survey } from "../hosts/survey.ts";
import { importedPaths } from "../notes/imports.ts";
import type { Role } from "../notes/note.ts";
import { hasDatedName, isBackupCopy, isInLogFolder } from "../notes/records.ts";
import { isAttachable } from "./attachments.ts";
import { ownConfig } from "./config/read.ts";
import { importedFiles, linkedRules } from "./referenced.ts";

/** A file's place in the memory. */
export interface Member {
  readonly store: Store;
  readonly role: Role;
  /** Its path from the store's root. */
  readonly path: string;
  /** Set where its `@path` imports are followed. `hops` counts the imports that led to it. */
  readonly importing?: { readonly rules: ImportRules; readonly hops: number };
  /** No layout claims it, and it is memory because an instruction file names it. */
  readonly referenced?: boolean;
  /** Left out by the configuration, so only the checks that it cannot waive see it. */
  readonly ignored?: boolean;
}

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
  const roleOf = layout.roleIn?.(survey) ?? layout.role;
  return (file) => {
    const path = inStore(file);
    let role = path === undefined ? undefined : roleOf(path);
    if (path === undefined || role === undefined) return undefined;
    if (role === "note") role = folders.find(([prefix]) => path.startsWith(prefix))?.[1] ?? role;
    // A distilled note states what holds now, whatever it is called.
    const mayBeRecord = role === "note" && layout.datedRecords !== false && !path.startsWith("distilled/");
    if (mayBeRecord && (hasDatedName(path) || isInLogFolder(path))) role = "record";
    if (role === "note" && isBackupCopy(path)) role = "record";
    return layout.imports
      ? { store, role, path, importing: { rules: layout.imports, hops: 0 } }
      : { store, role, path };
  };
}

/** The prose that an instruction file imports is loaded with it, under the same host's rules. */
function addImported(members: Map<string, Member>, survey: Survey): void {
  const queue = [...members].filter(([, { importing }]) => importing);
  for (const [file, { store, importing }] of queue) {
    if (!importing || importing.hops >= importing.rules.hops) continue;
    for (const path of importedPaths(survey.note(file))) {
      const target = isAbsolutePath(path) ? undefined : survey.folder.locate(joinPath(folderOf(file), path));
      if (target?.kind !== "file" || roleOfImport(target.path) !== "instructions") continue;
      if (members.get(target.path)?.importing) continue;
      const known = members.get(target.path) ?? { store, role: "instructions", path: target.path };
      const member = { ...known, importing: { ...importing, hops: importing.hops + 1 } };
      members.set(target.path, member);
      queue.push([target.path, member]);
    }
  }
}

/** Files whose imports some host follows, though their layout has no rules for it. */
const ALSO_IMPORTING = /(?:^|\/)(?:(?:AGENTS|QWEN|copilot-instructions)\.md$|\.kiro\/steering\/)/;
const MAX_HOPS = 10;

/** Adds the imports of every type and syntax, and the rule folders that instruction files link to. */
function addReferenced(members: Map<string, Member>, survey: Survey): void {
  const hopsLeft = (file: string, { importing }: Member): number =>
    importing ? importing.rules.hops - importing.hops : ALSO_IMPORTING.test(file) ? MAX_HOPS : 0;
  const queue = [...members]
    .filter(([, { role }]) => role === "instructions")
    .map(([file, member]) => ({ file, store: member.store, hops: hopsLeft(file, member) }));

  function add(file: string, store: Store, hops: number, role = roleOfImport(file)): void {
    if (members.has(file) || (role === "attachment" && !isAttachable(survey.folder, file))) return;
    members.set(file, { store, role, path: file, referenced: true });
    queue.push({ file, store, hops });
  }

  for (const { file, store, hops } of queue) {
    const { text } = survey.note(file);
    if (hops > 0) for (const target of importedFiles(survey, file, text)) add(target, store, hops - 1);
    if (!members.get(file)?.referenced)
      for (const [rule, role] of linkedRules(survey, file, text)) add(rule, store, 0, role);
  }
}

const INCLUDED: Store = {
  layout: instructionFiles("plain", /(?!)/),
  root: "",
  why: "the configuration includes it",
};

function addIncluded(members: Map<string, Member>, { folder }: Survey, include: readonly string[]): void {
  if (include.length === 0) return;
  for (const file of folder.files.filter(ignoreMatcher(include))) {
    const role = roleOfImport(file);
    const isOurs = /(?:^|\/)\.(?:rotbench|hsm)\//.test(file);
    if (!members.has(file) && !isOurs && (role !== "attachment" || isAttachable(folder, file)))
      members.set(file, { store: INCLUDED, role, path: file });
  }
}

/** Whether a skill has a file that another layout claims too, such as an AGENTS.md that it ships. */
function skillPrevails(file: string, skill: Member, other: Member, survey: Survey): boolean {
  if (other.store.layout.scattered) return skill.role !== "skill" && isAmongSkills(file);
  if (other.store.layout === plain) return true;
  // A skill may be named after a kind of memory, as `memory-bank` is.
  const isNamesake = isAmongSkills(file) && survey.has(other.store.root, "SKILL.md");
  return other.role !== "source" && (isNamesake || isAmongSkills(other.path));
}

/** Gives each file to the innermost store that has a role for it, and follows that store's imports. */
export function claimedMembers(
  survey: Survey,
  stores: readonly Store[],
  linked: Iterable<[name: string, file: string]> = [],
): Map<string, Member> {
  const firstOf = (isOfKind: (layout: Layout) => boolean | undefined): ((file: string) => Member | undefined) => {
    const claimants = stores
      .filter(({ layout }) => isOfKind(layout))
      .sort((a, b) => depthOf(b) - depthOf(a))
      .map((store) => claimant(store, survey));
    return (file) => {
      for (const claim of claimants) {
        const member = claim(file);
        if (member) return member;
      }
      return undefined;
    };
  };
  const byFolder = firstOf(({ scattered }) => !scattered);
  const byName = firstOf(({ scattered, name }) => scattered && name !== skills.name);
  const bySkill = firstOf(({ name }) => name === skills.name);
  const members = new Map<string, Member>();

  function claim(name: string, file: string, inFolder: Member | undefined): void {
    const other = inFolder && inFolder.role !== "note" ? inFolder : (byName(name) ?? inFolder);
    const skill = bySkill(name);
    const member = skill && (!other || skillPrevails(name, skill, other, survey)) ? skill : other;
    if (member && (member.role !== "attachment" || isAttachable(survey.folder, file))) members.set(file, member);
  }

  for (const file of survey.folder.files) claim(file, file, byFolder(file));
  for (const [name, file] of linked) if (!members.has(file)) claim(name, file, undefined);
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

/** All that is memory. `include` takes the place of the patterns in the folder's own configuration. */
export function findMembers(
  survey: Survey,
  stores: readonly Store[],
  include: readonly string[] = ownConfig(survey.folder).include,
): Map<string, Member> {
  const members = claimedMembers(survey, stores, survey.linkedFiles());
  addIncluded(members, survey, include);
  addReferenced(members, survey);
  return members;
}
