import { type DateReading, type Day, readDate } from "../../base/dates.ts";
import type { Span } from "../../base/span.ts";
import { type Fact, memo, type Note, type SummaryField, summaryField } from "../note.ts";
import { fences } from "./fences.ts";
import { readYaml } from "./yaml.ts";
import { flatText, type RepeatedKey, type YamlValue } from "./yaml-value.ts";

export type Frontmatter =
  | { readonly kind: "none" }
  | { readonly kind: "unclosed" | "empty" | "not-a-mapping" | "invalid"; readonly why: string; readonly at: Span }
  | { readonly kind: "past-limit"; readonly why: string }
  | {
      readonly kind: "read";
      readonly at: Span;
      readonly entries: ReadonlyMap<string, YamlValue>;
      readonly repeats: readonly RepeatedKey[];
      readonly repaired: readonly Span[];
    };

export const frontmatter: Fact<Frontmatter> = memo((note) => {
  if (note.content.kind === "past-limit") return note.content;
  const block = fences(note);
  if (block.kind === "none") return { kind: "none" };
  const at = block.opening;
  if (block.kind === "unclosed") return { kind: "unclosed", why: "the frontmatter is never closed", at };
  const reading = readYaml(note.text.slice(block.yaml.start, block.yaml.end), block.yaml.start);
  if (reading.kind === "past-limit") return reading;
  if (reading.kind === "invalid") return { ...reading, why: `the frontmatter is not valid YAML: ${reading.why}` };
  const { value, repeats, repaired } = reading;
  if (value.kind === "map") return { kind: "read", at, entries: value.entries, repeats, repaired };
  if (value.kind === "text" && value.text === "") return { kind: "empty", why: "the frontmatter is empty", at };
  return { kind: "not-a-mapping", why: "the frontmatter is not a set of `key: value` fields", at: value.at };
});

/** Why a note cannot be checked, if it is past a limit on its size, its Markdown or its frontmatter. */
export function pastLimitReason(note: Note): string | undefined {
  const block = frontmatter(note);
  return block.kind === "past-limit" ? block.why : undefined;
}

export const STANDARD_STATUSES: readonly string[] = [
  "hot",
  "active",
  "paused",
  "structural",
  "review",
  "done",
  "reference",
];

/** A frontmatter value that is not empty. */
export interface Field {
  readonly text: string;
  readonly at: Span;
  readonly value: YamlValue;
}

function fieldOf(value: YamlValue | undefined): Field | undefined {
  const text = value && flatText(value);
  return value && text ? { text, at: value.at, value } : undefined;
}

function entry(note: Note, key: string): YamlValue | undefined {
  const block = frontmatter(note);
  return block.kind === "read" ? block.entries.get(key) : undefined;
}

export function topField(note: Note, key: string): Field | undefined {
  return fieldOf(entry(note, key));
}

export function metadataField(note: Note, key: string): Field | undefined {
  const metadata = entry(note, "metadata");
  return metadata?.kind === "map" ? fieldOf(metadata.entries.get(key)) : undefined;
}

/** The top-level key, or else the same key under `metadata:`. */
export function field(note: Note, key: string): Field | undefined {
  return topField(note, key) ?? metadataField(note, key);
}

export const statusField: SummaryField<Omit<Field, "value"> | undefined> = summaryField(
  "status",
  (note) => {
    const status = field(note, "status");
    return status && { text: status.text, at: status.at };
  },
  undefined,
);

export const updatedField: Fact<(Field & { readonly date: DateReading }) | undefined> = memo((note) => {
  const written = field(note, "updated");
  // A spread would be slower, and `verify` runs this on every note.
  return written && { text: written.text, at: written.at, value: written.value, date: readDate(written.text) };
});

export const updatedDay: SummaryField<Day | undefined> = summaryField(
  "updated",
  (note) => {
    const date = updatedField(note)?.date;
    return date?.kind === "date" ? date.day : undefined;
  },
  undefined,
);
