import { addTo } from "../../base/group.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import type { Note } from "../../notes/note.ts";
import { closingNotes } from "../../notes/note.ts";
import { sample, standardCheck } from "../define.ts";
import { MAX_NOTES, TOO_MANY_NOTES } from "./duplicate-scan-skipped.ts";

const MIN_TOKENS = 4;
const MIN_CONTAINMENT = 0.77;

function tokensOf(note: Note): Set<string> {
  const [body = ""] = note.text.slice(fences(note).bodyStart).split("## Changelog", 1);
  return new Set(body.toLowerCase().match(/[a-z0-9]+/g));
}

export default standardCheck({
  id: "unretired_duplicate",
  summary: "Two notes say nearly the same.",
  why: "A corrected copy was saved and the old one left in place, so the agent may recall either.",
  help: "merge the two, and delete or archive the older",
  example: {
    rotten: {
      "standup.md": sample("name: standup", "The team meets every weekday at nine in the small room."),
      "standup-new.md": sample("name: standup-new", "The team meets every weekday at ten in the small room."),
    },
    mended: { "standup.md": null },
  },
  notApplicable: ({ notes }) =>
    notes.length > MAX_NOTES ? TOO_MANY_NOTES : notes.length < 2 ? "only one note" : undefined,
  *checkVault({ notes }) {
    const holders = new Map<string, number[]>();
    const sizes: number[] = [];
    for (const [later, note] of notes.entries()) {
      const tokens = closingNotes(() => tokensOf(note));
      if (tokens.size < MIN_TOKENS) continue;
      sizes[later] = tokens.size;
      const shared = new Uint32Array(later);
      for (const token of tokens) {
        for (const earlier of holders.get(token) ?? []) shared[earlier] = (shared[earlier] as number) + 1;
        addTo(holders, token, later);
      }
      for (const [earlier, common] of shared.entries()) {
        const containment = common / Math.min(tokens.size, sizes[earlier] ?? 1);
        if (containment < MIN_CONTAINMENT) continue;
        yield {
          note: notes[earlier] as Note,
          detail: `it and ${note.path} share ${Math.round(containment * 100)}% of the shorter one's words`,
        };
      }
    }
  },
});
