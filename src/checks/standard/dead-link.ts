import { shorten } from "../../notes/masking/quote.ts";
import { sample, standardCheck } from "../define.ts";
import { deletedNotes, MAX_TARGETS, missingTargets, withoutHistory } from "./support/missing-targets.ts";

export default standardCheck({
  id: "dead_link",
  summary: "A wikilink names a note that git shows as deleted.",
  why: "A link to a note that was never written may be a plan. A link to one that was deleted is memory that has been lost.",
  help: "restore the note from git, or remove the links to it",
  example: {
    deleted: ["rollback.md"],
    rotten: { "deploy.md": sample("name: deploy", "If it fails, see [[rollback]].") },
    mended: { "rollback.md": sample("name: rollback") },
  },
  notApplicable: withoutHistory,
  *checkVault(vault) {
    const deleted = deletedNotes(vault);
    for (const { note, link } of missingTargets(vault).slice(0, MAX_TARGETS)) {
      const [path] = deleted?.finder.find(link.target, note.path) ?? [];
      if (path === undefined) continue;
      yield {
        note,
        at: link.at,
        detail: `[[${shorten(link.target)}]] names ${path}, which commit ${deleted?.commits.get(path)} removed`,
      };
    }
  },
});
