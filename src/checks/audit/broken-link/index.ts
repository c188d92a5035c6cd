import { links } from "../../../notes/links.ts";
import { brokenLinks, fate } from "../../../vault/links/broken-links.ts";
import { alsoAt, auditCheck, WRITTEN } from "../../define.ts";
import { isToOwnFile } from "./skill-links.ts";

export default auditCheck({
  id: "broken_link",
  summary: "A link or embed that the note's own tool could not open.",
  why: "An agent that follows it finds nothing, and goes on without what the note promised. Where a wikilink to an unwritten note is a feature, as in Obsidian, only embeds, likely renames and notes that git shows as deleted are reported. In a skill, only links to its own files are.",
  help: "correct the link, restore its target, or remove it",
  example: {
    rotten: {
      "deploy.md": "If it fails, follow [the rollback steps](rollback.md).\n",
      "runbooks/rollback.md": "Revert the tag.\n",
    },
    mended: { "deploy.md": "If it fails, follow [the rollback steps](runbooks/rollback.md).\n" },
  },
  reads: [links],
  rank: 604,
  level: "warn",
  on: [...WRITTEN, "skill"],
  yieldsAtPlace: ["dead_index_entry", "dangling_citation"],
  notApplicable: "no links",
  appliesTo: (note) => links(note).length > 0,
  *checkNote(note, vault) {
    for (const broken of brokenLinks(note, vault)) {
      if (note.role === "skill" && !isToOwnFile(broken, note, vault)) continue;
      // A record may well name what existed in its day.
      if (broken.planned || (broken.deletedBy && !broken.likely?.sure && !vault.isLive(note))) continue;
      const { link, shown, help, repeats } = broken;
      yield {
        at: link.at,
        identity: link.target,
        detail: `${shown} ${fate(broken)}`,
        related: alsoAt(repeats, "here too"),
        help,
      };
    }
  },
});
