import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { anyOf } from "../../../base/patterns.ts";
import type { Note } from "../../../notes/note.ts";
import { isImportedPackage } from "../../../repo/packages.ts";
import { type Removal, removalOf, wasEverRemoved } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";
import { folderInRepository, isAboutRepository } from "../../../vault/project.ts";
import type { Vault } from "../../../vault/vault.ts";
import type { PathMention } from "./path-mentions.ts";
import { endsIn, existsSomewhere, KNOWN_FILE, likelyPath, projectFolders, SOURCE, stem } from "./path-search.ts";

export type DeadPath =
  | { readonly kind: "case"; readonly actual: string }
  | { readonly kind: "gone"; readonly removal: Removal | undefined; readonly likely: string | undefined };

const JS_PRODUCT = anyOf`[A-Z][A-Za-z\d]*, node, next, nuxt, vue, react, express, nest, three, d3, p5, chart, xterm, highlight,
  video, pdf, moment, day, socket, alpine, ember, angular, backbone, solid, pixi, fuse, marked, mermaid, anime, reveal, sql, hls`;
const OTHER_PRODUCT = anyOf`(?:coverage|discord|web3?)\.(?:py|js), (?:llama|whisper)\.cpp, (?:docs|crates)\.rs, (?:bun|esm)\.sh,
  (?:normalize|animate)\.css`;
/** The name of a product that looks like that of a file. */
const PRODUCT = new RegExp(`^(?:${JS_PRODUCT}\\.js|${OTHER_PRODUCT})$`);
const BUILT_FOLDER = anyOf`node_modules, dist, build, out, target, coverage, vendor, te?mp, logs?, bin, obj, _?_?generated_?_?,
  \.?venv, \.next, \.cache, \.git, __pycache__, site-packages`;
const GENERATED = new RegExp(`^${BUILT_FOLDER}$`);
const LOCAL_ONLY = /(?:^|\/)\.env(?:$|\.(?!example))|[.-]local(?:\.|$)/;
const USUAL_TOP =
  /^(?:src|lib|apps?|scripts|docs|tests?|packages|cmd|internal|pkg|config|tools|server|backend|frontend|\.github)$/;

/** A stand-in for many files: `docs/[topic].md`, or `skills/SKILL.md` where each folder below has one. */
function isGeneric(repository: Repository, path: string): boolean {
  if (path.split("/").some((part) => part.includes("[") && repository.entriesNamed(part).length === 0)) return true;
  if (!/\/[A-Z]+\.md$/.test(path)) return false;
  const below = repository.entriesNamed(nameOf(path)).filter((entry) => folderOf(folderOf(entry)) === folderOf(path));
  // Reading the history runs git, so it comes last.
  return below.length > 2 && !repository.deletions().has(path);
}

/** Whether a leading slash stands for the repository's root, and not a route's or the disk's. */
function isRootedHere(repository: Repository, path: string): boolean {
  const isOwnKind =
    (SOURCE.test(path) || path.endsWith(".md")) && !/^(?:app|api|bin|lib|etc|tmp|static|assets)\//.test(path);
  return isOwnKind && path.includes("/") && repository.isFolder(folderOf(path));
}

/** Whether a path that is nowhere to be found was meant as one of this repository. */
function isMeantAsOurs(
  repository: Repository,
  { form, cited, path: written }: PathMention,
  path: string,
  bases: readonly string[],
): boolean {
  const [top = "", ...below] = path.split("/");
  const isFile = KNOWN_FILE.test(path);
  if (below.length === 0) {
    if (written.startsWith("./")) return form === "command" && SOURCE.test(path);
    if (PRODUCT.test(path) || /^[._]/.test(path) || isImportedPackage(repository, path)) return false;
    if (path.endsWith(".js") && isImportedPackage(repository, stem(path))) return false;
    if (form !== "code")
      return SOURCE.test(path) && /[a-z][-_.A-Z][a-zA-Z]+\./.test(path) && !path.endsWith(".js") && form === "prose";
    return SOURCE.test(path) || (cited === true && path.endsWith(".md"));
  }
  if (/^\w+\.\w+$/.test(top) && !bases.some((base) => repository.isFolder(joinPath(base, top)))) return false;
  const homes = bases.filter((base) => repository.isFolder(joinPath(base, top)));
  if (!isFile) {
    if (form === "prose" && !written.endsWith("/")) return false;
    // Two folders with a slash between are a way to say "or".
    if (form !== "code" && below.every((part) => repository.isFolder(part))) return false;
    return (
      homes.some((base) => nameOf(base) !== "src" && projectFolders(repository).includes(base)) &&
      (written.endsWith("/") || !isImportedPackage(repository, top))
    );
  }
  if (homes.length > 0) return true;
  if (isImportedPackage(repository, top) || form === "prose") return false;
  return (
    USUAL_TOP.test(top) ||
    repository.entriesNamed(nameOf(folderOf(path))).some((entry) => endsIn(entry, folderOf(path)))
  );
}

