import { count } from "../../base/numbers.ts";
import type { Finding } from "../../checks/finding.ts";
import { byCause, type Cause, placeName } from "../../engine/causes.ts";

const MAX_SUGGESTIONS = 10;
const MAX_PLACES = 3;

/** What the edit would write in the marked text. One that moves lines is better told by the finding's help. */
function question({ fix, place, help }: Finding): string {
  const { line = 0, column = 0, excerpt } = place ?? {};
  const edit = fix?.edits.findLast(
    (one) => one.line === line && one.column >= column && one.column < column + (excerpt?.marked.length ?? 0),
  );
  return edit && edit.endLine === line ? `${excerpt?.marked}: did you mean ${edit.text.trimEnd()}?` : help;
}

function lineFor([first, ...others]: Cause<Finding>): string {
  const places = others.slice(0, MAX_PLACES).map(placeName);
  const more = others.length > MAX_PLACES ? ` and ${count(others.length - MAX_PLACES, "more place")}` : "";
  return `  ${placeName(first)}: ${question(first)}${others.length > 0 ? ` (also ${places.join(", ")}${more})` : ""}`;
}

/** One line for each cause that has a likely repair, but no proof of it. */
export function suggestionLines(findings: readonly Finding[]): string[] {
  const causes = byCause(findings);
  if (causes.length === 0) return [];
  const rest = causes.length - MAX_SUGGESTIONS;
  return [
    `${count(causes.length, "suggestion")} without proof, which --apply never writes:`,
    ...causes.slice(0, MAX_SUGGESTIONS).map(lineFor),
    ...(rest > 0 ? [`  … and ${count(rest, "more suggestion")}; \`rotbench audit --json\` has each`] : []),
  ];
}
