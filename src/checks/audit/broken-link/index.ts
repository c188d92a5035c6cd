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
import { isPast, linksAreClaims } from "../../support/link-claims.ts";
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
  summary: "A link or embed that the note's own tool could not open.",
  why: "An agent that follows it finds nothing, and goes on without what the note promised. Where a wikilink to an unwritten note is a way of working, as in Obsidian or an LLM wiki, it is reported only with [a sign of a mistake](../reference/layouts.md). The deletion of a note that was only ever empty is no such sign. Where ten or more notes link to as many pages by title or slug alone, its tool is taken to open them so. The same goes for paths that a store writes from its root by habit. Where a quarter of a committed store's paths fail, only those that git shows as removed, and near misses, are reported. Closed, archived and dated notes are left alone, and so are the links that a web clipping brought with it. It is a fail where live memory about a repository linked to a file that a later commit removed or renamed. In a skill, only those and links to its own files are reported.",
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
  on: [...WRITTEN, "skill"],
  yieldsAtPlace: ["dead_index_entry", "dangling_citation"],
  notApplicable: "no links",
  appliesTo: (note) => links(note).length > 0,
  *checkNote(note, vault) {
    if (isPast(note, vault)) return;
    const all = brokenLinks(note, vault);
    const proofs = linkProofs(all, note, vault);
    if (linksAreClaims(note, vault)) countHolding(note, vault);
    for (const broken of all) {
      const proof = proofs.get(broken) ?? { kind: "unknown" };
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
