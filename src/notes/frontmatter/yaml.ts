import type { Document, ParsedNode } from "yaml";
import { load, once } from "../../base/lazy.ts";
import { LIMITS, LimitError, pastLimit } from "../../base/limits.ts";
import { blankOut, lineEnd, type Span, spanAt } from "../../base/span.ts";
import { readFlatYaml } from "./flat-yaml.ts";
import type { RepeatedKey, YamlReading, YamlValue } from "./yaml-value.ts";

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
function rejectedValues(source: string, accepts: (value: string) => boolean): Span[] {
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

const yaml = once(() => load<typeof import("yaml")>("yaml"));

class InvalidYaml extends Error {
  readonly offset: number;

  constructor(why: string, offset: number) {
    super(why);
    this.offset = offset;
  }
}

function tooDeep(): LimitError {
  return new LimitError(pastLimit(LIMITS.yamlNesting, "levels of YAML nesting"));
}

/** yaml builds its nodes by recursion, and V8 aborts if it has to compile a pattern at the very end of the stack. */
function refuseDeepNesting(source: string): void {
  const most = 3 * LIMITS.yamlNesting;
  if ((source.match(/[[{:?-]/g)?.length ?? 0) < most) return;
  const { Lexer, Parser } = yaml();
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > most) throw tooDeep();
  }
}

function parse(source: string): Document.Parsed {
  refuseDeepNesting(source);
  // The parser makes an Error for each bad token, and their stack traces would take most of the time.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  let document: Document.Parsed;
  try {
    document = yaml().parseDocument(source, {
      uniqueKeys: false,
      resolveKnownTags: false,
      prettyErrors: false,
      logLevel: "silent",
    });
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
  const error =
    document.errors[0] ??
    document.warnings.find(({ code, pos }) => code === "TAG_RESOLVE_FAILED" && !source.startsWith("!!", pos[0]));
  if (error) throw new InvalidYaml(error.message, error.pos[0]);
  return document;
}

/** Turns a document into values. An alias shares its anchor's value, and is only counted, never expanded. */
function convert(document: Document.Parsed, source: string, base: number, repaired: readonly Span[]): YamlReading {
  const { isAlias, isMap, isScalar } = yaml();
  const anchors = new Map<string, { value: YamlValue; size: number }>();
  const repeats: RepeatedKey[] = [];
  let values = 0;
  let aliasValues = 0;

  function toValue(node: ParsedNode | null, depth: number, fallback: Span): YamlValue {
    if (depth > LIMITS.yamlNesting) throw tooDeep();
    if (node === null) return { kind: "text", text: "", at: fallback };
    const at = { start: base + node.range[0], end: base + node.range[1] };
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) throw new InvalidYaml(`The alias *${node.source} has no anchor before it`, node.range[0]);
      values += anchor.size;
      aliasValues += anchor.size;
      if (aliasValues <= LIMITS.yamlAliasValues) return { ...anchor.value, at };
      throw new LimitError(pastLimit(LIMITS.yamlAliasValues, "values reached through YAML aliases"));
    }
    const before = values++;
    let value: YamlValue;
    if (isScalar(node)) {
      const written = spanAt(repaired, node.range[0]) ? source.slice(node.range[0], node.range[1]) : undefined;
      const text = written?.replace(/^(["'])(.*)\1$/, "$2") ?? (node.value === null ? "" : node.source);
      values += text.length >> 10;
      value = { kind: "text", text, at };
    } else if (isMap(node)) {
      const entries = new Map<string, YamlValue>();
      const merged: YamlValue[] = [];
      for (const pair of node.items) {
        const name = toValue(pair.key, depth + 1, at);
        const entry = toValue(pair.value, depth + 1, name.at);
        const key = name.kind === "text" ? name.text : source.slice(name.at.start - base, name.at.end - base);
        const later = entry.at.start === entry.at.end ? { ...entry, at: name.at } : entry;
        const earlier = entries.get(key);
        if (earlier) repeats.push({ key, earlier, later });
        if (key === "<<") merged.push(...(later.kind === "list" ? later.items : [later]));
        else entries.set(key, later);
      }
      for (const other of merged) {
        for (const [key, entry] of other.kind === "map" ? other.entries : [])
          if (!entries.has(key)) entries.set(key, entry);
      }
      value = { kind: "map", entries, at };
    } else {
      value = { kind: "list", items: node.items.map((item) => toValue(item, depth + 1, at)), at };
    }
    if (node.anchor) anchors.set(node.anchor, { value, size: values - before });
    return value;
  }

  const value = toValue(document.contents, 0, { start: base, end: base });
  const moved = repaired.map(({ start, end }) => ({ start: base + start, end: base + end }));
  return { kind: "read", value, repeats, repaired: moved };
}

function readStrictly(source: string, base: number, repaired: readonly Span[]): YamlReading {
  try {
    return convert(parse(blankOut(source, { start: 0, end: source.length }, repaired, "x")), source, base, repaired);
  } catch (error) {
    if (error instanceof LimitError) return { kind: "past-limit", why: error.message };
    if (!(error instanceof InvalidYaml)) throw error;
    // An error at the very end belongs to the last line that has text.
    const start = Math.max(0, Math.min(error.offset, source.trimEnd().length - 1));
    const why = error.message.charAt(0).toLowerCase() + error.message.slice(1);
    return { kind: "invalid", why, at: { start: base + start, end: base + lineEnd(source, start) } };
  }
}

/** Reads `source`, which starts at offset `base` of its note. A one-line value that YAML rejects is plain text. */
export function readYaml(source: string, base: number): YamlReading {
  if (source.length > LIMITS.frontmatterCharacters) {
    return { kind: "past-limit", why: pastLimit(LIMITS.frontmatterCharacters, "characters of frontmatter") };
  }
  const flat = readFlatYaml(source, base);
  return flat ? { kind: "read", value: flat, repeats: [], repaired: [] } : readWithParser(source, base);
}

export function readWithParser(source: string, base: number): YamlReading {
  const strict = readStrictly(source, base, []);
  // Many values that each hold a colon look like deep nesting, so a repair may also bring the block within the limits.
  if (strict.kind === "read") return strict;
  const anchors = new Set(source.match(/(?<=&)[^\s,[\]{}]+/g));
  const accepts = (value: string): boolean => {
    const withoutAliases = value.replace(/\*([^\s,[\]{}]+)/g, (alias, name) => (anchors.has(name) ? "[]" : alias));
    return readStrictly(`key: ${withoutAliases}`, 0, []).kind !== "invalid";
  };
  const rejected = rejectedValues(source, accepts);
  return rejected.length > 0 ? readStrictly(source, base, rejected) : strict;
}
