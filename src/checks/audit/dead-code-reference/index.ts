import { isInChange } from "../../../repo/proof.ts";
import { describesRepository, isAboutRepository } from "../../../vault/project.ts";
import { LIVE_ROLES } from "../../../vault/vault.ts";
import { claimCheck } from "../../support/claims.ts";
import { mayBeGeneric } from "../../support/package-scope.ts";
import { reportBroken } from "./broken-paths.ts";
import { isForOtherProject } from "./other-project.ts";
import { hasReadableCues, pathClaims } from "./path-claims.ts";
import { pathMentions } from "./path-mentions.ts";
import { treeDiagrams } from "./tree-diagrams.ts";
import { reportUnproven } from "./unproven-paths.ts";

export default claimCheck({
  id: "dead_code_reference",
  summary: "A note names a path that the repository does not have.",
  why: "An agent looks for the file, or writes it anew, and trusts a description of code that is gone.",
  help: "correct the path, or remove what the note says of it",
  example: {
    rotten: {
      "CLAUDE.md": "Sessions are checked in `src/auth.ts`.\n",
      "src/auth.ts": "export {};\n",
    },
    thenChanged: { "src/auth.ts": null, "src/auth/session.ts": "export {};\n" },
    mended: { "CLAUDE.md": "Sessions are checked in `src/auth/session.ts`.\n" },
  },
  reads(layout, vault) {
    if (describesRepository(layout, vault)) return [pathMentions, treeDiagrams];
    return vault.repository ? [pathMentions] : [];
  },
  rank: 700,
  on: [...LIVE_ROLES, "skill", "reference"],
  yieldsAtPlace: ["dead_index_entry", "dead_import", "broken_link", "dangling_citation"],
  appliesTo: (note, vault) => vault.repository !== undefined && (mayBeGeneric(note) || vault.isLive(note)),
  claims: pathClaims,
  report(claim, proof, { note, vault, repository }) {
    if (claim.isOnlyInChange && !isInChange(proof)) return undefined;
    if (proof.kind === "broken") return reportBroken(claim, proof, note, repository);
    // A skill, or a note on another subject, names many files that are not this project's.
    if (mayBeGeneric(note) || !isAboutRepository(note, vault)) return undefined;
    if (proof.kind === "reworded")
      return hasReadableCues(claim, note) ? reportBroken(claim, proof, note, repository) : undefined;
    const evidence = reportUnproven(claim, proof.kind === "never", note, repository);
    return evidence && !isForOtherProject(note, vault) ? evidence : undefined;
  },
});
