import { printable } from "../../base/escape.ts";
import type { Place } from "../../checks/finding.ts";
import { checksOf } from "../../engine/catalogue.ts";
import { shownPath } from "../path.ts";
import { openRows, type Row, type Sheet, type Spot } from "../sheet.ts";
import type { PageData, PageFinding, PageSpot, Source } from "./model.ts";

const MAX_RELATED = 10;

/** Gives each text a number, so that the page holds it once. */
function numbered(texts: Map<string, number>, text: string): number {
  const index = texts.get(text) ?? texts.size;
  texts.set(text, index);
  return index;
}

function sourceOf({ line, column, excerpt: { before, marked, after } }: Place): Source {
  const shown = (text: string): string => printable(text.replaceAll("\t", "  "));
  return [line, column, shown(before), shown(marked), shown(after)];
}

export function pageData(sheet: Sheet): PageData {
  const { notes = [], edges = [] } = sheet.outcome.graph ?? {};
  const [paths, helps] = [new Map<string, number>(), new Map<string, number>()];
  const notePaths = new Map(notes.map((path) => [path, numbered(paths, shownPath(path))]));
  const noteCount = paths.size;
  const pathIndex = (path: string): number => notePaths.get(path) ?? numbered(paths, shownPath(path));
  const spot = ({ note, place }: Spot): PageSpot => ({
    path: numbered(paths, printable(note)),
    ...(place && { source: sourceOf(place) }),
  });
  const finding = (row: Row): PageFinding => ({
    level: row.level,
    check: row.check,
    detail: printable(row.detail),
    help: numbered(helps, printable(row.help)),
    ...spot(row),
    ...(row.advisory && { advisory: true }),
    ...(row.related.length > 0 && {
      related: row.related.slice(0, MAX_RELATED).map((other) => ({ ...spot(other), label: printable(other.label) })),
    }),
    ...(row.related.length > MAX_RELATED && { more: row.related.length - MAX_RELATED }),
    ...(row.waived !== undefined &&
      (row.baselined ? { status: "baselined" } : { status: "waived", reason: printable(row.waived) })),
  });
  return {
    findings: [...openRows(sheet), ...sheet.rows.filter(({ waived }) => waived !== undefined)].map(finding),
    edges: edges.map(({ from, to, kind, line }) => [pathIndex(from), pathIndex(to), kind, line]),
    paths: [...paths.keys()],
    notes: noteCount,
    helps: [...helps.keys()],
    summaries: Object.fromEntries(
      checksOf(sheet.verb).map(({ check }) => [check.id, check.summary.replaceAll("`", "")]),
    ),
  };
}
