import { groupBy } from "../../../base/group.ts";
import { memoize } from "../../../base/lazy.ts";
import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { anyOf } from "../../../base/patterns.ts";
import { MANIFESTS } from "../../../repo/packages.ts";
import type { Repository } from "../../../repo/repository.ts";

const SOURCE_EXTENSION = anyOf`[cm]?[jt]sx?, py, rb, go, rs, java, kt, swift, cs, cpp, cc, hpp, php, exs?, scala, dart, lua,
  vue, svelte, astro, sh, psm?1, sql, s?css, tf, proto, prisma`;
const OTHER_EXTENSION = anyOf`[ch], mdx?, mdc, rst, txt, jsonc?, ya?ml, toml, ini, cfg, conf, xml, html, csv, svg, png, jpe?g,
  pdf, ipynb, graphql, csproj, sln, gradle, psd1, bat, mk`;
export const SOURCE: RegExp = new RegExp(`\\.${SOURCE_EXTENSION}$`);
export const KNOWN_FILE: RegExp = new RegExp(`\\.(?:${SOURCE_EXTENSION}|${OTHER_EXTENSION})$`);
const MAX_PROJECTS = 200;

/** The folders from which a path may be written: the root, each sub-project, and their `src`. */
export const projectFolders: (repository: Repository) => readonly string[] = memoize((repository: Repository) => {
  const manifests = MANIFESTS.flatMap(({ name, marksRoot }) => (marksRoot ? repository.manifests(name) : []));
  const roots = [...new Set(["", ...manifests.map(folderOf)])].slice(0, MAX_PROJECTS);
  return [...roots, ...roots.map((root) => joinPath(root, "src")).filter((src) => repository.isFolder(src))];
});

export function stem(path: string): string {
  return path.replace(/(?<=[^/])\.\w{1,8}$/, "");
}

const looseName = (path: string): string => stem(nameOf(path)).toLowerCase().replace(/[-_]/g, "");

const filesByLooseName = memoize((repository: Repository) => groupBy(repository.folder().files, looseName));

export const endsIn = (entry: string, path: string): boolean => entry === path || entry.endsWith(`/${path}`);

/** Whether a file or folder ends in `path`, or an import, or a member such as `utils.parse`, could be written so. */
export function existsSomewhere(repository: Repository, path: string): boolean {
  if (repository.entriesNamed(nameOf(path)).some((entry) => endsIn(entry, path))) return true;
  const alike = (name: string): readonly string[] => filesByLooseName(repository).get(looseName(name)) ?? [];
  if (/\.[cm]?jsx?$/.test(path))
    return path.startsWith("src/")
      ? false
      : alike(path).some((file) => /\.[cm]?tsx?$/.test(file) && endsIn(stem(file), stem(path)));
  if (KNOWN_FILE.test(path)) return alike(`${path}.x`).some((file) => endsIn(stem(file), path));
  return (
    [...alike(`${path}.x`), ...alike(path)].some(
      (file) => endsIn(stem(file), path) || endsIn(stem(file), stem(path)),
    ) ||
    (stem(path) !== path && /\.[A-Z]\w*$/.test(path) && !/\/[A-Z]/.test(path) && repository.isFolder(stem(path)))
  );
}

export function likelyPath(repository: Repository, path: string): string | undefined {
  const folders = new Set(path.split("/"));
  const shared = (entry: string): number =>
    folderOf(entry)
      .split("/")
      .filter((part) => folders.has(part)).length;
  const named = repository.entriesNamed(nameOf(path));
  const sameKind = (file: string): boolean => SOURCE.test(file) && SOURCE.test(path);
  const candidates =
    named.length > 0 ? named : (filesByLooseName(repository).get(looseName(path)) ?? []).filter(sameKind);
  const [best, second] = candidates.slice(0, 100).sort((a, b) => shared(b) - shared(a));
  return best !== undefined && (second === undefined || shared(best) > shared(second)) ? best : undefined;
}
