// Whether a file is memory, judged from the folders around it.
import fs from "node:fs";
import path from "node:path";
import { foldersUpFrom, pathWithin } from "../../base/fs/real-path.ts";
import { isMarkdown, nameOf } from "../../base/paths.ts";
import { plain } from "../../hosts/known/plain.ts";
import { impose, isMostlyNotes, recognise, type Store } from "../../hosts/recognise.ts";
import { Survey } from "../../hosts/survey.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { isWorthEntering } from "../../repo/repository.ts";
import { findMembers, type Member } from "../../vault/members.ts";
import type { Gate } from "../gate.ts";
import { Nearby } from "./nearby.ts";
import type { Target } from "./target.ts";
import type { HookVault, Vaults } from "./vaults.ts";

const SPARE_FOLDERS = 8;
const CODE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|c|h|cpp|php)$/;
const NAMED_LIKE_MEMORY = /memor(?:y|ies)|[\\/](?:CLAUDE|AGENTS)[^\\/]*$|[\\/]\.claude[\\/]/i;

/** A note that a tool is about to open. */
export interface Subject {
  readonly vault: HookVault;
  /** Its path in the vault. */
  readonly path: string;
  /** Where its bytes lie, which is elsewhere if `path` is a symlink. */
  readonly real: string;
  readonly folder: Nearby;
  readonly members: ReadonlyMap<string, Member>;
}

/** A vault whose gate will not open still has to tell its notes from its other files. */
function gateIfSound(vault: HookVault): Gate | undefined {
  try {
    return vault.gate();
  } catch {
    return undefined;
  }
}

const isRecorded = (gate: Gate | undefined, file: string): boolean =>
  currentStep(gate?.history?.stepsOf(file)) !== undefined;

/** `audit` reads any folder that it is given as notes. The hook is given none, and must leave a project's documents alone. */
function isFolderOfNotes(vault: HookVault, survey: Survey, gate: Gate | undefined): boolean {
  if (vault.kind === "notes" || gate?.history?.chain.first?.covers === "folder") return true;
  // `record` takes in a project's README only where it found no other memory, and so took all its Markdown.
  if (gate?.history)
    return survey.markdownIn("").some((file) => nameOf(file) === "README.md" && isRecorded(gate, file));
  if (survey.isProject("") || (vault.kind === "passing" && gate)) return false;
  return isMostlyNotes(survey) || !survey.folder.files.some((file) => CODE.test(file));
}

export function membersOf(vault: HookVault, folder: Nearby): Map<string, Member> {
  const [survey, gate] = [new Survey(folder), gateIfSound(vault)];
  const layout = gate?.policy.config.layout ?? vault.layout;
  const found = recognise(survey);
  const isFallback = found.length === 1 && found[0]?.layout === plain;
  const members = findMembers(survey, isFallback && !isFolderOfNotes(vault, survey, gate) ? [] : found);
  // A named layout adds to what is recognised, so that naming one cannot hide a note.
  if (layout !== undefined)
    for (const [file, member] of findMembers(survey, impose(survey, layout, ""))) members.set(file, member);
  const store: Store = { layout: plain, root: "", why: "" };
  const isWhole = gate?.history?.chain.first?.covers === "folder";
  for (const file of folder.files) {
    if (members.has(file)) continue;
    const isKept = isRecorded(gate, file) || gate?.history?.isQuarantined(file) || (isWhole && isMarkdown(file));
    if (isKept && /\.(?:md|markdown|txt)$/i.test(file)) members.set(file, { store, role: "source", path: file });
  }
  // CLAUDE.md may be a symlink to a file of any name.
  for (const link of folder.listing.symlinks) {
    const [member, target] = [members.get(link), folder.locate(link)];
    if (member && target.kind === "file" && !members.has(target.path)) members.set(target.path, member);
  }
  return members;
}

function subjectAt(name: string, real: string, vaults: Vaults): Subject | undefined {
  const vault = vaults.around(path.dirname(name));
  const file = pathWithin(vault.root, name) as string;
  const isInstalled = foldersUpFrom(path.dirname(file)).some((above) => !isWorthEntering(above));
  if (isInstalled || gateIfSound(vault)?.policy.leavesOut(file)) return undefined;
  const folder = new Nearby(vault.root, (above) => file.startsWith(`${above}/`), SPARE_FOLDERS);
  if (folder.locate(file).kind !== "file" || !folder.files.includes(file)) folder.put(file, Buffer.alloc(0));
  const members = membersOf(vault, folder);
  return members.has(file) ? { vault, path: file, real, folder, members } : undefined;
}

/** Undefined for a file that is not memory under any of its names. */
export function subjectOf({ real, names }: Target, vaults: Vaults): Subject | undefined {
  for (const name of names) {
    try {
      const subject = fs.statSync(real, { throwIfNoEntry: false })?.isDirectory()
        ? undefined
        : subjectAt(name, real, vaults);
      if (subject) return subject;
    } catch (error) {
      // With no way to tell, the file's name and place decide whether our failure stands in the user's way.
      if (NAMED_LIKE_MEMORY.test(name) || vaults.around(path.dirname(name)).kind === "notes") throw error;
    }
  }
  return undefined;
}
