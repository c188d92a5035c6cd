import { deletion, editText, insertion, type TextEdit } from "../../../base/edits.ts";
import { type Span, spanOfMatch } from "../../../base/span.ts";
import { fencesAt } from "../../../notes/frontmatter/fences.ts";
import { frontmatter } from "../../../notes/frontmatter/fields.ts";
import { readYaml } from "../../../notes/frontmatter/yaml.ts";
import { flatText, type YamlValue } from "../../../notes/frontmatter/yaml-value.ts";
import { Note } from "../../../notes/note.ts";
import { inPlace, type Repairer } from "../../support/repair.ts";
import { frontmatterShape } from "./faults.ts";

/** A top-level key's line, with the indented lines and list items below it. */
const ENTRY = /^[^\s#-].*\n(?:\n*[ \t-].*\n)*/gm;

type Fields = ReadonlyMap<string, string>;

/** The same for two values only if they are equal. Flat text is not: it reads `["a, b"]` as `[a, b]`. */
function shapeOf(value: YamlValue): unknown {
  if (value.kind === "text") return value.text;
  if (value.kind === "list") return value.items.map(shapeOf);
  return { entries: [...value.entries].map(([key, entry]) => JSON.stringify([key, shapeOf(entry)])).sort() };
}

/** Undefined unless the source is a mapping that gives each key once, or is empty. */
function fieldsIn(source: string): Fields | undefined {
  const reading = readYaml(source, 0);
  if (reading.kind !== "read" || reading.repeats.length > 0) return undefined;
  const { value } = reading;
  if (value.kind !== "map") return flatText(value) === "" ? new Map() : undefined;
  return new Map([...value.entries].map(([key, entry]) => [key, JSON.stringify(shapeOf(entry))]));
}

function within(whole: Fields, part: Fields): boolean {
  return [...part].every(([key, value]) => whole.get(key) === value);
}

function merging(text: string, first: Span, second: Span): TextEdit[] {
  const [upper, lower] = [text.slice(first.start, first.end), text.slice(second.start, second.end)];
  const [above, below] = [fieldsIn(upper), fieldsIn(lower)];
  if (!above || !below) return [];
  const isCopy = (entry: string): boolean => {
    const fields = fieldsIn(entry);
    // A comment would go with it.
    return !!fields && within(above, fields) && (!/\s#/.test(entry) || upper.includes(entry));
  };
  const copies = [...lower.matchAll(ENTRY)].filter(([entry]) => isCopy(entry));
  const edits = [{ start: first.end, end: second.start }, ...copies.map((copy) => spanOfMatch(copy, second.start))].map(
    deletion,
  );
  const merged = fieldsIn(editText(text.slice(0, second.end), edits).slice(first.start));
  return merged && within(merged, above) && within(merged, below) ? edits : [];
}

/** Joins two blocks of frontmatter that disagree on nothing, or drops a doubled opening line. */
export const mergeFrontmatter: Repairer = inPlace(["frontmatter"], (note, offset) => {
  const { text } = note;
  const [fault] = frontmatterShape(note).faults;
  const first = fencesAt(text, 0);
  if (fault?.kind !== "doubled" || fault.at.start !== offset || first.kind !== "closed") return undefined;
  const second = fencesAt(text, first.bodyStart);
  if (second.kind === "closed") return { edits: merging(text, first.yaml, second.yaml) };
  const edits = [deletion({ start: first.yaml.end, end: first.bodyStart })];
  const edited = editText(text, edits);
  const block = fencesAt(edited, 0);
  return block.kind === "closed" && fieldsIn(edited.slice(block.yaml.start, block.yaml.end)) ? { edits } : undefined;
});

/** In brackets, a list or a mapping may have been meant. */
const BRACKETED = /^\[.*\]$|^\{.*\}$/;
/** In `"a" and "b"`, the first quote closes early, so the outer two may not be a pair. */
const CLOSES_EARLY = /^(["'])(?:(?!\1).)*(?<![\s([])\1(?!\p{L})./u;

function quoting({ text }: Note, { start, end }: Span): TextEdit[] {
  const value = text.slice(start, end);
  const mark = /^(["']).*\1$/.test(value) ? 1 : 0;
  if (BRACKETED.test(value) || (mark === 1 && CLOSES_EARLY.test(value))) return [];
  const special = [...text.slice(start + mark, end - mark).matchAll(/["\\]/g)];
  return [
    { start, end: start + mark, text: '"' },
    ...special.map(({ index }) => insertion(start + mark + index, "\\")),
    { start: end - mark, end, text: '"' },
  ];
}

function fieldsOf(note: Note): string | undefined {
  const block = frontmatter(note);
  return block.kind === "read" ? flatText({ kind: "map", entries: block.entries, at: block.at }) : undefined;
}

/** Puts in quotes each value that only a lenient reader takes, so that a strict one reads the same. */
export const quoteValues: Repairer = inPlace(["frontmatter"], (note, offset, { vault }) => {
  const { looseKeys = [] } = vault.layout(note);
  const faults = frontmatterShape(note).faults.filter(
    ({ kind, key }) => kind === "repaired" && !looseKeys.includes(key),
  );
  if (faults[0]?.at.start !== offset) return undefined;
  const edits = faults.flatMap(({ at }) => quoting(note, at));
  return fieldsOf(Note.ofText(note.path, editText(note.text, edits))) === fieldsOf(note) ? { edits } : undefined;
});
