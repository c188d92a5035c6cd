import type { Folder, Target } from "../../base/fs/folder.ts";
import { pathWithin } from "../../base/fs/real-path.ts";
import { memoize } from "../../base/lazy.ts";
import { folderOf, isMarkdown, joinPath, nameOf } from "../../base/paths.ts";
import type { Citation, Claim } from "../../notes/claims.ts";
import { decoded } from "../../notes/links.ts";
import type { NamedSource } from "../../notes/named-sources.ts";
import type { Note } from "../../notes/note.ts";
import { isDocument } from "../../notes/source-path.ts";
import { wasRemoved } from "../project.ts";
import { isUntracked } from "../surroundings.ts";
import type { Vault } from "../vault.ts";
import { type CitedSource, citedSource } from "./citations.ts";
import { FileFinder, linkTargets } from "./file-finder.ts";
import { notesNamed } from "./resolve.ts";

export type SourceState =
  /** `note` is set where the source is certainly that note of the memory. */
  | { readonly kind: "found"; readonly note?: Note }
  | { readonly kind: "unknown" }
  | { readonly kind: "missing"; readonly certain: boolean };

const UNKNOWN = { kind: "unknown" } as const;

/** A claim's source as the standard finds it, but from the root of the note's own store. */
export function claimSource(vault: Vault, note: Note, claim: Claim, citation: Citation): CitedSource | typeof UNKNOWN {
  const { root } = vault.member(note).store;
  const source = citedSource(vault, note, claim, citation, root);
  if (root === "" || source.kind !== "dangling") return source;
  const fromTop = citedSource(vault, note, claim, citation);
  return fromTop.kind !== "dangling" ? fromTop : root.startsWith("..") ? UNKNOWN : source;
}

const repositoryFiles = memoize(({ repository }: Vault) => new FileFinder(repository?.folder().files ?? []));

const rawFolders = new WeakMap<Folder, Map<string, boolean>>();

/** Whether a raw/ folder holds something. A wiki is often published without its sources. */
function hasRaw(folder: Folder, base: string): boolean {
  const prefix = `${joinPath(base, "raw")}/`;
  const known = rawFolders.get(folder) ?? new Map<string, boolean>();
  rawFolders.set(folder, known);
  if (!known.has(prefix)) {
    const isFilled =
      folder.locate(prefix).kind === "folder" &&
      folder.files.some((file) => file.startsWith(prefix) && !/^(?:\.|README\.md$)/.test(nameOf(file)));
    known.set(prefix, isFilled);
  }
  return known.get(prefix) as boolean;
}

/** Where a path may start: a folder on disk, and a base within it. */
type Base = readonly [Folder, string];

function ownBases(vault: Vault, note: Note): Base[] {
  const { root } = vault.member(note).store;
  return [joinPath(root, "raw"), folderOf(note.path), root, ""].map((base) => [vault.folder, base]);
}

/** The same bases as seen from the repository, which reaches further, and then the repository's root. */
function widerBases(vault: Vault, own: readonly Base[]): Base[] {
  if (!vault.repository) return [...own];
  const folder = vault.repository.folder();
  const inside = pathWithin(folder.root, vault.folder.root);
  const moved = inside === undefined ? own : own.map(([, base]): Base => [folder, joinPath(inside, base)]);
  return [...moved, [folder, ""]];
}

function locate([folder, base]: Base, path: string): Target {
  return folder.locate(joinPath(base, path));
}

/** Files that have the name at the end of `path`. */
export function namesakes(vault: Vault, path: string): readonly string[] {
  const own = linkTargets(vault).find(nameOf(path), "");
  return own.length > 0 ? own : repositoryFiles(vault).find(nameOf(path), "");
}

