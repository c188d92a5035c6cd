import { groupBy } from "../../../base/group.ts";
import { memoize } from "../../../base/lazy.ts";
import { Memo } from "../../../base/memo.ts";
import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { quote } from "../../../notes/masking/quote.ts";
import { isAboutRepository, whyIdle } from "../../../vault/project.ts";
import { auditCheck, type Evidence } from "../../define.ts";
import { type DeadPath, judgePath } from "./dead-paths.ts";
import { deadTreeEntries } from "./dead-tree-entries.ts";
import { pathMentions } from "./path-mentions.ts";
import { treeDiagrams } from "./tree-diagrams.ts";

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
  reads: (_, { repository }) => (repository ? [pathMentions, treeDiagrams] : []),
  rank: 700,
  level: "warn",
  on: "live",
  yieldsAtPlace: ["dead_index_entry", "dead_import", "broken_link", "dangling_citation"],
  notApplicable: whyIdle,
  appliesTo: (_note, vault) => vault.repository !== undefined,
  *checkNote(note, vault) {
    const { repository } = vault;
    if (!repository) return;
    // This is all that a verdict takes from the note.
    const place = `${folderOf(note.path)}\n${isAboutRepository(note, vault)}`;
    const written = pathMentions(note).flatMap((mention) => {
      const key = `${place}\n${mention.path}\n${mention.form}\n${mention.from ?? ""}\n${mention.cited}`;
      const dead = verdicts(vault).get(key, () => judgePath(mention, note, vault, repository));
      return dead ? [{ dead, path: joinPath("", mention.path), at: { start: mention.start, end: mention.end } }] : [];
    });
    const found = [...written, ...deadTreeEntries(note, vault, repository)];
    // A file named once in full and again by its name alone is one cause.
    const inFull = new Map(found.filter(({ path }) => path.includes("/")).map(({ path }) => [nameOf(path), path]));
    for (const [path, places] of groupBy(found, ({ path }) => inFull.get(path) ?? path)) {
      const main = places.find((place) => place.path === path);
      if (!main) continue;
      const related = places
        .filter((place) => place !== main)
        .slice(0, 20)
        .map(({ at }) => ({ note, at, label: "named here too" }));
      yield { ...describe(path, main.dead), at: main.at, identity: path, related };
    }
  },
});
