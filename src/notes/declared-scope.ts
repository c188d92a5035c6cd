import type { Span } from "../base/span.ts";
import { frontmatter } from "./frontmatter/fields.ts";
import type { YamlValue } from "./frontmatter/yaml-value.ts";
import { type SummaryField, summaryField } from "./note.ts";

/** A field that says whose a note is. */
export interface Declaration {
  readonly owner: "user" | "tenant" | "project";
  /** An id and a name may differ, and still mean the same owner. */
  readonly isId: boolean;
  readonly names: readonly string[];
  readonly at: Span;
}

const KEY = /^(?:(user|tenant|project)(?:s|id|name|slug)?|org(?:ani[sz]ation)?id)$/;
const PAIR = /\b(user|tenant|project)s?(?:[_-]?id)?(?: ?[:=] ?|\/)([^\s,;/:]+)/gi;
const NOBODY = /^(?:all|any|global|shared|none|null|n\/a|true|false|unknown|tbd|[*~-]|)$|\{\{|\$\{|^<.*>$/i;

function textsOf(value: YamlValue): string[] {
  if (value.kind === "text") return [value.text.trim()];
  if (value.kind === "list") return value.items.flatMap(textsOf);
  return ["id", "name", "slug"].flatMap((key) => {
    const entry = value.entries.get(key);
    return entry ? textsOf(entry) : [];
  });
}

function* declarations(entries: ReadonlyMap<string, YamlValue>): Generator<Declaration> {
  for (const [written, value] of entries) {
    const key = written.toLowerCase().replace(/[ _-]/g, "");
    const { at } = value;
    const match = KEY.exec(key);
    if (match) {
      yield {
        owner: (match[1] ?? "tenant") as Declaration["owner"],
        isId: key.endsWith("id"),
        names: textsOf(value),
        at,
      };
    } else if (value.kind === "map") {
      if (key === "metadata" || key === "scope") yield* declarations(value.entries);
    } else if (key === "scope") {
      const pairs = [...textsOf(value).join(" ").matchAll(PAIR)];
      for (const owner of ["user", "tenant", "project"] as const) {
        const names = pairs.filter((pair) => pair[1]?.toLowerCase() === owner).map((pair) => pair[2] as string);
        yield { owner, isId: false, names, at };
      }
    }
  }
}

export const declaredScope: SummaryField<readonly Declaration[]> = summaryField(
  "declaredScope",
  (note) => {
    const block = frontmatter(note);
    if (block.kind !== "read") return [];
    return [...declarations(block.entries)].filter(
      ({ names }) => names.length > 0 && !names.some((name) => NOBODY.test(name)),
    );
  },
  [],
);