function exists(vault: Vault, note: Note, path: string, bases: readonly Base[]): boolean {
  return [...new Set([path, decoded(path)])].some(
    (spelling) =>
      bases.some((base) => ["file", "folder", "special"].includes(locate(base, spelling).kind)) ||
      linkTargets(vault).find(spelling, note.path).length > 0 ||
      (!/^\.\.?\//.test(spelling) && repositoryFiles(vault).find(spelling, "").length > 0),
  );
}

/** Whether a path that leads nowhere is a fault, or may lie where we cannot see. */
function judgeMissing(vault: Vault, note: Note, { path, form }: NamedSource, bases: readonly Base[]): SourceState {
  const layout = vault.layout(note);
  const [, beside, root] = bases as [Base, Base, Base];
  if ([beside, root].some((base, i) => (i === 0 || !path.startsWith("..")) && locate(base, path).kind === "outside"))
    return UNKNOWN;
  const starts = [vault.member(note).store.root, folderOf(note.path)];
  if (!path.includes("/")) starts.push(joinPath(vault.member(note).store.root, "raw"));
  if (starts.some((start) => isUntracked(vault, joinPath(start, path)))) return UNKNOWN;
  const rawIsThere = bases.some(([folder, base]) => hasRaw(folder, base));
  if (/^(?:\.\.?\/)*raw\//.test(path) && !rawIsThere) return UNKNOWN;
  const [top = "", ...rest] = path.split("/");
  const topIsThere = rest.length > 0 && bases.some((base) => locate(base, top).kind === "folder");
  if (topIsThere) return { kind: "missing", certain: form !== "mention" };
  // Its first folder is not here, so it may start anywhere, as Dropbox/budget.xlsx does.
  const mayStartElsewhere = rest.length > 0 && form === "path" && namesakes(vault, path).length === 0;
  const wasHere = wasRemoved(path.replace(/^(?:\.\.?\/)+/, ""), vault);
  if (mayStartElsewhere && wasHere === false) return UNKNOWN;
  const isWiki = layout.role("raw/page.md") === "source" && layout.needsIndexEntry !== undefined;
  if (isWiki && !rawIsThere) return UNKNOWN;
  if (!isDocument(path)) {
    const mustExist = form === "wikilink" && layout.links.wikilinks === "strict";
    return mustExist ? { kind: "missing", certain: isWiki } : UNKNOWN;
  }
  // It may be a file of another project, or one that was read once and never kept.
  if (form === "mention")
    return isMarkdown(path) && namesakes(vault, path).length > 0 ? { kind: "missing", certain: false } : UNKNOWN;
  if (!isWiki && form === "path" && wasHere === false && namesakes(vault, path).length === 0) return UNKNOWN;
  const mayLieElsewhere = (layout.aboutRepository && !vault.repository) || top.includes(" ");
  return { kind: "missing", certain: isWiki || (!mayLieElsewhere && (rest.length > 0 || isMarkdown(path))) };
}

/** YAML splits `[Dear Sam, hello.md]` at its comma, and leaves the end of a name as if it were one. */
const endsAfterComma = memoize(
  ({ folder }: Vault) => new Set(folder.files.flatMap((file) => /, ?([^,/]+)$/.exec(file)?.[1]?.normalize() ?? [])),
);

export function findSource(vault: Vault, note: Note, source: NamedSource): SourceState {
  const { path, form } = source;
  const own = ownBases(vault, note);
  for (const base of own) {
    const target = locate(base, path);
    if (target.kind !== "file") continue;
    // A page often has the name of the raw file that it was made from.
    const isSure = vault.memberAt(target.path) && (path.includes("/") || target.path !== note.path);
    return isSure ? { kind: "found", note: vault.note(target.path) } : { kind: "found" };
  }
  const bases = widerBases(vault, own);
  if (exists(vault, note, path, bases) || endsAfterComma(vault).has(path.normalize())) return { kind: "found" };
  if (form === "wikilink") {
    const isNamed = notesNamed(vault, note, path).length > 0;
    if (isNamed || exists(vault, note, `${path}.pdf`, bases)) return { kind: "found" };
    if (vault.layout(note).links.labelFirst) return UNKNOWN;
  }
  return judgeMissing(vault, note, source, bases);
}
