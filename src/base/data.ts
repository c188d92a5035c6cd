// Settings files and manifests. Each parser is loaded only when a file of its format is read.
import { load } from "./lazy.ts";

export type DataFormat = "json" | "json5" | "toml" | "yaml";
export type Table = Readonly<Record<string, unknown>>;

const MAX_DEPTH = 16;

const PARSERS: Readonly<Record<DataFormat, (text: string) => unknown>> = {
  json: (text) => JSON.parse(text),
  // json5 prints a warning where a string holds one of these separators.
  json5: (text) => load<typeof import("json5")>("json5").parse(text.replace(/[\u2028\u2029]/g, " ")),
  toml: (text) => load<typeof import("smol-toml")>("smol-toml").parse(text),
  yaml: (text) => load<typeof import("yaml")>("yaml").parse(text, { logLevel: "error", uniqueKeys: false }),
};

/** Undefined if the text is not valid. The parser's message is dropped, since it quotes a file that may hold a token. */
export function parseData(text: string, format: DataFormat): unknown {
  try {
    return PARSERS[format](text);
  } catch {
    return undefined;
  }
}

/** The value at a path of keys, if it is a table; else an empty one. */
export function tableAt(data: unknown, ...keys: string[]): Table {
  const table = typeof data === "object" && data !== null ? (data as Table) : {};
  const [key, ...rest] = keys;
  return key === undefined ? table : tableAt(table[key], ...rest);
}

/** Every value of this key, at any depth, in the order of the file. */
export function valuesOfKey(data: unknown, key: string): unknown[] {
  // A YAML alias can make a table hold itself.
  const seen = new Set<unknown>();
  function search(value: unknown, depth: number): unknown[] {
    if (depth > MAX_DEPTH || seen.has(value)) return [];
    seen.add(value);
    return Object.entries(tableAt(value)).flatMap(([name, inner]) =>
      name === key ? [inner] : search(inner, depth + 1),
    );
  }
  return search(data, 0);
}
