import { foldCase, isAscii } from "../../base/compare.ts";
import { addTo } from "../../base/group.ts";
import { memoize } from "../../base/lazy.ts";
import { folderOf, isHiddenPath, isMarkdown, isUrl, joinPath, nameOf, stemOf } from "../../base/paths.ts";
import type { Link } from "../../notes/links.ts";
import { links } from "../../notes/links.ts";
import { noteNames } from "../../notes/names.ts";
import type { Note } from "../../notes/note.ts";
import { fromAudited, isUntracked, presence, surroundings } from "../surroundings.ts";
import type { Vault } from "../vault.ts";
import { linkTargets } from "./file-finder.ts";
import { everywhere, storeIndex } from "./file-index.ts";

export function looseName(name: string): string {
  return foldCase(name).replace(/[\s_-]+/g, " ");
}

export function ownNames(note: Note): string[] {
  return noteNames(note).flatMap(([key, name]) => (key === "alias" || name === "" ? [] : looseName(name)));
}

const byName = memoize((vault: Vault) => {
  const notes = new Map<string, Note[]>();
  for (const note of vault.notes) {
    for (const name of new Set([looseName(stemOf(note.path)), ...ownNames(note)])) addTo(notes, name, note);
  }
  return notes;
});

/** The other notes of its store that `from` could mean by a stem, path or name. One in the same folder has the first claim. */
export function notesNamed(vault: Vault, from: Note, name: string): Note[] {
  const { store } = vault.member(from);
  const isPeer = (path: string): boolean => path !== from.path && vault.memberAt(path)?.store === store;
  const beside = ["", ".md"].map((ending) => joinPath(folderOf(from.path), name + ending)).find(isPeer);
  if (beside !== undefined) return [vault.note(beside)];
  const files = linkTargets(vault).find(name, from.path).filter(isPeer);
  if (files.length > 0) return files.map((path) => vault.note(path));
  return (byName(vault).get(looseName(name)) ?? []).filter(({ path }) => isPeer(path));
}

/** Where a link leads. Paths are from the audited folder. */
export type Resolution =
  /** `paths` has more than one entry where a name is ambiguous. */
  | { readonly kind: "found"; readonly paths: readonly string[] }
  | { readonly kind: "missing"; readonly wanted: string }
  /** It is no link to this host, or it leads out of sight. */
  | { readonly kind: "unknown" };

const UNKNOWN: Resolution = { kind: "unknown" };
const MAX_COMPARED = 300;
const PLACEHOLDER =
  /[{}<>$*|]|\.\.\.|…|(?:^|\/)path\/to\/|^(?:url|link|path|file|filename|relative-path)(?:\.\w+)?$|\b(?:N{3,}|X{3,}|YYYY)\b/i;
