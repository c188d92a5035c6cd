import type { Span } from "../../base/span.ts";

/** A YAML value with its place in the note. Scalars stay as written, so `1.10` is not `1.1`. A null is "". */
export type YamlValue =
  | { readonly kind: "text"; readonly text: string; readonly at: Span }
  | { readonly kind: "list"; readonly items: readonly YamlValue[]; readonly at: Span }
  | YamlMap;

export interface YamlMap {
  readonly kind: "map";
  readonly entries: ReadonlyMap<string, YamlValue>;
  readonly at: Span;
}

/** A key given twice in one mapping. The later value is the one that counts. */
export interface RepeatedKey {
  readonly key: string;
  readonly earlier: YamlValue;
  readonly later: YamlValue;
}

export type YamlReading =
  | {
      readonly kind: "read";
      readonly value: YamlValue;
      readonly repeats: readonly RepeatedKey[];
      /** One-line values that YAML rejects, and that were read as plain text. */
      readonly repaired: readonly Span[];
    }
  | { readonly kind: "invalid"; readonly why: string; readonly at: Span }
  | { readonly kind: "past-limit"; readonly why: string };

/** A value on one line, the same however it was laid out. An empty list or mapping is "". */
export function flatText(value: YamlValue): string {
  if (value.kind === "text") return value.text.trim();
  if (value.kind === "list") return value.items.length > 0 ? `[${value.items.map(flatText).join(", ")}]` : "";
  const entries = [...value.entries].map(([key, entry]) => `${key}: ${flatText(entry)}`);
  return entries.length > 0 ? `{${entries.sort().join(", ")}}` : "";
}
