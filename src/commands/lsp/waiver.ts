// Where the comment that waives a finding can stand, without breaking the table, list or frontmatter around it.
import { lineEnd } from "../../base/span.ts";
import unusedSuppression from "../../checks/audit/unused-suppression.ts";
import type { Edit, Finding } from "../../checks/finding.ts";
import { GUARDED_CHECKS } from "../../engine/audit-rules.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import { pastLimitReason } from "../../notes/frontmatter/fields.ts";
import { lineAt, lineStarts } from "../../notes/lines.ts";
import { blockAt, outline } from "../../notes/markdown/outline.ts";
import { Note } from "../../notes/note.ts";
import { suppressions } from "../../notes/suppressions.ts";

/** A comment with no reason waives nothing. */
const REASON = "say why here";

interface Insertion {
  readonly offset: number;
  readonly text: string;
}

const comment = (scope: string, check: string): string => `<!-- rotbench-disable-${scope} ${check} -- ${REASON} -->`;

function insertionFor({ check, place }: Finding, note: Note): Insertion {
  const { text } = note;
  const startOfLine = (line: number): number => lineStarts(note)[line - 1] ?? text.length;
  const block = place && blockAt(note, startOfLine(place.line) + place.column - 1);
  if (!block) {
    const offset = fences(note).bodyStart;
    return { offset, text: `${offset > 0 && text[offset - 1] !== "\n" ? "\n" : ""}${comment("file", check)}\n` };
  }
  const offset = startOfLine(lineAt(note, block.start));
  if (block.kind === "row") {
    const row = text.slice(offset, lineEnd(text, offset)).trimEnd();
    const cells = row.endsWith("|") ? row.slice(0, -1).trimEnd() : row;
    return { offset: offset + cells.length, text: ` ${comment("line", check)}` };
  }
  const lead = text.slice(offset, block.start);
  const { blocks } = outline(note);
  const previous = blocks[blocks.indexOf(block) - 1];
  // Between two items, the comment is indented into the first, so that the list stays whole.
  const isAmidList = previous !== undefined && (previous.opensItem || previous.parent !== undefined);
  const indent = isAmidList ? lead.replace(/[^>\s]/g, " ") : (/^[>\s]*/.exec(lead)?.[0] ?? "");
  return { offset, text: `${indent}${comment("next-line", check)}\n` };
}

/** The edit that waives a finding of this note, if a comment may and can. */
export function waiverFor(finding: Finding, note: Note): (Edit & { readonly isForFile: boolean }) | undefined {
  if (GUARDED_CHECKS.has(finding.check) || finding.check === unusedSuppression.id || pastLimitReason(note))
    return undefined;
  const { offset, text } = insertionFor(finding, note);
  const edited = Note.ofText(note.path, note.text.slice(0, offset) + text + note.text.slice(offset));
  const written = suppressions(edited).find(({ at }) => at.start === offset + text.indexOf("<!--"));
  const target = (finding.place?.line ?? 0) + (text.endsWith("\n") ? 1 : 0);
  if (!written || (written.lines && (target < written.lines[0] || target > written.lines[1]))) return undefined;
  const line = lineAt(note, offset);
  const column = offset - (lineStarts(note)[line - 1] ?? 0) + 1;
  return { note: note.path, line, column, endLine: line, endColumn: column, text, isForFile: !written.lines };
}
