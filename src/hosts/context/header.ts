// Frontmatter as hosts see it. They differ in which faults they forgive, so each fault is told apart.
import type { Span } from "../../base/span.ts";
import { fencesAt } from "../../notes/frontmatter/fences.ts";
import { readYaml } from "../../notes/frontmatter/yaml.ts";
import type { YamlValue } from "../../notes/frontmatter/yaml-value.ts";
import { plainOf } from "./text.ts";

export interface Header {
  /** `late` has a blank line before it. `colon` is valid but for an unquoted ": " in a value. */
  readonly state: "none" | "late" | "unclosed" | "broken" | "colon" | "valid";
  readonly hasMark: boolean;
  /** 0 unless the frontmatter is at the top and is closed. */
  readonly bodyStart: number;
  /** Where the fault lies, or else the first line. */
  readonly at: Span;
  /** A one-line value that YAML rejects is read as text. Any other error leaves no values. */
  value(key: string): YamlValue | undefined;
  /** The value if it is text, trimmed; else "". In broken YAML it is the rest of the key's line. */
  text(key: string): string;
  spanOf(key: string): Span | undefined;
  readonly keys: readonly string[];
  /** Whether the key has no value at all, as against "". */
  isNull(key: string): boolean;
  /** The first value whose key was given before. */
  readonly repeated?: Span | undefined;
}

const FIELD_LINE = /^([\w-]+):[ \t]*(.*)$/gm;

export function headerOf(written: string): Header {
  const { text, original } = plainOf(written);
  const block = fencesAt(text, 0);
  const firstLine = { start: 0, end: text.search(/\n|$/) };
  const bare: Header = {
    state: "none",
    hasMark: written.startsWith("\ufeff"),
    bodyStart: 0,
    at: original(block.kind === "none" ? firstLine : block.opening),
    value: () => undefined,
    text: () => "",
    spanOf: () => undefined,
    keys: [],
    isNull: () => false,
  };
  if (block.kind === "none") return bare;
  if (block.kind === "unclosed") return { ...bare, state: "unclosed" };
  if (block.opening.start > 0) return { ...bare, state: "late" };

  const source = text.slice(block.yaml.start, block.yaml.end);
  const yaml = readYaml(source, block.yaml.start);
  const closed = { ...bare, bodyStart: original({ start: 0, end: block.bodyStart }).end };
  if (yaml.kind !== "read") {
    const lines = new Map([...source.matchAll(FIELD_LINE)].map(([, key, rest = ""]) => [key, rest.trim()]));
    const at = yaml.kind === "invalid" ? original(yaml.at) : bare.at;
    return { ...closed, state: "broken", at, keys: [...lines.keys()].map(String), text: (key) => lines.get(key) ?? "" };
  }
  const value = (key: string) => (yaml.value.kind === "map" ? yaml.value.entries.get(key) : undefined);
  const other = yaml.repaired.find(({ start, end }) => !/^[^"'].*:(?:\s|$)/.test(text.slice(start, end)));
  const fault = other ?? yaml.repaired[0];
  return {
    ...closed,
    state: other ? "broken" : fault ? "colon" : "valid",
    at: fault ? original(fault) : bare.at,
    value,
    keys: yaml.value.kind === "map" ? [...yaml.value.entries.keys()] : [],
    isNull(key) {
      const found = value(key);
      return found?.kind === "text" && found.text === "" && !/^["'|>]/.test(text.slice(found.at.start, found.at.end));
    },
    repeated: yaml.repeats[0] && original(yaml.repeats[0].later.at),
    text(key) {
      const found = value(key);
      return found?.kind === "text" ? found.text.trim() : "";
    },
    spanOf(key) {
      const found = value(key);
      return found && original(found.at);
    },
  };
}

/** Quoting the mark that opens a block of text strands the block's lines, so its stand-in is an error too. */
const standInFor = (character: string): string => ("|>".includes(character) ? "]" : "x");

/** For a host that, when YAML fails, quotes the one-line values that `quotes` picks and tries again. */
export function headerWithRetry(written: string, quotes: (value: string, indent: string) => boolean): Header {
  const first = headerOf(written);
  if (first.state !== "broken" && first.state !== "colon") return first;
  const quoted = new Map<string, string>();
  // A stand-in of the same length keeps the offsets.
  const source = written
    .slice(0, first.bodyStart)
    .replace(/^([ \t]*)([\w-]+)(:[ \t]+)(\S.*)/gm, (line, indent: string, key: string, gap: string, value: string) => {
      if (!quotes(value.trimEnd(), indent)) return line;
      if (indent === "") quoted.set(key, value.trimEnd());
      return indent + key + gap + (value.length > 1 ? `"${"x".repeat(value.length - 2)}"` : standInFor(value));
    });
  const second = headerOf(source);
  if (second.state !== "valid") return { ...first, state: "broken" };
  return {
    ...second,
    text: (key) => quoted.get(key) ?? second.text(key),
    value(key) {
      const [found, text] = [second.value(key), quoted.get(key)];
      return found && text !== undefined ? { kind: "text", text, at: found.at } : found;
    },
  };
}
