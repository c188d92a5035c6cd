import { sample, standardCheck } from "../define.ts";
import { deletedNotes, VAULT_LABEL, withoutBrokenLinks } from "./support/missing-targets.ts";

export default standardCheck({
  id: "dead_link_unchecked",
  summary: "There are broken links, and no git history to tell if their notes were deleted.",
  why: "Without history, a lost note looks the same as one that was never written.",
  help: "mend the links, or make the vault's root a git repository",
  example: {
    rotten: { "deploy.md": sample("name: deploy", "If it fails, see [[rollback]].") },
    mended: { "rollback.md": sample("name: rollback") },
  },
  notApplicable: withoutBrokenLinks,
  *checkVault(vault) {
    if (!deletedNotes(vault))
      yield {
        note: VAULT_LABEL,
        detail: "no git history could be read at the vault's root, to check the broken links against",
      };
  },
});
