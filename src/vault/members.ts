import { folderOf, isAbsolutePath, joinPath } from "../base/paths.ts";
import type { ImportRules, Layout } from "../hosts/define.ts";
import { obsidianFolders } from "../hosts/known/obsidian.ts";
import { plain } from "../hosts/known/plain.ts";
import { skills } from "../hosts/known/skills.ts";
import type { Store } from "../hosts/recognise.ts";
import { isAmongSkills } from "../hosts/skill-files.ts";
import type { Survey } from "../hosts/survey.ts";
import { imports } from "../notes/imports.ts";
import type { Role } from "../notes/note.ts";
import { hasDatedName } from "../notes/retired.ts";
import { isAttachable } from "./attachments.ts";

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

const PROSE = /\.(?:md|markdown|mdc|mdx|txt)$/i;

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
    if (role === "note" && layout.datedRecords !== false && hasDatedName(path) && !path.startsWith("distilled/"))
      role = "record";
    return layout.imports
      ? { store, role, path, importing: { rules: layout.imports, hops: 0 } }
      : { store, role, path };
  };
}

/** Several hosts follow the imports of AGENTS.md, each by rules of its own. */
const SHARED_FILE = /(?:^|\/)AGENTS\.md$/;

/** What an instruction file imports is loaded with it, and so is memory too. */
function addImported(members: Map<string, Member>, survey: Survey): void {
  const queue = [...members].filter(([, { importing }]) => importing);
  queue.push(...[...members].filter(([file, { role }]) => role === "instructions" && SHARED_FILE.test(file)));
  const seen = new Set(queue.map(([file]) => file));
  for (const [file, { store, importing }] of queue) {
    if (importing && importing.hops >= importing.rules.hops) continue;
    for (const { path } of imports(survey.note(file))) {
      const target = isAbsolutePath(path) ? undefined : survey.folder.locate(joinPath(folderOf(file), path));
      if (target?.kind !== "file" || members.get(target.path)?.importing) continue;
      if (!PROSE.test(target.path)) {
        if (!members.has(target.path) && isAttachable(survey.folder, target.path))
          members.set(target.path, { store, role: "attachment", path: target.path });
        continue;
      }
      if (!importing && seen.has(target.path)) continue;
      seen.add(target.path);
      const known = members.get(target.path) ?? { store, role: "instructions", path: target.path };
      const member = importing ? { ...known, importing: { ...importing, hops: importing.hops + 1 } } : known;
      members.set(target.path, member);
      queue.push([target.path, member]);
    }
  }
}

/** Whether a skill has a file that another layout claims too, such as an AGENTS.md that it ships. */
function skillPrevails(file: string, skill: Member, other: Member): boolean {
  if (other.store.layout.scattered) return skill.role !== "skill" && isAmongSkills(file);
  return other.store.layout === plain || (isAmongSkills(other.path) && other.role !== "source");
}

/** Gives each file to the innermost store that has a role for it. */
export function findMembers(survey: Survey, stores: readonly Store[]): Map<string, Member> {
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
    const member = skill && (!other || skillPrevails(name, skill, other)) ? skill : other;
    if (member && (member.role !== "attachment" || isAttachable(survey.folder, file))) members.set(file, member);
  }

  for (const file of survey.folder.files) claim(file, file, byFolder(file));
  for (const [name, file] of survey.linkedFiles()) if (!members.has(file)) claim(name, file, undefined);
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
