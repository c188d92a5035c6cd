// What a file or folder of the repository has become. Git's own guess at a rename is not enough to edit a note by.

import { groupBy } from "../../base/group.ts";
import { memoize } from "../../base/lazy.ts";
import { Memo } from "../../base/memo.ts";
import { folderOf, isMarkdown, nameOf } from "../../base/paths.ts";
import { Note } from "../../notes/note.ts";
import { filesRemovedFrom, renamesOf } from "../../repo/removals.ts";
import type { Repository } from "../../repo/repository.ts";
import { isSameFile, isSplit, likeness } from "./same-file.ts";
import { isSameNote } from "./same-note.ts";
import { type Step, stepsOf } from "./steps.ts";

export const MAX_RENAMES = 8;
/** How many other files are compared with one that was moved and edited. */
const MAX_RIVALS = 200;
/** How many files of a folder are tried, to find one that surely moved with it. */
const MAX_WITNESSES = 20;
const MIN_NAMESAKES = 3;
const MIN_NEARLY_SAME = 0.9;
/** The share of a folder's files that must arrive. The rest may have been deleted. */
const MIN_ARRIVED = 2 / 3;
const RETIRED =
  /(?:^|\/)(?:[\d_.-]{0,4}(?:archives?|archived|attic|trash|deprecated|obsolete|retired|legacy|old|backups?|disabled|unused)_?(?=\/|$))|[._-](?:bak|backup|old|orig|disabled|deprecated|legacy)(?=$|[./])/gi;

const extensionOf = (file: string): string => /\.[^./]*$/.exec(file)?.[0] ?? "";

export function only(files: readonly (string | undefined)[]): string | undefined {
  return new Set(files).size === 1 ? files[0] : undefined;
}

/** What is moved to `archive/` is put away, and its owner would sooner drop the line than point it there. */
export function isPutAway(from: string, to: string): boolean {
  return (to.match(RETIRED)?.length ?? 0) > (from.match(RETIRED)?.length ?? 0);
}

const filesById = memoize((step: Step) => groupBy(step.before, ([, id]) => id));
const filesByName = memoize((step: Step) => groupBy(step.before.keys(), nameOf));
const addedByName = memoize((step: Step) => groupBy(step.added, nameOf));

/** The new files of the same type, those of the same name or folder first. */
function addedLike({ added }: Step, file: string): string[] {
  const rank = (other: string): number =>
    nameOf(other) === nameOf(file) ? 0 : other.startsWith(`${folderOf(file)}/`) ? 1 : 2;
  return added.filter((other) => extensionOf(other) === extensionOf(file)).sort((a, b) => rank(a) - rank(b));
}

/** By its content alone. A blank file, or one of two that are the same, could have become any. */
function byContent(step: Step, file: string): string | undefined {
  const id = step.before.get(file);
  if (id === undefined || filesById(step).get(id)?.length !== 1) return undefined;
  const paired = step.renames?.get(file);
  const candidates = [...new Set([...(paired === undefined ? [] : [paired]), ...addedLike(step, paired ?? file)])];
  const copies = candidates.filter((other) => step.holds(other, id));
  if (candidates.length === 0 || (step.renames && paired === undefined && copies.length === 0)) return undefined;
  const [from] = step.oldVersions([file]);
  if (from?.text.trim() === "") return undefined;
  if (copies.length > 0 || !from) return only(copies);
  const versions = step.newVersions(candidates.slice(0, MAX_RIVALS));
  const [to] = paired
    ? versions.filter(({ path }) => path === paired)
    : versions.map((one) => ({ ...one, share: likeness(from.text, one.text) })).sort((a, b) => b.share - a.share);
  const others = versions.filter(({ path }) => path !== to?.path);
  if (!to || isSplit(from, to, others)) return undefined;
  if (isMarkdown(file)) {
    const isSame = isSameNote(Note.ofText(file, from.text), Note.ofText(to.path, to.text));
    const hasRival = others.some(({ text }) => likeness(from.text, text) >= likeness(from.text, to.text));
    return isSame && !hasRival ? to.path : undefined;
  }
  const siblings = [...step.before.keys()].filter(
    (other) =>
      other !== file &&
      extensionOf(other) === extensionOf(file) &&
      (folderOf(other) === folderOf(file) || nameOf(other) === nameOf(file)),
  );
  return isSameFile(from, to, step.oldVersions(siblings.slice(0, MAX_RIVALS)), others) ? to.path : undefined;
}

/** A new file that is nearly the same, under a name that no other file had or has. */
function namesakeOf(step: Step, file: string): string | undefined {
  const heir =
    filesByName(step).get(nameOf(file))?.length === 1 ? only(addedByName(step).get(nameOf(file)) ?? []) : undefined;
  const [from, to] = heir === undefined ? [] : [...step.oldVersions([file]), ...step.newVersions([heir])];
  return from && to && likeness(from.text, to.text) >= MIN_NEARLY_SAME ? heir : undefined;
}

