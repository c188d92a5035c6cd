import { isClipping } from "../../../notes/clipping.ts";
import { links } from "../../../notes/links.ts";
import { quoteName } from "../../../notes/masking/quote.ts";
import { noteNames } from "../../../notes/names.ts";
import type { Note } from "../../../notes/note.ts";
import { brokenLinks, fate } from "../../../vault/links/broken-links.ts";
import { resolve } from "../../../vault/links/resolve.ts";
import type { Vault } from "../../../vault/vault.ts";
import { alsoAt, auditCheck, WRITTEN } from "../../define.ts";
import { addCounts, breaker, withProof } from "../../support/claims.ts";
import { isLinkJudged, isPast, linksAreClaims } from "../../support/link-claims.ts";
import { isMadeLater, mayBeMeant } from "./intent.ts";
import { linkProofs } from "./proof.ts";
import { isToOwnFile } from "./skill-links.ts";

function countHolding(note: Note, vault: Vault): void {
  const toFiles = links(note).filter(({ syntax, target }) => syntax !== "wiki" && target !== "");
  const { size } = new Set(
    toFiles.filter((link) => resolve(link, note, vault).kind === "found").map(({ target }) => target),
  );
  addCounts(vault, note, size, size);
}

export default auditCheck({
  id: "broken_link",
  summary: "A link or embed points to something that the note's own tool cannot open.",
  why: "An agent that follows the link finds nothing, and goes on without what the note promised. It is a fail if git shows that a live note's target was removed or renamed after the link was written, and otherwise a warning.",
  leftAlone: [
    "A wikilink to an unwritten note, in tools such as Obsidian where that is normal, unless it looks like a mistake.",
    "Links by title, by slug or from the store's root, where many notes link that way.",
    "In a committed store where a quarter of the paths fail, all but removed files and near misses.",
    "One of Cursor's `mdc:` links that is given as an example, and whose file never existed.",
    "In a skill, all but removed files and the skill's own files.",
    "Closed, archived and dated notes, and the links in a web clipping.",
  ],
  help: "correct the link, restore its target, or remove it",
  example: {
    rotten: {
      "deploy.md": "If it fails, follow [the rollback steps](rollback.md).\n",
      "runbooks/rollback.md": "Revert the tag.\n",
    },
    mended: { "deploy.md": "If it fails, follow [the rollback steps](runbooks/rollback.md).\n" },
  },
  reads: [links, isClipping, noteNames],
  rank: 604,
  level: "warn",
  kinds: { proven: "fail" },
  on: [...WRITTEN, "skill", "reference"],
  yieldsAtPlace: ["dead_index_entry", "dangling_citation"],
  notApplicable: "no links",
  appliesTo: (note, vault) => isLinkJudged(note, vault) && links(note).length > 0,
  *checkNote(note, vault) {
    if (isPast(note, vault)) return;
    const all = brokenLinks(note, vault);
    const proofs = linkProofs(all, note, vault);
    if (linksAreClaims(note, vault)) countHolding(note, vault);
    for (const broken of all) {
      const proof = proofs.get(broken) ?? { kind: "unknown" };
      if (note.role === "reference" && proof.kind !== "broken") continue;
      if (note.role === "skill" && proof.kind !== "broken" && !isToOwnFile(broken, note, vault)) continue;
      if (proof.kind !== "broken" && mayBeMeant(broken, note, vault)) continue;
      if (!proofs.has(broken) && isMadeLater(broken)) continue;
      if (linksAreClaims(note, vault)) addCounts(vault, note, 1, 0);
      const { link, shown, help, repeats } = broken;
      const evidence = { at: link.at, identity: link.target, related: alsoAt(repeats, "here too") };
      if (proof.kind !== "broken") {
        yield { ...evidence, detail: `${shown} ${fate(broken)}`, help };
        continue;
      }
      const { replacement } = proof;
      const change = replacement === undefined ? "removed it" : `renamed it, and it is now ${quoteName(replacement)}`;
      const detail = `${shown} does not exist: ${breaker(proof)} ${change}`;
      yield withProof(
        { ...evidence, detail, help: replacement === undefined ? help : "link to it by its new name" },
        proof,
      );
    }
  },
});
