import { field } from "./frontmatter/fields.ts";
import { flatText } from "./frontmatter/yaml-value.ts";
import { type SummaryField, summaryField } from "./note.ts";

const KEYS = ["name", "title", "id", "permalink", "aliases", "alias"];

/** What a note calls itself in its frontmatter, as pairs of key and name. */
export const noteNames: SummaryField<readonly (readonly [key: string, name: string])[]> = summaryField(
  "names",
  (note) =>
    KEYS.flatMap((key) => {
      const value = field(note, key)?.value;
      return value ? (value.kind === "list" ? value.items : [value]).map((item) => [key, flatText(item)] as const) : [];
    }),
  [],
);
