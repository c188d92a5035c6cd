// Whether a file is memory, judged from the folders around it.
import fs from "node:fs";
import path from "node:path";
import { foldersUpFrom, pathWithin } from "../../base/fs/real-path.ts";
import { isMarkdown, nameOf } from "../../base/paths.ts";
import { plain } from "../../hosts/known/plain.ts";
import { skills } from "../../hosts/known/skills.ts";
import { impose, isMostlyNotes, recognise, type Store } from "../../hosts/recognise.ts";
import { Survey } from "../../hosts/survey.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { isWorthEntering } from "../../repo/tree.ts";
import { findMembers, type Member } from "../../vault/members.ts";
import type { VaultState } from "../vault-state.ts";
import { PartialFolder } from "./partial-folder.ts";
import type { Target } from "./target.ts";
import type { HookVault, Vaults } from "./vaults.ts";

const SPARE_FOLDERS = 8;
const CODE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|c|h|cpp|php)$/;
const NAMED_LIKE_MEMORY = /memor(?:y|ies)|[\\/](?:CLAUDE|AGENTS)[^\\/]*$|[\\/]\.claude[\\/]/i;

/** A note that a tool is about to open. */
export interface MemoryFile {
  readonly vault: HookVault;
  /** Its path in the vault. */
  readonly path: string;
  /** Where its bytes lie, which is elsewhere if `path` is a symlink. */
  readonly real: string;
  readonly folder: PartialFolder;
  readonly members: ReadonlyMap<string, Member>;
}

/** Even with a broken history or configuration, the hook must tell a vault's notes from its other files. */
function stateIfReadable(vault: HookVault): VaultState | undefined {
  try {
    return vault.state();
  } catch {
    return undefined;
  }
}

const isRecorded = (state: VaultState | undefined, file: string): boolean =>
  currentStep(state?.history?.latestOf(file)) !== undefined;

/** `audit` reads any folder that it is given as notes. The hook is given none, and must leave a project's documents alone. */
function isFolderOfNotes(vault: HookVault, survey: Survey, state: VaultState | undefined): boolean {
  if (vault.kind === "notes" || state?.history?.first?.covers === "folder") return true;
  // `record` takes in a project's README only where it found no other memory, and so took all its Markdown.
  if (state?.history)
    return survey.markdownIn("").some((file) => nameOf(file) === "README.md" && isRecorded(state, file));
  if (survey.isProject("") || (vault.kind === "other" && state)) return false;
  return isMostlyNotes(survey) || !survey.folder.files.some((file) => CODE.test(file));
}

export function membersOf(vault: HookVault, folder: PartialFolder): Map<string, Member> {
  const [survey, state] = [new Survey(folder), stateIfReadable(vault)];
  const layout = state?.policy.config.layout ?? vault.layout;
  const found = recognise(survey);
  const isFallback = found.every(({ layout }) => layout === plain || layout === skills);
  const leavesDocuments = isFallback && !isFolderOfNotes(vault, survey, state);
  const members = findMembers(survey, leavesDocuments ? found.filter(({ layout }) => layout !== plain) : found);
  // A named layout adds to what is recognised, so that naming one cannot hide a note.
  if (layout !== undefined)
    for (const [file, member] of findMembers(survey, impose(survey, layout, ""))) members.set(file, member);
  const store: Store = { layout: plain, root: "", why: "" };
  const isWhole = state?.history?.first?.covers === "folder";
  for (const file of folder.files) {
    if (members.has(file) || !/\.(?:md|markdown|txt)$/i.test(file)) continue;
    const isKept = isRecorded(state, file) || state?.history?.isQuarantined(file) || (isWhole && isMarkdown(file));
    if (isKept) members.set(file, { store, role: "source", path: file });
  }
  // CLAUDE.md may be a symlink to a file of any name.
  for (const link of folder.listing.symlinks) {
    const [member, target] = [members.get(link), folder.locate(link)];
    if (member && target.kind === "file" && !members.has(target.path)) members.set(target.path, member);
  }
  return members;
}

function memoryFileAt(name: string, real: string, vaults: Vaults): MemoryFile | undefined {
  const vault = vaults.around(path.dirname(name));
  const file = pathWithin(vault.root, name) as string;
  const isInstalled = foldersUpFrom(path.dirname(file)).some((above) => !isWorthEntering(above));
  if (isInstalled || stateIfReadable(vault)?.policy.ignores(file)) return undefined;
  const folder = new PartialFolder(vault.root, (above) => file.startsWith(`${above}/`), SPARE_FOLDERS);
  if (folder.locate(file).kind !== "file" || !folder.files.includes(file)) folder.put(file, Buffer.alloc(0));
  const members = membersOf(vault, folder);
  return members.has(file) ? { vault, path: file, real, folder, members } : undefined;
}

/** Undefined for a file that is not memory under any of its names. */
export function memoryFileOf({ real, names }: Target, vaults: Vaults): MemoryFile | undefined {
  for (const name of names) {
    try {
      const note = fs.statSync(real, { throwIfNoEntry: false })?.isDirectory()
        ? undefined
        : memoryFileAt(name, real, vaults);
      if (note) return note;
    } catch (error) {
      // With no way to tell, the file's name and place decide whether our failure stands in the user's way.
      if (NAMED_LIKE_MEMORY.test(name) || vaults.around(path.dirname(name)).kind === "notes") throw error;
    }
  }
  return undefined;
}