/** Where one of the files surely went, or else several of their namesakes. */
function destinationOf(step: Step, folder: string, files: readonly string[]): string | undefined {
  const folderAt = (file: string, moved: string | undefined): string[] =>
    moved?.endsWith(file.slice(folder.length)) ? [moved.slice(0, folder.length - file.length)] : [];
  for (const file of files) {
    const [to] = folderAt(file, byContent(step, file));
    if (to !== undefined) return to;
  }
  const places = files.flatMap((file) => folderAt(file, namesakeOf(step, file)));
  return places.length >= MIN_NAMESAKES ? only(places) : undefined;
}

/** The new folder that a folder's files went to, if none went anywhere else. */
function findFolder(step: Step, folder: string): string | undefined {
  const all = [...step.before.keys()];
  const files = all.filter((file) => file.startsWith(`${folder}/`));
  const to = files.some(step.has) ? undefined : destinationOf(step, folder, files.slice(0, MAX_WITNESSES));
  // Files that joined a folder which was there already did not rename their own.
  if (to === undefined || all.some((file) => file.startsWith(`${to}/`))) return undefined;
  const others = files.filter((file) => !step.has(to + file.slice(folder.length)));
  if (!step.renames && others.length > MAX_RIVALS) return undefined;
  const places = others.flatMap((file) => (step.renames ? step.renames.get(file) : byContent(step, file)) ?? []);
  const arrived = files.length - others.length + places.length;
  return places.every((place) => place.startsWith(`${to}/`)) && arrived >= files.length * MIN_ARRIVED ? to : undefined;
}

const foldersOf = memoize((_: Step) => new Memo<string | undefined>());
const renamedFolder = (step: Step, folder: string): string | undefined =>
  foldersOf(step).get(folder, () => findFolder(step, folder));

/** A file that was much edited, or is like any other, is known by the folder that it moved with. */
function renamedIn(step: Step, path: string): string | undefined {
  const own = step.before.has(path) ? byContent(step, path) : renamedFolder(step, path);
  if (own !== undefined || !step.before.has(path) || !addedByName(step).has(nameOf(path))) return own;
  for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) {
    const to = renamedFolder(step, folder)?.concat(path.slice(folder.length));
    if (to !== undefined) return step.has(to) ? to : undefined;
  }
  return undefined;
}

const agesOf = memoize(
  (repository: Repository) => new Map([...new Set(repository.deletions().values())].map((id, age) => [id, age])),
);

/** The commit that removed a file, or a whole folder. One that left bit by bit has no one successor. */
function removalOf(repository: Repository, path: string): string | undefined {
  const ofFile = repository.deletions().get(path);
  if (ofFile !== undefined) return ofFile;
  const removals = filesRemovedFrom(repository, path);
  const last = removals.filter(({ commit }) => commit === removals[0]?.commit);
  return last.length * 4 >= removals.length ? last[0]?.commit : undefined;
}

/** Most removals are plain deletions, and this spares listing their commits' files. */
function mayHaveMoved(repository: Repository, commit: string, path: string): boolean {
  const folder = repository.deletions().has(path) ? folderOf(path) : path;
  return [...(renamesOf(repository, commit)?.keys() ?? [])].some(
    (from) => from === path || from.startsWith(`${folder}/`),
  );
}

/** The name at HEAD. A file that was deleted after the content came to it is another file now. */
function nameAtHead(repository: Repository, original: string): string | undefined {
  const head = repository.history.mainline()?.at(0);
  const ageOf = (commit: string | undefined): number => agesOf(repository).get(commit ?? "") ?? Infinity;
  let [path, age]: [string | undefined, number] = [original, Infinity];
  for (let hops = 0; path !== undefined && hops <= MAX_RENAMES; hops++) {
    const isReplaced = hops > 0 && ageOf(repository.deletions().get(path)) < age;
    if (!isReplaced && head?.has(path)) return path;
    const commit = removalOf(repository, path);
    if (commit === undefined || !mayHaveMoved(repository, commit, path)) return undefined;
    [path, age] = [renamedIn(stepsOf(repository).of(commit), path), ageOf(commit)];
  }
  return undefined;
}

function nameOnDisk(repository: Repository, path: string): string | undefined {
  if (repository.folder().locate(path).kind === "file") return path;
  if (repository.isFolder(path) && repository.files().some((file) => file.startsWith(`${path}/`))) return path;
  const { staged, sinceIndex, sinceHead } = stepsOf(repository);
  const inIndex = (staged().has(path) ? undefined : renamedIn(staged(), path)) ?? path;
  if (inIndex !== path && repository.has(inIndex)) return inIndex;
  return renamedIn(sinceIndex(), inIndex) ?? renamedIn(sinceHead(), path);
}

/** The name that a missing file or folder has now, where that is sure. Paths start at the top of the repository. */
export function provenSuccessor(repository: Repository, path: string): string | undefined {
  const atHead = repository.history.remember(`name at HEAD\n${path}`, () => nameAtHead(repository, path));
  const isOnlyStaged = atHead === undefined && stepsOf(repository).index().has(path);
  const now = atHead !== undefined || isOnlyStaged ? nameOnDisk(repository, atHead ?? path) : undefined;
  return now === undefined || now === path || isPutAway(path, now) ? undefined : now;
}
