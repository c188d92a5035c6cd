import { addTo } from "../../base/group.ts";
import { statusField } from "../../notes/frontmatter/fields.ts";
import { quote } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import { closingNotes } from "../../notes/note.ts";
import { isRetired } from "../../notes/retired.ts";
import { currentEntries, isInForce, type Naming, predecessors, saysSuperseded } from "../../notes/succession.ts";
import { notesNamed } from "../../vault/links/resolve.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck, MAX_RELATED, type Related, sample, WRITTEN } from "../define.ts";

const supersedes = (note: Note): boolean => predecessors(note).length > 0 && isInForce(note);
const isLiveIndex = (note: Note): boolean => note.role === "index" && !isRetired(note);

/** For each note that one of `notes` names beyond doubt, the places that do. */
function namings(
  vault: Vault,
  notes: readonly Note[],
  names: (note: Note) => readonly Naming[],
  label: string,
): Map<Note, (Related & { note: Note })[]> {
  const places = new Map<Note, (Related & { note: Note })[]>();
  for (const note of notes) {
    for (const { name, at } of closingNotes(() => names(note))) {
      const [named, rival] = notesNamed(vault, note, name);
      if (named && !rival && vault.counts(named)) addTo(places, named, { note, at, label });
    }
  }
  return places;
}

const backups = (status: string): string => sample(`status: ${status}`, "Backups go to tape.");

export default auditCheck({
  id: "superseded_live",
  summary: "A superseded note is still marked live, or the index still offers it as current.",
  why: "The agent may recall the old note and never see the one that took its place.",
  help: "give the old note `status: superseded`, and take it out of the index",
  example: {
    rotten: { "tape.md": backups("active"), "cloud.md": sample("supersedes: tape", "Snapshots are kept off site.") },
    mended: { "tape.md": backups("superseded") },
  },
  reads: [predecessors, saysSuperseded, statusField],
  rank: 509,
  level: "warn",
  on: WRITTEN,
  notApplicable: "no index, and no note that supersedes another",
  appliesTo: (note) => supersedes(note) || saysSuperseded(note) || isLiveIndex(note),
  *checkVault(vault, notes) {
    const successors = namings(vault, notes.filter(supersedes), predecessors, "superseded here");
    const superseded = new Set([...successors.keys(), ...notes.filter(saysSuperseded)]);
    if (superseded.size === 0) return;
    const entries = namings(vault, notes.filter(isLiveIndex), currentEntries, "offered as current here");
    for (const note of superseded) {
      const [by = [], listed = []] = [successors.get(note), entries.get(note)];
      const related = [...by, ...listed].slice(0, MAX_RELATED);
      const at = statusField(note)?.at ?? { start: 0, end: 0 };
      if (by[0] && vault.isLive(note)) {
        const detail = `${quote(by[0].note.path)} supersedes the note, but it is still live`;
        yield { note, at, related, detail, kind: "live", identity: "live" };
      } else if (listed[0]) {
        const detail = `the note is superseded, but ${quote(listed[0].note.path)} still offers it as current`;
        const help = "take the entry out of the index, or say there that it is superseded";
        yield { note, at, related, detail, help, kind: "indexed", identity: "indexed" };
      }
    }
  },
});
