import { number } from "./numbers.ts";
import { asciiTable, nextLongRun } from "./scan.ts";
import { lineEnd } from "./span.ts";

/** docs/reference/limits.md gives the reason for each. */
export const LIMITS = {
  noteBytes: 8 * 1024 * 1024,
  attachmentBytes: 1024 * 1024,
  linkedFiles: 100_000,
  nesting: 256,
  marks: 1_000_000,
  codeTokens: 1_000_000,
  listItems: 100_000,
  emphasisMarksInBlock: 50_000,
  frontmatterCharacters: 128 * 1024,
  yamlNesting: 64,
  yamlAliasValues: 10_000,
  findings: 10_000,
  dataFileBytes: 128 * 1024 * 1024,
  plainParserSeconds: 2.5,
} as const;

export function pastLimit(limit: number, unit: string): string {
  return `the note is past the limit of ${number(limit)} ${unit}, and was not checked`;
}

/** Thrown when a limit shows only while a note is summarised. The note fails, and the run goes on. */
export class LimitError extends Error {}

// A line that is nested past the limit starts with at least this many marks and spaces, or a quarter as many tabs.
const LONG_PREFIX = LIMITS.nesting / 4;
const IN_PREFIX = asciiTable(/[-+*>\d.) \t]/);
const CONTAINER_MARK = /([ \t]*)(?:(>)|(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$))/y;
const RULE = /^[-*_ \t]*$/;

function hasLongPrefix(text: string): boolean {
  const nextRun = (from: number): number => nextLongRun(text, from, IN_PREFIX, LONG_PREFIX);
  for (let run = nextRun(0); run >= 0; run = nextRun(lineEnd(text, run)))
    if (run === 0 || text[run - 1] === "\n") return true;
  return false;
}

/** An upper estimate of how deep quotes and lists nest, made without the parser, which such input would hang. */
function nestsTooDeep(text: string): boolean {
  if (!hasLongPrefix(text)) return false;
  const openColumns: number[] = [];
  for (let start = 0; start < text.length; start = lineEnd(text, start) + 1) {
    const line = text.slice(start, lineEnd(text, start));
    if (RULE.test(line) && new Set(line.replace(/[ \t]/g, "")).size === 1) continue;
    let column = 0;
    CONTAINER_MARK.lastIndex = 0;
    for (let mark = CONTAINER_MARK.exec(line); mark; mark = CONTAINER_MARK.exec(line)) {
      column += mark[0].replaceAll("\t", "    ").length;
      while ((openColumns.at(-1) ?? -1) >= column) openColumns.pop();
      if (openColumns.push(column) > LIMITS.nesting) return true;
    }
  }
  return false;
}

function hasMoreThan(limit: number, pattern: RegExp, text: string): boolean {
  if (text.length <= limit) return false;
  let seen = 0;
  for (const _ of text.matchAll(pattern)) if (++seen > limit) return true;
  return false;
}

const MARK = /\n|[|>]|[*~`]+|\b_+|_\b|\][([]|[-+.)] (?=[-+*\d])/g;
const LIST_MARK = /(?:^|[ \t>])(?=[-+*\d])(?<=^[-+*>\d.) \t]{0,40})(?:[-+*]|\d{1,9}[.)])(?=[ \t])/gm;
const EMPHASIS_MARK = /\*+|~+|\b_+|_\b/g;
const BLOCK_BREAK = /\n(?=[ \t]{0,16}(?:\n|[-+*] |\|))/;

/** Says which limit on Markdown the text is past, if any. */
export function markdownLimit(text: string): string | undefined {
  if (nestsTooDeep(text)) return pastLimit(LIMITS.nesting, "levels of nesting");
  if (text.length <= LIMITS.emphasisMarksInBlock) return undefined;
  if (hasMoreThan(LIMITS.marks, MARK, text)) return pastLimit(LIMITS.marks, "lines and Markdown marks");
  if (hasMoreThan(LIMITS.listItems, LIST_MARK, text)) return pastLimit(LIMITS.listItems, "list items");
  const crowded = text
    .split(BLOCK_BREAK)
    .some((block) => hasMoreThan(LIMITS.emphasisMarksInBlock, EMPHASIS_MARK, block));
  return crowded ? pastLimit(LIMITS.emphasisMarksInBlock, "emphasis marks in one paragraph") : undefined;
}

export const PAST_LIMIT_HELP = "split or simplify the note, or leave it out";

/** What `read` finds in a note, or nothing if the note is past a limit. */
export function unlessPastLimit<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof LimitError) return [];
    throw error;
  }
}
