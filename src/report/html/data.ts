import { printable } from "../../base/escape.ts";
import { count } from "../../base/numbers.ts";
import type { Fix, Place } from "../../checks/finding.ts";
import { checksOf } from "../../engine/catalogue.ts";
import { shownExcerpt, shownPath } from "../printable.ts";
import { isOpen, type Location, type ReportedFinding, type VaultResult } from "../result.ts";
import type { PageData, PageFinding, PageFix, PageLocation, Source } from "./model.ts";

const MAX_RELATED = 10;
const MAX_HUNKS = 10;
const MAX_HUNK_LINES = 10;

/** Gives each text a number, so that the page holds it once. */
function numbered(texts: Map<string, number>, text: string): number {
  const index = texts.get(text) ?? texts.size;
  texts.set(text, index);
  return index;
}

function sourceOf({ line, column, excerpt: { before, marked, after } }: Place): Source {
  return [line, column, shownExcerpt(before), shownExcerpt(marked), shownExcerpt(after)];
}

function shownLines(lines: readonly string[]): string[] {
  const rest = lines.length - MAX_HUNK_LINES;
  return [
    ...lines.slice(0, MAX_HUNK_LINES).map(shownExcerpt),
    ...(rest > 0 ? [`… and ${count(rest, "more line")}`] : []),
  ];
}

function pageFix({ proven, preview }: Fix, finding: Location): PageFix {
  const hunks = preview.slice(0, MAX_HUNKS).map(({ note, line, removed, added }) => ({
    ...((note !== finding.note || line !== finding.place?.line) && { where: `${printable(note)}:${line}` }),
    removed: shownLines(removed),
    added: shownLines(added),
  }));
  return { proven, isOutside: /^~?\//.test(finding.note), hunks, more: preview.length - hunks.length };
}

export function pageData(result: VaultResult): PageData {
  const { notes = [], edges = [] } = result.outcome.graph ?? {};
  const [paths, helps] = [new Map<string, number>(), new Map<string, number>()];
  const notePaths = new Map(notes.map((path) => [path, numbered(paths, shownPath(path))]));
  const noteCount = paths.size;
  const pathIndex = (path: string): number => notePaths.get(path) ?? numbered(paths, shownPath(path));
  const spot = ({ note, place }: Location): PageLocation => ({
    path: numbered(paths, printable(note)),
    ...(place && { source: sourceOf(place) }),
  });
  const finding = (row: ReportedFinding): PageFinding => ({
    level: row.level,
    check: row.check,
    detail: printable(row.detail),
    help: numbered(helps, printable(row.help)),
    ...spot(row),
    ...(row.fix && { fix: pageFix(row.fix, row) }),
    ...(row.advisory && { advisory: true }),
    ...(row.related.length > 0 && {
      related: row.related.slice(0, MAX_RELATED).map((other) => ({ ...spot(other), label: printable(other.label) })),
    }),
    ...(row.related.length > MAX_RELATED && { more: row.related.length - MAX_RELATED }),
    ...(row.waived !== undefined &&
      (row.baselined ? { status: "baselined" } : { status: "waived", reason: printable(row.waived) })),
  });
  return {
    findings: [...result.rows.filter(isOpen), ...result.rows.filter((row) => !isOpen(row))].map(finding),
    edges: edges.map(({ from, to, kind, line }) => [pathIndex(from), pathIndex(to), kind, line]),
    paths: [...paths.keys()],
    notes: noteCount,
    helps: [...helps.keys()],
    summaries: Object.fromEntries(
      checksOf(result.verb).map(({ check }) => [check.id, check.summary.replaceAll("`", "")]),
    ),
  };
}
