import { byCodePoint, collapseSpace, comparable, foldCase } from "../../base/compare.ts";
import { isoDate } from "../../base/dates.ts";
import { type ChangelogEntry, changelog } from "../../notes/changelog.ts";
import { claims, hasFields } from "../../notes/claims.ts";
import { fieldKey } from "../../notes/field-line.ts";
import { quote, shorten } from "../../notes/masking/quote.ts";
import { memo, type Note } from "../../notes/note.ts";
import { sample, standardCheck } from "../define.ts";

/** The value that a changelog entry gives a field. */
interface LoggedValue {
  readonly entry: Pick<ChangelogEntry, "at" | "day">;
  readonly key: string;
  /** A value may hold quotes, so where it ends is open. The likeliest reading is first. */
  readonly readings: readonly string[];
}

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

const loggedValues = memo((note) =>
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

/** For each field, what the changelog asserts on the latest day that mentions it. */
function latestValues(note: Note): Map<string, LoggedValue[]> {
  const latest = new Map<string, LoggedValue[]>();
  for (const logged of loggedValues(note)) {
    const held = latest.get(logged.key) ?? [];
    const day = held[0]?.entry.day ?? Number.NEGATIVE_INFINITY;
    if (logged.entry.day > day) latest.set(logged.key, [logged]);
    else if (logged.entry.day === day) held.push(logged);
  }
  return latest;
}

/** An editor that curls the quotes round a value curls those within it too. */
function plain(value: string): string {
  return comparable(value).replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

const rota = (owner: string): string =>
  sample(
    "name: rota",
    `- owner: ${owner} (source: ops.md)`,
    "",
    "## Changelog",
    '- 2026-05-20: update owner: "platform" -> "payments"',
  );

export default standardCheck({
  id: "temporal_mismatch",
  summary: "A claim disagrees with the note's own changelog.",
  why: "The changelog says that the fact changed, but the body, which is what the agent recalls, has another value.",
  help: "correct the claim, or record the change in the changelog",
  example: {
    rotten: {
      "distilled/rota.md": rota("platform"),
      "ops.md": sample("name: ops", "The payments team took over from platform."),
    },
    mended: { "distilled/rota.md": rota("payments") },
  },
  notApplicable: "no changelog that records a field's value",
  appliesTo: (note) => hasFields(note) && loggedValues(note).length > 0,
  *checkText(note) {
    const lastValues = new Map(claims(note).map(({ field }) => [field?.key, field]));
    for (const [key, asserted] of latestValues(note)) {
      const field = lastValues.get(key);
      const held = plain(field?.value ?? "");
      if (!field || asserted.some(({ readings }) => readings.some((value) => plain(value) === held))) continue;
      const { entry, readings } = asserted.at(-1) as LoggedValue;
      yield {
        detail: `${shorten(field.name)} is ${quote(field.value)}, but on ${isoDate(entry.day)} the changelog made it ${quote(readings[0] ?? "")}`,
        at: field.valueAt,
        related: [{ at: entry.at, label: "the latest entry" }],
      };
    }
  },
});
