// Where a missing file went. Unlike the guesses in a finding's help, an answer here is the only one.
import { noteNames } from "../facts/note-names.ts";
import type { Memory } from "../memory/memory.ts";
import { repositoryFact } from "../memory/project.ts";
import { presentName } from "../memory/removals.ts";
import { fromAudited, surroundings } from "../memory/surroundings.ts";
import { foldCase } from "../text/compare.ts";
import { groupBy } from "../text/group.ts";
import { folderOf, isMarkdown, joinPath, nameOf, withoutMarkdownExtension } from "../text/paths.ts";
import type { Note } from "../vault/note.ts";
import { vaultFact } from "../vault/vault.ts";

/** Any folder may have a file by such a name. */
const GENERIC = /^(?:readme|index|skill|claude|agents|gemini|memory|log|changelog|license|contributing)$/;

/** A path without its case and word separators. One between digits stays, since `1-12` is not `11-2`. */
function plain(path: string): string {
  return foldCase(withoutMarkdownExtension(path))
    .replace(/[ _-]+/g, "-")
    .replace(/(?<!\d)-|-(?!\d)/g, "");
}

const stagedRenames = repositoryFact((repository) => repository.git()?.stagedRenames() ?? new Map<string, string>());

const filesByName = vaultFact((memory: Memory) => {
  const around = surroundings(memory);
  const files = around.folder().files.filter((file) => !file.includes(".trash/"));
  return groupBy(
    files.map((file) => fromAudited(around, file)),
    (file) => plain(nameOf(file)),
  );
});

/** The paths that git shows as removed or renamed, committed or staged. */
const goneByName = vaultFact((memory: Memory) => {
  const around = surroundings(memory);
  const repository = around.isRepository ? memory.repository : undefined;
  const gone = new Set(repository && [...repository.deletions().keys(), ...stagedRenames(repository).keys()]);
  return groupBy(
    [...gone].map((file) => fromAudited(around, file)),
    (file) => plain(nameOf(file)),
  );
});

/** A `title` is left out: two notes on one subject may share it. */
const OWN_NAME = /^(?:name|alias|aliases)$/;

const notesByOwnName = vaultFact((memory: Memory) => {
  const names = memory.notes.flatMap((note) =>
    noteNames(note).flatMap(([key, name]) => (OWN_NAME.test(key) ? { note, name } : [])),
  );
  return groupBy(names, ({ name }) => plain(name));
});

function isUnder(root: string, file: string): boolean {
  return root === "" ? !file.startsWith("../") : `${file}/`.startsWith(`${root}/`) || /^[./]+$/.test(root);
}

function only(files: readonly (string | undefined)[]): string | undefined {
  return new Set(files).size === 1 ? files[0] : undefined;
}

function renamed(file: string, memory: Memory): string | undefined {
  const around = surroundings(memory);
  const { repository } = memory;
  const now = repository && presentName(repository, joinPath(around.inner, file), stagedRenames(repository));
  return now === undefined ? undefined : fromAudited(around, now);
}

/** The one note in the missing file's folder whose frontmatter still gives that file's name as its own. */
function formerlyNamed(wanted: string, memory: Memory): string | undefined {
  const name = plain(nameOf(wanted));
  // A note that is named for a script or an image is about it.
  if (name === "" || GENERIC.test(name) || (name.includes(".") && !isMarkdown(wanted))) return undefined;
  const claimants = notesByOwnName(memory).get(name) ?? [];
  return only(claimants.map(({ note }) => note.path).filter((path) => folderOf(path) === folderOf(wanted)));
}

function namesake(wanted: string, from: Note, memory: Memory): string | undefined {
  const { store, role } = memory.member(from);
  const name = plain(nameOf(wanted));
  const all = name === "" ? [] : (filesByName(memory).get(name) ?? []);
  if (all.length === 0) return formerlyNamed(wanted, memory);
  const respelt = all.filter((file) => plain(file) === plain(wanted));
  if (respelt.length > 0) return only(respelt);
  const wasInStore = isUnder(store.root, wanted);
  const inStore = wasInStore ? all.filter((file) => isUnder(store.root, file)) : [];
  const file = only(inStore.length > 0 ? inStore : all);
  if (file === undefined) return undefined;
  const member = memory.memberAt(file);
  const leavesStore = wasInStore && inStore.length === 0;
  if (leavesStore && role === "index") return undefined;
  // A page, its source, its template and another agent's notes may share a name by design.
  const isCommon =
    GENERIC.test(name) ||
    leavesStore ||
    member?.role === "source" ||
    member?.role === "template" ||
    (member !== undefined && member.store !== store && !store.layout.scattered);
  const [was, is] = [wanted, file].map((path) => plain(nameOf(folderOf(path))));
  const sharesFolder = was === is && is !== "" && is !== ".." && folderOf(wanted) !== folderOf(from.path);
  return !isCommon || sharesFolder ? file : undefined;
}

/**
 * The file that a note means by `wanted`, a path from the audited folder at which there is none.
 * `name` is given for a link that finds its file in any folder of the store.
 */
export function movedFile(wanted: string, from: Note, memory: Memory, name?: string): string | undefined {
  const { root } = memory.member(from).store;
  const isMeant = (file: string): boolean =>
    file === wanted ||
    file === `${wanted}.md` ||
    (name !== undefined && isUnder(root, file) && `/${plain(file)}`.endsWith(`/${plain(name)}`));
  const gone = (goneByName(memory).get(plain(nameOf(wanted))) ?? []).filter(isMeant);
  // Where git shows that the file was deleted, another of its name is another file.
  const file = gone.length > 0 ? only(gone.map((old) => renamed(old, memory))) : namesake(wanted, from, memory);
  return file === from.path || file?.includes(".trash/") ? undefined : file;
}
