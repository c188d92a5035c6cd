import { folderOf, joinPath } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import type { Note } from "../../../notes/note.ts";
import type { Repository } from "../../../repo/repository.ts";
import { folderInRepository, isAboutRepository } from "../../../vault/project.ts";
import type { Vault } from "../../../vault/vault.ts";
import { type DeadPath, judgePath } from "./dead-paths.ts";
import { isFolder } from "./path-search.ts";
import { type TreeDiagram, treeDiagrams } from "./tree-diagrams.ts";

/** The folder that a diagram draws. One that is mostly not there shows a plan, a pattern or another project. */
function drawnFolder({ root, entries }: TreeDiagram, here: string, repository: Repository): string | undefined {
  const named = [joinPath(here, root), joinPath("", root)].filter((base) => isFolder(repository, base));
  return (named.length > 0 ? named : [here, ""]).find((base) => {
    const present = entries.filter(({ path }) => repository.folder().locate(joinPath(base, path)).kind !== "missing");
    return present.length >= 2 && present.length * 2 > entries.length;
  });
}

/** What a note's tree diagrams show and the repository lacks. A lost folder stands for all that is in it. */
export function deadTreeEntries(
  note: Note,
  vault: Vault,
  repository: Repository,
): { dead: DeadPath; path: string; at: Span }[] {
  if (!isAboutRepository(note, vault)) return [];
  return treeDiagrams(note).flatMap((diagram) => {
    const base = drawnFolder(diagram, folderInRepository(note, vault), repository);
    if (base === undefined) return [];
    return diagram.entries.flatMap(({ start, end, path: drawn }) => {
      const path = joinPath(base, drawn);
      if (!isFolder(repository, folderOf(path))) return [];
      const written = drawn.endsWith("/") ? `${path}/` : path;
      const dead = judgePath({ start, end, path: written, form: "code" }, note, vault, repository);
      return dead ? [{ dead, path, at: { start, end } }] : [];
    });
  });
}
