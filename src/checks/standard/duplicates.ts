// The search for duplicates, and the warning that a vault is too large for it.

import { addTo } from "../../base/group.ts";
import { number } from "../../base/numbers.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import { closingNotes, type Note } from "../../notes/note.ts";
import { sample, standardCheck } from "../define.ts";

const MAX_NOTES = 2000;
const TOO_MANY_NOTES = `more than ${number(MAX_NOTES)} notes`;

export const duplicateScanSkipped = standardCheck({
  id: "duplicate_scan_skipped",
  summary: `The vault has ${TOO_MANY_NOTES}, so the standard does not look for duplicates.`,
  why: "The warning keeps a scan that never ran from passing for a clean one.",
  help: "archive old notes, or score each part of the vault by itself",
  example: {
    get rotten() {
      return Object.fromEntries(
        Array.from({ length: MAX_NOTES + 1 }, (_, i) => [`log/${i + 1}.md`, sample(`name: log ${i + 1}`)]),
      );
    },
    mended: { "log/1.md": null },
  },
  notApplicable: () => undefined,
  *checkVault({ notes }) {
    if (notes.length > MAX_NOTES)
      yield { note: ".", detail: `duplicates were not looked for among ${number(notes.length)} notes` };
  },
});

const MIN_TOKENS = 4;
const MIN_CONTAINMENT = 0.77;

function tokensOf(note: Note): Set<string> {
  const [body = ""] = note.text.slice(fences(note).bodyStart).split("## Changelog", 1);
  return new Set(body.toLowerCase().match(/[a-z0-9]+/g));
}

export const unretiredDuplicate = standardCheck({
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
    notes.length > MAX_NOTES
      ? { reason: TOO_MANY_NOTES, cure: "verify a smaller folder" }
      : notes.length < 2
        ? "only one note"
        : undefined,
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
