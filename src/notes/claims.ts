import { collapseSpace } from "../base/compare.ts";
import type { Span } from "../base/span.ts";
import { isDated, readFieldLine } from "./field-line.ts";
import { field } from "./frontmatter/fields.ts";
import { type Item, listItems } from "./markdown/list-items.ts";
import type { Note, SummaryField } from "./note.ts";
import { packedList } from "./packed.ts";

export interface Citation {
  readonly at: Span;
  readonly source: string;
}

export interface ClaimField {
  readonly name: string;
  /** Equal for two claims that speak of the same field. That of a nested field includes its parent item. */
  readonly key: string;
  readonly value: string;
  readonly valueAt: Span;
}

export interface Claim {
  readonly at: Span;
  /** What the claim says before its first citation. */
  readonly statement: string;
  readonly field: ClaimField | undefined;
  readonly citations: readonly Citation[];
}

const PATH_WITH_LONE_PARENTHESIS = /^\([^()]{1,300}(?<!\.md|\.markdown)[()][^()]{0,100}\.(?:md|markdown)\)(?!\))/i;
const CITATION_START = /\( ?source ?:/gi;

/** Where the citation in `text` closes. A file's name may hold parentheses of its own. */
function closingParenthesis(text: string): number {
  const path = PATH_WITH_LONE_PARENTHESIS.exec(text);
  if (path) return path[0].length - 1;
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/[()]/g)) {
    depth += mark === "(" ? 1 : -1;
    if (depth === 0) return index;
  }
  return text.lastIndexOf(")");
}

function citationsIn({ at, text, prose }: Item): Citation[] {
  const starts = [...prose.matchAll(CITATION_START)].map(({ index }) => index);
  return starts.flatMap((start, i) => {
    const length = closingParenthesis(prose.slice(start, starts[i + 1]));
    if (length < 0) return [];
    const lines = text.slice(text.indexOf(":", start) + 1, start + length).split("\n");
    const source = lines
      .map((line) => line.trim())
      .join(" ")
      .trim();
    return [{ at: { start: at.start + start, end: at.start + start + length + 1 }, source }];
  });
}

function claimOf(item: Item): Claim {
  const written = citationsIn(item);
  const statement = item.text.slice(0, (written[0]?.at.start ?? item.at.end) - item.at.start).trimEnd();
  const line = readFieldLine(statement);
  const { start } = item.at;
  return {
    at: item.at,
    statement: collapseSpace(statement),
    citations: written.filter(({ source }) => source !== ""),
    field: line && {
      name: line.name,
      key: item.parent ? `${item.parent.at.start}:${line.key}` : line.key,
      value: statement.slice(line.value.start, line.value.end),
      valueAt: { start: start + line.value.start, end: start + line.value.end },
    },
  };
}

function isUnderDatedItem({ parent }: Item): boolean {
  for (let above = parent; above; above = above.parent) if (isDated(above.text)) return true;
  return false;
}

function isDistilled(note: Note): boolean {
  return note.path.startsWith("distilled/") || field(note, "type")?.text.toLowerCase() === "distilled";
}

function findClaims(note: Note): Claim[] {
  if (!isDistilled(note)) return [];
  return listItems(note).flatMap((item) => {
    const claim = claimOf(item);
    const onlyIntroduces =
      item.hasSublist && claim.citations.length === 0 && /[:：](?:[*_`]{0,3}|<\/\w+>)$/.test(item.text);
    const isHistory = item.inChangelog && (!claim.field || isUnderDatedItem(item));
    return onlyIntroduces || isHistory ? [] : [claim];
  });
}

type Packed = readonly [
  start: number,
  end: number,
  statement: string,
  citations: readonly (readonly [start: number, end: number, source: string])[],
  field: readonly [name: string, key: string, value: string, start: number, end: number] | null,
];

/** The list items of a distilled note that state a fact, and so need a source. */
export const claims: SummaryField<readonly Claim[]> = packedList(
  "claims",
  findClaims,
  ({ at, statement, citations, field }): Packed => [
    at.start,
    at.end,
    statement,
    citations.map(({ at, source }) => [at.start, at.end, source]),
    field ? [field.name, field.key, field.value, field.valueAt.start, field.valueAt.end] : null,
  ],
  ([start, end, statement, citations, field]): Claim => ({
    at: { start, end },
    statement,
    citations: citations.map(([start, end, source]) => ({ at: { start, end }, source })),
    field: field
      ? { name: field[0], key: field[1], value: field[2], valueAt: { start: field[3], end: field[4] } }
      : undefined,
  }),
);

export function hasCitations(note: Note): boolean {
  return claims(note).some(({ citations }) => citations.length > 0);
}

export function hasFields(note: Note): boolean {
  return claims(note).some(({ field }) => field !== undefined);
}