const BARE_DOMAIN = /^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|ai|app|edu|gov|co)(?:\/|$)|^[^/]+@[^/]+$/i;
/** Logseq and Roam give a label to a page or block as `[label]([[page]])` and `[label](((id)))`. */
const PAGE_OR_BLOCK = /^(?:\[\[|\(\()/;
const FORGE_PAGE =
  /^(?:\.\.\/)+(?:issues|pulls?|wiki|releases|actions|discussions|blob|tree|commits?|compare|security)\b/;

const isNoPath = (target: string): boolean =>
  [PAGE_OR_BLOCK, PLACEHOLDER, BARE_DOMAIN, FORGE_PAGE].some((shape) => shape.test(target));

const found = (...paths: string[]): Resolution => ({ kind: "found", paths });

/** The link as its host reads it. Dendron writes `[[label|target]]`. */
export function asRead(link: Link, note: Note, vault: Vault): Link {
  if (link.syntax !== "wiki" || link.label === undefined || !vault.layout(note).links.labelFirst) return link;
  const [target = "", ...part] = link.label.trim().split("#");
  return { at: link.at, syntax: "wiki", target, ...(part.length > 0 && { part: part.join("#") }) };
}

export function hostLinks(note: Note, vault: Vault): readonly Link[] {
  return vault.layout(note).links.labelFirst ? links(note).map((link) => asRead(link, note, vault)) : links(note);
}

function spellingsOf(path: string): Iterable<string> {
  if (isAscii(path) && !/:|\.html?$/.test(path)) return [path, `${path}.md`];
  return new Set([
    path,
    path.normalize("NFC"),
    path.normalize("NFD"),
    path.replace(/:\d+(?:[-:]\d+)?$/, ""),
    `${path.replace(/\.html?$/, "")}.md`,
  ]);
}

function firstPresent(vault: Vault, paths: readonly string[]): Resolution | undefined {
  let unsure = false;
  for (const path of paths) {
    for (const spelling of spellingsOf(path)) {
      const state = presence(vault, spelling);
      if (state === "file" || state === "folder") return found(spelling);
      unsure ||= state === "unknown";
    }
  }
  return unsure ? UNKNOWN : undefined;
}

/** In a subfolder's instruction file, `guide.md` and `./guide.md` lead beside it, for a person and an agent alike. */
function namesNeighbour(target: string, note: Note, vault: Vault): boolean {
  const isNested = note.role === "instructions" && vault.layout(note).scattered === true && !isHiddenPath(note.path);
  return (
    isNested && !vault.member(note).importing?.hops && !vault.member(note).referenced && /^\.\/|^[^/]+$/.test(target)
  );
}

function resolveMarkdown(written: string, note: Note, vault: Vault): Resolution {
  const { root, layout } = vault.member(note).store;
  const target = written.includes("\\") ? written.replaceAll("\\", "/") : written;
  const disk = vault.folder.root;
  const absolute = target.startsWith(disk) && target[disk.length] === "/" ? target.slice(disk.length + 1) : undefined;
  const rooted = target.startsWith("/") && absolute === undefined;
  const wanted = absolute ?? joinPath(rooted ? root : folderOf(note.path), target);
  if (presence(vault, wanted) === "file") return found(wanted);
  const around = surroundings(vault);
  const bases = [wanted];
  // A note that is a symlink was written where it really lies.
  const real = vault.folder.locate(note.path);
  if (!rooted && real.kind === "file" && real.path !== note.path) bases.push(joinPath(folderOf(real.path), target));
  // An agent works from the top of its repository, and so opens a path written from there.
  const fromTop =
    rooted || (layout.aboutRepository && !target.startsWith("../") && !namesNeighbour(target, note, vault));
  if (fromTop && around.isRepository) bases.push(fromAudited(around, joinPath("", target)));
  if (rooted) bases.push(joinPath("", target));
  const unclimbed = target.replace(/^(?:\.{0,2}\/)+/, "");
  if (layout.links.graph && unclimbed.startsWith("assets/")) bases.push(joinPath(root, unclimbed));
  const present = firstPresent(vault, bases);
  if (present) return present;
  const byName = layout.links.markdownByName
    ? storeIndex(vault, vault.member(note).store).finder().find(target.replace(/^\//, ""), note.path)
    : [];
  if (byName.length > 0) return found(...byName);
  const pastTop = layout.links.markdownByName ? fromVaultTop(target, note, vault) : undefined;
  if (pastTop?.kind === "found") return pastTop;
  const bySuffix = endingIn(target, note, vault);
  if (bySuffix.length > 0) return found(...bySuffix);
  if (isNoPath(target) || bases.some((base) => isUntracked(vault, base))) return UNKNOWN;
  const hasExtension = /\.\w{1,10}$/.test(nameOf(target));
  // From the root, a path may be a route of a web site or a place on the author's machine.
  if (rooted && (!layout.links.rootLinks || !isMarkdown(target) || /^\/(?:home|Users|root|tmp|var|mnt)\//.test(target)))
    return UNKNOWN;
  if (!hasExtension && layout.links.graph) return UNKNOWN;
  if (!hasExtension && !target.includes("/") && !layout.links.markdownByName) return UNKNOWN;
  return mayBeInUnseenRepository(target, note, vault) ? UNKNOWN : { kind: "missing", wanted };
}

/**
 * The folders that one of Cursor's links may start from, the likeliest first. A project is whichever folder was open in
 * the editor: the one that holds `.cursor`, or the repository. A link written by hand may start beside its note.
 */
export function projectRoots(note: Note, vault: Vault): string[] {
  const { store, path } = vault.member(note);
  const around = surroundings(vault);
  const holder = joinPath(store.root, folderOf(path).replace(/(?:^|\/)\.[^/].*/, ""));
  const top = around.isRepository ? fromAudited(around, "") : store.root;
  return [...new Set([...(store.layout.scattered ? [holder] : []), top, folderOf(note.path)])];
}

function resolveFromProject(written: string, note: Note, vault: Vault): Resolution {
  const target = written.replaceAll("\\", "/");
  const paths = projectRoots(note, vault).map((root) => joinPath(root, target));
  const present = firstPresent(vault, paths);
  if (present) return present;
  const isInSight = surroundings(vault).isRepository || vault.layout(note).scattered;
  if (!isInSight || target.startsWith("/") || isNoPath(target) || paths.some((path) => isUntracked(vault, path)))
    return UNKNOWN;
  return { kind: "missing", wanted: paths[0] as string };
}

/** With no repository at hand, a path that is no note may be one of the project's files. */
function mayBeInUnseenRepository(target: string, note: Note, vault: Vault): boolean {
  const { root, layout } = vault.member(note).store;
  if (surroundings(vault).isRepository || target.startsWith(".") || (layout.scattered && root === "")) return false;
  const { repository } = vault;
  if (repository) return repository.folder().locate(target).kind !== "missing";
  return !!layout.aboutRepository && target.includes("/") && !isMarkdown(target);
}

/** Obsidian stops climbing at the vault's top, and looks the rest of the path up as the end of one. */
function fromVaultTop(target: string, note: Note, vault: Vault): Resolution | undefined {
  const { store, path } = vault.member(note);
  const climb = /^(?:\.\.\/)+/.exec(target)?.[0];
  if (climb === undefined) return undefined;
  const files = storeIndex(vault, store).finder().find(target.slice(climb.length), note.path);
  if (files.length === 0) return undefined;
  if (climb.length / "../".length >= path.split("/").length - 1) return found(...files);
  // Without `.obsidian`, any folder on the way up may be the top.
  return presence(vault, joinPath(store.root, ".obsidian")) === "missing" ? UNKNOWN : undefined;
}

/** Obsidian compares the end of a path letter by letter, so `Learning/a` opens `Machine Learning/a.md`. */
function endingIn(target: string, note: Note, vault: Vault): readonly string[] {
  const { store } = vault.member(note);
  const slash = target.indexOf("/");
  if (!store.layout.links.markdownByName || slash < 1 || target.startsWith(".")) return [];
  const [first, depth] = [foldCase(target.slice(0, slash)), target.split("/").length];
  const files = storeIndex(vault, store)
    .finder()
    .find(target.slice(slash + 1), note.path);
  return files.slice(0, MAX_COMPARED).filter((file) => foldCase(file.split("/").at(-depth) ?? "").endsWith(first));
}

function resolveWikilink(target: string, note: Note, vault: Vault): Resolution {
  const { store } = vault.member(note);
  // `project::note` and `dendron://` leave the vault, and `*` is a search.
  const isPlain = !/[:*\\]/.test(target);
  if (!isPlain && (isUrl(target) || /::|\*/.test(target))) return UNKNOWN;
  const index = storeIndex(vault, store);
  const written = isPlain ? target : target.replaceAll("\\", "/");
  const exact = index.finder().find(written, note.path);
  if (exact.length > 0) return { kind: "found", paths: exact };
  const name = written.replace(/\s+/g, " ");
  const byFile = name === written ? exact : index.finder().find(name, note.path);
  if (byFile.length > 0) return { kind: "found", paths: byFile };
  const wanted = joinPath(name.startsWith(".") ? folderOf(note.path) : store.root, name);
  const folderPages = [`${name}/index`, `${name}/README`].flatMap((page) => index.folderPages().find(page, note.path));
  const present = folderPages.length > 0 ? found(...folderPages) : firstPresent(vault, [wanted]);
  if (present) return present;
  const pastTop = fromVaultTop(name, note, vault);
  if (pastTop) return pastTop;
  const bySuffix = endingIn(name, note, vault);
  if (bySuffix.length > 0) return found(...bySuffix);
  const named = index.named(name);
  const elsewhere = named === undefined ? everywhere(vault).finder().find(name.replace(/^\//, ""), note.path) : [named];
  const kept = elsewhere.filter((file) => !file.includes(".trash/"));
  if (kept.length > 0) return found(...kept);
  const [top = ""] = name.split("/");
  const inAbsentSources =
    store.layout.role(`${top}/x.md`) === "source" && presence(vault, joinPath(store.root, top)) !== "folder";
  return inAbsentSources || isUntracked(vault, wanted) ? UNKNOWN : { kind: "missing", wanted };
}

/** Follows a link as the note's host would. */
export function resolve(link: Link, note: Note, vault: Vault): Resolution {
  const { syntax, target } = link;
  const { root, layout } = vault.member(note).store;
  if (syntax === "wiki" && layout.links.wikilinks === "none") return UNKNOWN;
  if (target === "") return found(note.path);
  if (link.fromProject) return resolveFromProject(target, note, vault);
  if (syntax === "markdown") return resolveMarkdown(target, note, vault);
  if (syntax === "wiki") return resolveWikilink(target, note, vault);
  if (layout.links.prefix !== "mem:" || /^(?:global\/|(?:name|memory[-_]name|x|foo)$)/i.test(target)) return UNKNOWN;
  const wanted = joinPath(root, target);
  return firstPresent(vault, [wanted]) ?? { kind: "missing", wanted: `${wanted}.md` };
}
