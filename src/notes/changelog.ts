import { byCodePoint, collapseSpace, foldCase } from "../base/compare.ts";
import { type Day, dayOf } from "../base/dates.ts";
import type { Span } from "../base/span.ts";
import { fieldKey } from "./field-line.ts";
import { listItems } from "./markdown/list-items.ts";
import { type Fact, memo } from "./note.ts";

export interface ChangelogEntry {
  readonly at: Span;
  readonly day: Day;
  readonly text: string;
}

/** The value that a changelog entry gives a field. */
export interface Assertion {
  readonly entry: Pick<ChangelogEntry, "at" | "day">;
  readonly key: string;
  /** A value may hold quotes, so where it ends is open. The likeliest reading is first. */
  readonly readings: readonly string[];
}

const WORD = /change[^a-z\d\n]{0,8}log/i;
const DATED = /^[*_]{0,2}(\d{4}-\d\d-\d\d)[*_]{0,2} ?[:：][*_]{0,2}/;

/** Where the word first stands, or -1. Most notes lack it, and so need no parse. */
export const firstMention: Fact<number> = memo(({ text }) => text.search(WORD));

export const changelog: Fact<readonly ChangelogEntry[]> = memo((note) => {
  if (firstMention(note) < 0) return [];
  return listItems(note).flatMap(({ at, text, inChangelog }) => {
    const dated = inChangelog ? DATED.exec(text) : null;
    const day = dated ? dayOf(dated[1] as string) : undefined;
    return dated && day !== undefined ? [{ at, day, text: text.slice(dated[0].length) }] : [];
  });
});

export const latestEntry: Fact<ChangelogEntry | undefined> = memo((note) =>
  changelog(note).reduce<ChangelogEntry | undefined>(
    (latest, entry) => (latest && latest.day >= entry.day ? latest : entry),
    undefined,
  ),
);

const QUOTE = `["“”„‘’]`;
const VERB = new RegExp(
  String.raw`(?:^| )\**(recorded|update|resolved)\** [*_\x60]{0,2}([\p{L}\p{M}\p{N} _-]{1,200}?)[*_\x60]{0,2} ?:[*_]{0,2} ?(?:(kept|merged) )?${QUOTE}`,
  "giu",
);
const ARROW = new RegExp(`${QUOTE} ?(?:->|→) ?${QUOTE}`);
const COMMA = new RegExp(`${QUOTE} ?, ?${QUOTE}`);
const CLOSING_QUOTE = /(?<! )["“”’](?![\p{L}\p{N}])/gu;
const MAX_READINGS = 8;

/** The text up to each quote that could close it. */
function quoted(rest: string): string[] {
  const readings: string[] = [];
  for (const { index } of rest.replace(/ (?=["”](?: \(|$))/g, "\t").matchAll(CLOSING_QUOTE)) {
    if (readings.push(rest.slice(0, index)) === MAX_READINGS) break;
  }
  return readings;
}

function assertedReadings(verb: string, how: string | undefined, rest: string): string[] {
  if ((verb === "resolved") !== (how !== undefined)) return [];
  if (verb === "update") {
    const arrow = ARROW.exec(rest);
    return arrow ? quoted(rest.slice(arrow.index + arrow[0].length)) : [];
  }
  if (how !== "merged") return quoted(rest);
  const values = (rest.split(/\(source:/i, 1)[0] as string).split(COMMA);
  return quoted(values.pop() as string).map((last) =>
    [...values, last].sort((a, b) => byCodePoint(foldCase(a), foldCase(b))).join(" | "),
  );
}

export const assertions: Fact<readonly Assertion[]> = memo((note) =>
  changelog(note).flatMap((entry) => {
    const text = collapseSpace(entry.text);
    return [...text.matchAll(VERB)].flatMap(({ 0: lead, 1: verb = "", 2: name = "", 3: how, index }, i, all) => {
      const readings = assertedReadings(
        verb.toLowerCase(),
        how?.toLowerCase(),
        text.slice(index + lead.length, all[i + 1]?.index),
      );
      return readings.length > 0 ? [{ entry: { at: entry.at, day: entry.day }, key: fieldKey(name), readings }] : [];
    });
  }),
);
