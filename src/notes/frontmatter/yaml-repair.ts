import type { Span } from "../../base/span.ts";

// The lead is the indent, any list dashes and any key. What follows is the value.
const LEAD = /^( *(?:- +)*)((?:"[^"]*"|'[^']*'|[^\s"'[{#*&!|>%@`](?:[^:]|:(?![ \t]))*):[ \t]+)?/;
const BLOCK_SCALAR = /^(?:[&!]\S* +){0,2}[|>][-+\d]{0,2}(?:[ \t]+#.*)?$/;
const LABELLED_TEXT = /^\[[^[\]"]*\] [^[]*$/;
const COULD_BE_REJECTED = /^[-?:,[\]{}&*!|>'"%@`]|:(?:\s|$)/;

const FLOW_TOKEN = /(?<=^|[[{,:] ?)(?:"(?:[^"\\]|\\.)*"?|'(?:[^']|'')*'?)| #.*|[[\]{}]/g;

/** Follows the brackets of a line, outside quotes and comments. `open` holds those still to be closed. */
function followBrackets(line: string, open: string[]): string[] {
  for (const [token] of line.matchAll(FLOW_TOKEN)) {
    if (token === "[" || token === "{") open.push(token === "[" ? "]" : "}");
    else if (token === open.at(-1)) open.pop();
  }
  return open;
}

function leavesQuoteOpen(value: string): boolean {
  if (value.startsWith('"')) return !value.slice(1).replace(/\\./g, "").includes('"') && !/^".+"$/.test(value);
  return value.startsWith("'") && !value.slice(1).replaceAll("''", "").includes("'");
}

/** The one-line values that `accepts` turns down, and that leave no quote or bracket open. */
export function rejectedValues(source: string, accepts: (value: string) => boolean): Span[] {
  const rejected: Span[] = [];
  let next = 0;
  let blockIndent = Number.POSITIVE_INFINITY;
  let open: string[] = [];
  for (const line of source.split("\n")) {
    const lineStart = next;
    next += line.length + 1;
    const indent = line.search(/\S/);
    if (indent < 0 || indent > blockIndent) continue;
    if (open.length > 0) {
      followBrackets(line.trim(), open);
      continue;
    }
    const [lead = "", dashes = "", key] = LEAD.exec(line) ?? [];
    const value = line.slice(lead.length).trimEnd();
    blockIndent = BLOCK_SCALAR.test(value) ? (key ? dashes.length : indent) : Number.POSITIVE_INFINITY;
    if (BLOCK_SCALAR.test(value) || (key === undefined && (!dashes.includes("-") || value.endsWith(":")))) continue;
    open = /^[[{]/.test(value) && !LABELLED_TEXT.test(value) ? followBrackets(value, []) : [];
    if (open.length > 0 || !COULD_BE_REJECTED.test(value) || leavesQuoteOpen(value) || accepts(value)) continue;
    rejected.push({ start: lineStart + lead.length, end: lineStart + lead.length + value.length });
  }
  return rejected;
}
