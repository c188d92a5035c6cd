import { ignoreMatcher } from "../../../base/fs/ignore.ts";
import { groupBy } from "../../../base/group.ts";
import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import type { Store } from "../../../hosts/recognise.ts";
import { barePaths, bareStems } from "../../../notes/bare-paths.ts";
import { closingNotes, type Note } from "../../../notes/note.ts";
import { isInstructions } from "../../../vault/agent-view.ts";
import { storeIndex } from "../../../vault/links/file-index.ts";
import { hostLinks, resolve } from "../../../vault/links/resolve.ts";
import type { Vault } from "../../../vault/vault.ts";

const MAX_GLOBS = 200;
const MIN_OWN_FOLDER = 5;

/** The indexes that the host reads first: those nearest the store's root. */
export function topIndexes(notes: readonly Note[], vault: Vault): Note[] {
  const depth = (note: Note): number => note.path.split("/").length;
  const indexes = notes.filter((note) => vault.member(note).role === "index");
  const least = indexes.reduce((shallowest, note) => Math.min(shallowest, depth(note)), Number.POSITIVE_INFINITY);
  return indexes.filter((note) => depth(note) === least);
}

/** The files that a note leads to by name, and the folders and globs that it names. */
function leadsOf(note: Note, store: Store, vault: Vault): { files: string[]; patterns: string[] } {
  const finder = storeIndex(vault, store).finder();
  const named = hostLinks(note, vault).flatMap((link) => {
    const resolution = resolve(link, note, vault);
    return resolution.kind === "found" ? resolution.paths : [];
  });
  const files = named.filter((path) => vault.memberAt(path));
  for (const stem of bareStems(note)) for (const file of finder.find(stem, note.path)) files.push(file);
  const patterns = named
    .filter((path) => vault.folder.locate(path).kind === "folder" && path !== store.root)
    .map((path) => `${path}/`);
  for (const { path } of barePaths(note)) {
    const here = joinPath(folderOf(note.path), path).replaceAll("**/", "*");
    if (path.includes("*")) patterns.push(here);
    else if (path.endsWith("/")) patterns.push(...(here === folderOf(note.path) ? [] : [`${here}/`]));
    // A long path, such as one from the home folder, may end at the note.
    else
      files.push(
        here,
        ...finder.find(path, note.path),
        ...finder.find(nameOf(path), note.path).filter((file) => path.endsWith(`/${vault.memberAt(file)?.path}`)),
      );
  }
  return { files, patterns };
}

/** A test for the notes of a large top folder in which the index names nothing, and which is thus not its to list. */
export function outOfScope(store: Store, vault: Vault): (note: Note) => boolean {
  const notes = vault.stores.get(store) ?? [];
  const topOf = (path: string): string => /^[^/]*\//.exec(vault.memberAt(path)?.path ?? "")?.[0] ?? "";
  const indexes = topIndexes(notes, vault).filter((note) => !vault.unreadable.has(note));
  const listed = new Set(indexes.flatMap((index) => leadsOf(index, store, vault).files.map(topOf)));
  const byTop = groupBy(notes, ({ path }) => topOf(path));
  return ({ path }) => {
    const top = topOf(path);
    return top !== "" && !listed.has(top) && (byTop.get(top)?.length ?? 0) >= MIN_OWN_FOLDER;
  };
}

/** Those of `wanted` that the indexes do not lead to, directly or through other notes. */
export function unreached(wanted: readonly Note[], indexes: readonly Note[], store: Store, vault: Vault): Note[] {
  const notes = vault.stores.get(store) ?? [];
  const reached = new Set(indexes);
  const left = new Set(wanted.filter((note) => !reached.has(note)));
  const reach = (note: Note): void => {
    reached.add(note);
    left.delete(note);
  };
  for (const note of reached) {
    if (left.size === 0) break;
    if (vault.unreadable.has(note) || vault.member(note).role === "record") continue;
    const { files, patterns } = closingNotes(() => leadsOf(note, store, vault));
    for (const file of files) if (vault.memberAt(file)?.store === store) reach(vault.note(file));
    if (patterns.length === 0 || vault.member(note).role !== "index") continue;
    const matches = ignoreMatcher([...new Set(patterns)].slice(0, MAX_GLOBS));
    for (const other of notes) if (matches(other.path)) reach(other);
  }
  return [...left];
}

/** Those of `wanted` that nothing outside their store sends the agent to: instructions, a skill or another index. */
export function unnamedByInstructions(wanted: readonly Note[], store: Store, vault: Vault): readonly Note[] {
  if (wanted.length === 0) return wanted;
  const guides = vault.notes.filter((note) => {
    const { role, store: own } = vault.member(note);
    if (vault.unreadable.has(note)) return false;
    return isInstructions(note, vault) || (own !== store && (role === "skill" || role === "index"));
  });
  // A path from another folder counts if it ends in the note's folder and name.
  const ending = (path: string): string => path.split("/").slice(-2).join("/");
  const named = new Set(guides.flatMap((note) => closingNotes(() => barePaths(note).map(({ path }) => ending(path)))));
  const left = wanted.filter((note) => !vault.member(note).importing?.hops && !named.has(ending(note.path)));
  const instructions = guides.filter((note) => vault.member(note).role === "skill" || isInstructions(note, vault));
  return store.layout.aboutRepository ? unreached(left, instructions, store, vault) : left;
}