/** Whether a mention is no claim that one path of this repository exists. */
function isOutOfScope(repository: Repository, { path: written, from }: PathMention, path: string): boolean {
  if (path === "" || path === ".." || LOCAL_ONLY.test(path) || isGeneric(repository, path)) return true;
  if (written.startsWith("/") && !isRootedHere(repository, path)) return true;
  if (from === undefined) return false;
  return /^[~/$]/.test(from) || !(repository.isFolder(from) || existsSomewhere(repository, joinPath("", from)));
}

/** Whether a path leads into a folder that a build or an install makes. `homes` are where it may start. */
function isBuilt(repository: Repository, path: string, homes: readonly string[]): boolean {
  return path.split("/").some((part, depth, parts) => {
    if (!GENERATED.test(part)) return false;
    const folder = parts.slice(0, depth + 1).join("/");
    return (
      part === "node_modules" || part === ".git" || !homes.some((base) => repository.isFolder(joinPath(base, folder)))
    );
  });
}

/** What is wrong with a path that a note names, if anything plainly is. */
export function judgePath(
  mention: PathMention,
  note: Note,
  vault: Vault,
  repository: Repository,
): DeadPath | undefined {
  const { form, from = "" } = mention;
  const here = folderInRepository(note, vault);
  const written = joinPath("", mention.path);
  const path = written.replace(/^(?:\.\.\/)+/, "");
  const about = isAboutRepository(note, vault);
  const isBare = !path.includes("/");
  const isFile = KNOWN_FILE.test(path);
  // In notes about other things, neither a file's bare name nor words with a slash point at the repository.
  // Most mentions there end here, before anything is looked up.
  if (!about && (isFile ? isBare : form === "prose")) return undefined;
  if (isOutOfScope(repository, mention, path)) return undefined;
  const exact = [joinPath(from, written), joinPath(here, written)];
  if (exact.some((place) => !place.startsWith("..") && repository.has(place))) return undefined;
  if ([folderOf(note.path), ""].some((base) => vault.folder.locate(joinPath(base, written)).kind === "file"))
    return undefined;
  if (existsSomewhere(repository, path)) return undefined;
  // Without a known starting point, `../x` may be anywhere.
  if (written !== path && !repository.isFolder(folderOf(joinPath(here, written)))) return undefined;

  const bases = about ? [...new Set([...projectFolders(repository), here, joinPath("", from)])] : [""];
  const ours = about
    ? isMeantAsOurs(repository, mention, path, bases)
    : isFile && form !== "prose" && repository.isFolder(folderOf(path));
  const actual = repository.entriesNamed(nameOf(path)).find((entry) => endsIn(entry.toLowerCase(), path.toLowerCase()));
  // Matching against `.gitignore` is slow, so it waits until there could be a finding.
  if (!ours && actual === undefined && !wasEverRemoved(repository, nameOf(exact[0] ?? ""))) return undefined;
  const top = path.split("/", 1)[0] ?? "";
  const homes = bases.filter(
    (base) => base === "" || base === here || isBare || repository.isFolder(joinPath(base, top)),
  );
  const slash = mention.path.endsWith("/") ? "/" : "";
  const places = homes.map((base) => joinPath(base, path));
  if (places.some((place) => repository.isIgnored(place + slash) || repository.has(place))) return undefined;

  if (actual !== undefined)
    return ours || (about && isFile && form !== "prose" && !PRODUCT.test(path)) ? { kind: "case", actual } : undefined;
  const isPathLike = isFile ? !PRODUCT.test(path) : form !== "prose" && (slash !== "" || !isBare);
  const removal =
    ours || isPathLike ? removalOf(repository, exact, about && (isFile || ours) ? path : undefined) : undefined;
  if (!removal && (!ours || isBuilt(repository, path, homes))) return undefined;
  return { kind: "gone", removal, likely: removal?.renamedTo ?? likelyPath(repository, path) };
}
