import { count } from "../../base/numbers.ts";
import { type Span, spanOfMatch } from "../../base/span.ts";
import { blockAt, isCodeAt } from "../../notes/markdown/outline.ts";
import { type Fact, memo, type Note } from "../../notes/note.ts";
import { alsoAt, auditCheck } from "../define.ts";

const MARKER = /^(?:<{7,64}|>{7,64})(?: .*)?$/gm;
// What git writes after a marker. Seven ">" before other words are a deep quotation.
const LONE_MARKER = /^(?:<{7} \w.*|>{7} (?:[\w./:@-]*\w|[0-9a-f]{7,40}\b.*|Stashed changes) *)$/;
const DIVIDER = /^(?:={7,64}|[%+]{7}.*) *$/m;
// Coding agents write their edits in this form.
const EDIT_BLOCK = /^[<>]+ (?:SEARCH|REPLACE|ORIGINAL|UPDATED) *$/;

function isShown(note: Note, offset: number): boolean {
  const block = blockAt(note, offset);
  return isCodeAt(note, offset) || (block?.kind === "html" && note.text.startsWith("<pre", block.start));
}

/** The first marker of each conflict, and each marker that was left behind alone. */
export const conflictMarkers: Fact<readonly Span[]> = memo((note) => {
  const { text } = note;
  if (!text.includes("<<<<<<<") && !text.includes(">>>>>>>")) return [];
  const markers = [...text.matchAll(MARKER)].filter((match) => !EDIT_BLOCK.test(match[0]));
  return markers.flatMap((match, i) => {
    const [before, after] = [markers[i - 1], markers[i + 1]];
    const opens = match[0].startsWith("<");
    if (!opens && before?.[0].startsWith("<")) return [];
    const isWhole = opens && after?.[0].startsWith(">") && DIVIDER.test(text.slice(match.index, after.index));
    // A sample lies within one block of code. Git pays no heed to fences.
    if (isWhole && after && blockAt(note, match.index) !== blockAt(note, after.index)) return [spanOfMatch(match)];
    return (isWhole || LONE_MARKER.test(match[0])) && !isShown(note, match.index) ? [spanOfMatch(match)] : [];
  });
});

export default auditCheck({
  id: "merge_conflict",
  summary: "A note holds the markers of an unfinished merge.",
  why: "The agent reads both sides of the conflict as true.",
  leftAlone: ["Markers that are shown as code."],
  help: "keep the side that is true, and delete the other and the markers",
  example: {
    rotten: { "backups.md": "<<<<<<< HEAD\nBackups run at 02:00.\n=======\nBackups run at 04:00.\n>>>>>>> nightly\n" },
    mended: { "backups.md": "Backups run at 04:00.\n" },
  },
  rank: 500,
  level: "fail",
  newBy: "count",
  notApplicable: "no notes",
  *checkText(note) {
    const markers = conflictMarkers(note);
    const [first] = markers;
    if (!first) return;
    yield {
      detail: `a merge left conflict markers in ${markers.length > 1 ? count(markers.length, "place") : "the note"}`,
      at: first,
      related: alsoAt(markers.slice(1), "another conflict"),
    };
  },
});
