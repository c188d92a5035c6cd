import { printable } from "../../base/escape.ts";
import type { Edit, Fix } from "../../checks/finding.ts";
import { maskSecrets, maskTokens } from "../../notes/masking/mask-secrets.ts";
import { shownExcerpt } from "../printable.ts";
import type { Location } from "../result.ts";
import type { PageEdit, PageFix } from "./model.ts";

const MAX_EDITS = 10;

/** What an edit replaces, if that lies in the finding's marked text. Columns do not hold in one that is cut or masked. */
function replaced(
  { note, line, column, endLine, endColumn }: Edit,
  { note: own, place }: Location,
): string | undefined {
  if (maskSecrets(note) !== own || line !== place?.line || endLine !== line) return undefined;
  const { marked } = place.excerpt;
  const [start, end] = [column - place.column, endColumn - place.column];
  return start >= 0 && end > start && end <= marked.length && !/[…*]/.test(marked)
    ? marked.slice(start, end)
    : undefined;
}

function pageEdit(edit: Edit, finding: Location): PageEdit {
  const { note, line, column, endLine, endColumn } = edit;
  const text = maskTokens(edit.text).split(/\r?\n/).map(shownExcerpt).join("\n");
  const old = replaced(edit, finding);
  if (old !== undefined) return { old: shownExcerpt(old), text };
  const start = `${printable(maskSecrets(note))}:${line}:${column}`;
  return line === endLine && column === endColumn
    ? { old: "", where: start, text }
    : { where: `${start} to ${endLine}:${endColumn}`, text };
}

export function pageFix({ proven, edits }: Fix, finding: Location): PageFix {
  const shown = edits.slice(0, MAX_EDITS).map((edit) => pageEdit(edit, finding));
  return { proven, edits: shown, more: edits.length - shown.length };
}
