import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import type { Note } from "../../../notes/note.ts";
import { type Removal, removalOf, wasEverRemoved } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";
import { dependencyNames, entriesByName, folderInRepository, isAboutRepository } from "../../../vault/project.ts";
import type { Vault } from "../../../vault/vault.ts";
import type { PathMention } from "./path-mentions.ts";
import {
  endsIn,
  entriesNamed,
  existsSomewhere,
  isFolder,
  likelyPath,
  OTHER_FILE,
  projectFolders,
  SOURCE,
  stem,
} from "./path-search.ts";

export type DeadPath =
  | { readonly kind: "case"; readonly actual: string }
  | { readonly kind: "gone"; readonly removal: Removal | undefined; readonly likely: string | undefined };

const PRODUCT =
  /^(?:[A-Z][A-Za-z\d]*\.js|(?:node|next|nuxt|vue|react|express|nest|three|d3|p5|chart|xterm|highlight|video|pdf|moment|day|socket|alpine|ember|angular|backbone|solid|pixi|fuse|marked|mermaid|anime|reveal|sql|hls)\.js|(?:coverage|discord|web3?)\.(?:py|js)|(?:llama|whisper)\.cpp|(?:docs|crates)\.rs|(?:bun|esm)\.sh|(?:normalize|animate)\.css)$/;
const GENERATED =
  /^(?:node_modules|dist|build|out|target|coverage|vendor|te?mp|logs?|bin|obj|_?_?generated_?_?|\.?venv|\.next|\.cache|\.git|__pycache__|site-packages)$/;
const LOCAL_ONLY = /(?:^|\/)\.env(?:$|\.(?!example))|[.-]local(?:\.|$)/;
const USUAL_TOP =
  /^(?:src|lib|apps?|scripts|docs|tests?|packages|cmd|internal|pkg|config|tools|server|backend|frontend|\.github)$/;

/** A stand-in for many files: `docs/[topic].md`, or `skills/SKILL.md` where each folder below has one. */
function isGeneric(repository: Repository, path: string): boolean {
  if (path.split("/").some((part) => part.includes("[") && !entriesByName(repository).has(part.toLowerCase())))
    return true;
  if (!/\/[A-Z]+\.md$/.test(path) || repository.deletions().has(path)) return false;
  return entriesNamed(repository, path).filter((entry) => folderOf(folderOf(entry)) === folderOf(path)).length > 2;
}

/** Whether a leading slash stands for the repository's root, and not a route's or the disk's. */
function isRootedHere(repository: Repository, path: string): boolean {
  const isOwnKind =
    (SOURCE.test(path) || path.endsWith(".md")) && !/^(?:app|api|bin|lib|etc|tmp|static|assets)\//.test(path);
  return isOwnKind && path.includes("/") && isFolder(repository, folderOf(path));
}

/** Whether a path that is nowhere to be found was meant as one of this repository. */
function isMeantAsOurs(
  repository: Repository,
  { form, cited, path: written }: PathMention,
  path: string,
  bases: readonly string[],
): boolean {
  const [top = "", ...below] = path.split("/");
  const isFile = SOURCE.test(path) || OTHER_FILE.test(path);
  if (below.length === 0) {
    if (written.startsWith("./")) return form === "command" && SOURCE.test(path);
    if (PRODUCT.test(path) || /^[._]/.test(path) || dependencyNames(repository).has(path)) return false;
    if (path.endsWith(".js") && dependencyNames(repository).has(stem(path))) return false;
    if (form !== "code")
      return SOURCE.test(path) && /[a-z][-_.A-Z][a-zA-Z]+\./.test(path) && !path.endsWith(".js") && form === "prose";
    return SOURCE.test(path) || (cited === true && path.endsWith(".md"));
  }
  if (/^\w+\.\w+$/.test(top) && !bases.some((base) => isFolder(repository, joinPath(base, top)))) return false;
  const homes = bases.filter((base) => isFolder(repository, joinPath(base, top)));
  if (!isFile) {
    if (form === "prose" && !written.endsWith("/")) return false;
    // Two folders with a slash between are a way to say "or".
    if (form !== "code" && below.every((part) => isFolder(repository, part))) return false;
    return (
      homes.some((base) => nameOf(base) !== "src" && projectFolders(repository).includes(base)) &&
      (written.endsWith("/") || !dependencyNames(repository).has(top))
    );
  }
  if (homes.length > 0) return true;
  if (dependencyNames(repository).has(top) || form === "prose") return false;
  return USUAL_TOP.test(top) || entriesNamed(repository, folderOf(path)).some((entry) => endsIn(entry, folderOf(path)));
}

