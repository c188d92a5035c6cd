import { groupBy } from "../../../base/group.ts";
import { memoize } from "../../../base/lazy.ts";
import { Memo } from "../../../base/memo.ts";
import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import type { Repository } from "../../../repo/repository.ts";
import {
  describesRepository,
  folderInRepository,
  isAboutRepository,
  whyNotApplicable,
} from "../../../vault/project.ts";
import type { Vault } from "../../../vault/vault.ts";
import { LIVE_ROLES } from "../../../vault/vault.ts";
import { alsoAt, auditCheck, type Evidence } from "../../define.ts";
import { type DeadPath, judgePath } from "./dead-paths.ts";
import { isOwnSkill } from "./own-skill.ts";
import { pathMentions } from "./path-mentions.ts";
import { type TreeDiagram, treeDiagrams } from "./tree-diagrams.ts";

function describe(path: string, dead: DeadPath): Evidence {
  if (dead.kind === "case")
    return {
      kind: "case",
      detail: `${quote(path)} is in the wrong case: the repository has ${quote(dead.actual)}`,
      help: "correct the case, which matters on Linux",
    };
  const { removal, likely } = dead;
  const fate = removal?.renamedTo ? `renamed it, and it is now ${quote(removal.renamedTo)}` : "removed it";
  return {
    detail: `${quote(path)} is not in the repository${removal ? `: commit ${removal.commit} ${fate}` : ""}`,
    ...(likely === undefined ? {} : { help: `did you mean ${likely}? If not, correct or remove the reference` }),
  };
}

/** The folder that a diagram draws. One that is mostly not there shows a plan, a pattern or another project. */
function drawnFolder({ root, entries }: TreeDiagram, here: string, repository: Repository): string | undefined {
  const named = [joinPath(here, root), joinPath("", root)].filter((base) => repository.isFolder(base));
  return (named.length > 0 ? named : [here, ""]).find((base) => {
    const present = entries.filter(({ path }) => repository.has(joinPath(base, path)));
    return present.length >= 2 && present.length * 2 > entries.length;
  });
}

/** What a note's tree diagrams show and the repository lacks. A lost folder stands for all that is in it. */
function deadTreeEntries(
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
      if (!repository.isFolder(folderOf(path))) return [];
      const written = drawn.endsWith("/") ? `${path}/` : path;
      const dead = judgePath({ start, end, path: written, form: "code" }, note, vault, repository);
      return dead ? [{ dead, path, at: { start, end } }] : [];
    });
  });
}

const verdicts = memoize(() => new Memo<DeadPath | undefined>());

export default auditCheck({
  id: "dead_code_reference",
  summary: "A note names a path that the repository does not have.",
  why: "An agent looks for the file, or writes it anew, and trusts a description of code that is gone.",
  help: "correct the path, or remove what the note says of it",
  example: {
    rotten: {
      ".git/HEAD": "ref: refs/heads/main\n",
      "CLAUDE.md": "Sessions are checked in `src/auth.ts`.\n",
      "src/auth/session.ts": "export {};\n",
    },
    mended: { "CLAUDE.md": "Sessions are checked in `src/auth/session.ts`.\n" },
  },
  reads(layout, vault) {
    if (describesRepository(layout, vault)) return [pathMentions, treeDiagrams];
    return vault.repository ? [pathMentions] : [];
  },
  rank: 700,
  level: "warn",
  on: [...LIVE_ROLES, "skill"],
  yieldsAtPlace: ["dead_index_entry", "dead_import", "broken_link", "dangling_citation"],
  notApplicable: whyNotApplicable,
  appliesTo: (note, vault) => vault.repository !== undefined && (note.role === "skill" || vault.isLive(note)),
  *checkNote(note, vault) {
    const { repository } = vault;
    if (!repository) return;
    const isSkill = note.role === "skill";
    if (isSkill && !isOwnSkill(note, folderInRepository(note, vault), repository)) return;
    // This is all that a verdict takes from the note.
    const place = `${folderOf(note.path)}\n${isAboutRepository(note, vault)}`;
    const written = pathMentions(note).flatMap((mention) => {
      const key = `${place}\n${mention.path}\n${mention.form}\n${mention.from ?? ""}\n${mention.cited}`;
      const dead = verdicts(vault).get(key, () => judgePath(mention, note, vault, repository));
      // Even a project's own skill names files that it is to create, so only git's word counts there.
      if (isSkill && !(dead?.kind === "gone" && dead.removal)) return [];
      return dead ? [{ dead, path: joinPath("", mention.path), at: { start: mention.start, end: mention.end } }] : [];
    });
    const found = [...written, ...deadTreeEntries(note, vault, repository)];
    // A file named once in full and again by its name alone is one cause.
    const inFull = new Map(found.filter(({ path }) => path.includes("/")).map(({ path }) => [nameOf(path), path]));
    for (const [path, places] of groupBy(found, ({ path }) => inFull.get(path) ?? path)) {
      const main = places.find((place) => place.path === path);
      if (!main) continue;
      const others = places.filter((place) => place !== main).map(({ at }) => at);
      yield { ...describe(path, main.dead), at: main.at, identity: path, related: alsoAt(others, "named here too") };
    }
  },
});
