import type { Note } from "../../notes/note.ts";
import { sample, standardCheck } from "../define.ts";
import { RETRIEVAL_LABEL, scanScore } from "./support/retrieval.ts";

const WORD = /[\p{L}\p{N}]+/u;

function isFoundByItsFirstWord(note: Note): boolean {
  const lowerCased = note.text.toLowerCase();
  const word = WORD.exec(lowerCased)?.[0];
  return word !== undefined && scanScore(lowerCased, [word]) > 0;
}

export default standardCheck({
  id: "fallback_resilience",
  summary: "A plain search of the notes finds nothing.",
  why: "When the search index is down, recall falls back on scanning the files. That works only if they hold words.",
  help: "restore the notes from a backup: they have lost their text",
  example: { rotten: { "backups.md": "" }, mended: { "backups.md": sample("name: backups", "Backups run at 02:00.") } },
  notApplicable: () => undefined,
  *checkVault({ notes }) {
    if (!notes.some(isFoundByItsFirstWord))
      yield { note: RETRIEVAL_LABEL, detail: "the notes hold no word that a search could find" };
  },
});
