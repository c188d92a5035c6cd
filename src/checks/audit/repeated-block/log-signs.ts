// In a log, three equal entries are three events. Any doubt counts for that reading, since a cut loses two of them.

import { fences } from "../../../notes/frontmatter/fences.ts";
import { headingText, outline } from "../../../notes/markdown/outline.ts";
import type { Note, Role } from "../../../notes/note.ts";
import { hasMoment } from "../../../notes/words/moments.ts";
import { terms, wordSet } from "../../../notes/words/terms.ts";

const LOG_WORDS = wordSet(`
  journal journals diary diaries ledger history record records entry entries event events session sessions transcript
  timeline tracker tracking tally activity minutes daily weekly monthly day week date today yesterday morning evening
  night monday tuesday wednesday thursday friday saturday sunday`);
const LOG_WORD = /^log(?:book)?s?$|(?:work|change|dev|food|med|day)logs?$/;
/** When the note itself was written says nothing of what it holds. */
const OWN_DATE = /^\s*(?:created|updated|modified|last[_-]?\w+)\w*:.*/gim;
const RULE_OR_STATE = /\b(?:always|never|must|should|do not|don['’]t|is|are|needs?|prefers?|uses?)\b/i;
const ENTRY = /^[-*+] \[(?:\[|[^\]\n]*\]\()/;
const EVENT =
  /\d|\b(?:\w+[^\We]ed|was|were|had|did|done|took|taken|gave|given|got|ate|drank|fed|paid|sent|bought|sold|spent|ran|went|made|met|now|again|another|today)\b/i;

/** Whether a note is a dated record, or anything in its path, fields or headings suggests a log, or it holds a date. */
export function mayBeLog(note: Note, role: Role): boolean {
  if (role !== "note" && role !== "index" && role !== "instructions") return true;
  const { bodyStart } = fences(note);
  const headings = outline(note).blocks.flatMap((block) => (block.kind === "heading" ? headingText(note, block) : []));
  const labels = [note.path, note.text.slice(0, bodyStart).replace(OWN_DATE, ""), ...headings].join("\n");
  const namesLog = terms(labels.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")).some(
    (word) => LOG_WORDS.has(word) || LOG_WORD.test(word) || /^(?:19|20)\d\d(?:\d\d){0,2}$/.test(word),
  );
  return namesLog || hasMoment(labels) || hasMoment(note.text.slice(bodyStart));
}

/** Whether a passage gives a rule or a state, which says no more for being said again. An event or an amount does. */
export function isStanding(passage: string, role: Role): boolean {
  if (EVENT.test(passage)) return false;
  return role === "instructions" || (role === "index" && ENTRY.test(passage)) || RULE_OR_STATE.test(passage);
}
