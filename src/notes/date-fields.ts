import type { Day } from "../base/dates.ts";
import { type LooseDate, readDuration, readLooseDate } from "../base/loose-dates.ts";
import { Memo } from "../base/memo.ts";
import type { Span } from "../base/span.ts";
import { frontmatter } from "./frontmatter/fields.ts";
import type { YamlValue } from "./frontmatter/yaml-value.ts";
import { type Fact, memo, type SummaryField, summaryField } from "./note.ts";

/** What a field's date is the date of. An `event` may lie on any day. */
export type Meaning = "updated" | "created" | "checked" | "end" | "lifetime" | "event";

export interface DateField {
  readonly key: string;
  readonly meaning: Meaning;
  readonly text: string;
  readonly at: Span;
  readonly date: LooseDate | { readonly kind: "duration"; readonly days: number };
}

// Matched against a key in lower case, without separators.
const MEANINGS: readonly (readonly [RegExp, Meaning])[] = [
  [/^(?:(?:date|last)?(?:updated|modified)(?:at|on|date)?|lastupdate|lastmod|generatedat)$/, "updated"],
  [/^(?:(?:date)?created(?:at|on|date)?|creationdate|timestamp)$/, "created"],
  [/^(?:last(?:verified|reviewed|checked)|(?:verified|reviewed)(?:at|on))$/, "checked"],
  [/^(?:expires(?:at|on)?|expir(?:y|ation)(?:date)?|valid(?:until|through|to)|staleafter|reviewby)$/, "end"],
  [/^ttl(?:days)?$/, "lifetime"],
  [/^(?:date|due|duedate|deadline|published|validfrom)$/, "event"],
];

export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_ .]/g, "");
}

/** A field, or the fields within it where dates are known to nest. */
function leaves(key: string, value: YamlValue): (readonly [string, YamlValue])[] {
  if (key === "metadata" && value.kind === "map") return [...value.entries];
  if (key !== "generated" && key !== "verified") return [[key, value]];
  return (value.kind === "list" ? value.items : [value]).flatMap((item) => {
    const at = item.kind === "map" ? item.entries.get("at") : undefined;
    return at ? [[`${key}.at`, at] as const] : [];
  });
}

const meanings = new Memo<Meaning | undefined>();
const looseDates = new Memo<LooseDate>();

function meaningOf(key: string): Meaning | undefined {
  return meanings.get(key, () => MEANINGS.find(([pattern]) => pattern.test(plainKey(key)))?.[1]);
}

type Written = readonly [key: string, text: string, start: number, end: number];

export const writtenDates: SummaryField<Written[]> = summaryField(
  "dateFields",
  (note): Written[] => {
    const block = frontmatter(note);
    if (block.kind !== "read") return [];
    const found: Written[] = [];
    for (const [outer, whole] of block.entries) {
      for (const [key, value] of leaves(outer, whole)) {
        if (!meaningOf(key)) continue;
        const { start, end } = value.at;
        // Without quotes, YAML reads a wikilink as a list in a list.
        const linked = note.text.startsWith("[[", start) ? note.text.slice(start, end) : "";
        const text = (value.kind === "text" ? value.text : linked).trim().slice(0, 200);
        if (text !== "") found.push([key, text, start, end]);
      }
    }
    return found;
  },
  [],
);

export const dateFields: Fact<readonly DateField[]> = memo((note) =>
  writtenDates(note).map(([key, text, start, end]): DateField => {
    const meaning = meaningOf(key) as Meaning;
    const date = meaning === "lifetime" ? ({ kind: "open" } as const) : looseDates.get(text, readLooseDate);
    const mayLast = meaning === "lifetime" || (meaning === "end" && date.kind === "unreadable" && /\D/.test(text));
    const days = mayLast ? readDuration(text) : undefined;
    return { key, meaning, text, at: { start, end }, date: days === undefined ? date : { kind: "duration", days } };
  }),
);

/** When the note was last written: its latest update, or else its creation. */
export function lastWritten(fields: readonly DateField[]): { day: Day; at: Span } | undefined {
  for (const wanted of ["updated", "created", "date"]) {
    const given = fields.filter(({ meaning, key }) => meaning === wanted || key === wanted);
    if (given.length === 0) continue;
    const days = given.flatMap(({ date, at }) => ("last" in date ? [{ day: date.last, at }] : []));
    return days.sort((a, b) => b.day - a.day)[0];
  }
  return undefined;
}