/** What is wrong with a path that a note names, if anything plainly is. */
export function judgePath(
  mention: PathMention,
  note: Note,
  vault: Vault,
  repository: Repository,
): DeadPath | undefined {
  const folder = repository.folder();
  const here = folderInRepository(note, vault);
  const written = joinPath("", mention.path);
  const path = written.replace(/^(?:\.\.\/)+/, "");
  if (path === "" || path === ".." || LOCAL_ONLY.test(path)) return undefined;
  if (isGeneric(repository, path) || (mention.path.startsWith("/") && !isRootedHere(repository, path)))
    return undefined;
  const { from } = mention;
  if (
    from !== undefined &&
    (/^[~/$]/.test(from) || !(isFolder(repository, from) || existsSomewhere(repository, joinPath("", from))))
  )
    return undefined;
  const exact = [joinPath(from ?? "", written), joinPath(here, written)];
  if (exact.some((place) => !place.startsWith("..") && folder.locate(place).kind !== "missing")) return undefined;
  if (
    vault.folder.locate(joinPath(folderOf(note.path), written)).kind === "file" ||
    vault.folder.locate(written).kind === "file"
  )
    return undefined;
  const about = isAboutRepository(note, vault);
  // Without a known starting point, `../x` may be anywhere.
  if (
    existsSomewhere(repository, path) ||
    (written !== path && !isFolder(repository, folderOf(joinPath(here, written))))
  )
    return undefined;

  const isBare = !path.includes("/");
  const bases = about ? [...new Set([...projectFolders(repository), here, joinPath("", from ?? "")])] : [""];
  const top = path.split("/", 1)[0] ?? "";
  const homes = bases.filter(
    (base) => base === "" || base === here || isBare || isFolder(repository, joinPath(base, top)),
  );
  const slash = mention.path.endsWith("/") ? "/" : "";
  const isFile = SOURCE.test(path) || OTHER_FILE.test(path);
  const ours = about
    ? isMeantAsOurs(repository, mention, path, bases)
    : !isBare && isFile && isFolder(repository, folderOf(path)) && mention.form !== "prose";
  const actual = entriesNamed(repository, path).find((entry) => endsIn(entry.toLowerCase(), path.toLowerCase()));
  // Matching against `.gitignore` is slow, so it waits until there could be a finding.
  if (!ours && actual === undefined && !wasEverRemoved(repository, nameOf(exact[0] ?? ""))) return undefined;
  if (
    homes.some(
      (base) =>
        repository.isIgnored(joinPath(base, path) + slash) || folder.locate(joinPath(base, path)).kind !== "missing",
    )
  )
    return undefined;

  if (actual !== undefined)
    return ours || (about && isFile && mention.form !== "prose" && !PRODUCT.test(path))
      ? { kind: "case", actual }
      : undefined;
  const isPathLike = isFile
    ? !PRODUCT.test(path) && (about || !isBare)
    : mention.form !== "prose" && (slash !== "" || !isBare);
  const removal =
    ours || isPathLike ? removalOf(repository, exact, about && (isFile || ours) ? path : undefined) : undefined;
  const parts = path.split("/");
  const isBuilt = parts.some(
    (part, depth) =>
      GENERATED.test(part) &&
      (part === "node_modules" ||
        part === ".git" ||
        !homes.some((base) => isFolder(repository, joinPath(base, parts.slice(0, depth + 1).join("/"))))),
  );
  if (!removal && (!ours || isBuilt)) return undefined;
  return { kind: "gone", removal, likely: removal?.renamedTo ?? likelyPath(repository, path) };
}
