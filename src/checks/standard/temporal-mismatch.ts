import { comparable } from "../../base/compare.ts";
import { isoDate } from "../../base/dates.ts";
import { type Assertion, assertions } from "../../notes/changelog.ts";
import { claims, hasFields } from "../../notes/claims.ts";
import { quote, shorten } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import { sample, standardCheck } from "../define.ts";

/** For each field, what the changelog asserts on the latest day that mentions it. */
function latestAssertions(note: Note): Map<string, Assertion[]> {
  const latest = new Map<string, Assertion[]>();
  for (const assertion of assertions(note)) {
    const held = latest.get(assertion.key) ?? [];
    const day = held[0]?.entry.day ?? Number.NEGATIVE_INFINITY;
    if (assertion.entry.day > day) latest.set(assertion.key, [assertion]);
    else if (assertion.entry.day === day) held.push(assertion);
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
  appliesTo: (note) => hasFields(note) && assertions(note).length > 0,
  *checkText(note) {
    const lastValues = new Map(claims(note).map(({ field }) => [field?.key, field]));
    for (const [key, asserted] of latestAssertions(note)) {
      const field = lastValues.get(key);
      const held = plain(field?.value ?? "");
      if (!field || asserted.some(({ readings }) => readings.some((value) => plain(value) === held))) continue;
      const { entry, readings } = asserted.at(-1) as Assertion;
      yield {
        detail: `${shorten(field.name)} is ${quote(field.value)}, but on ${isoDate(entry.day)} the changelog made it ${quote(readings[0] ?? "")}`,
        at: field.valueAt,
        related: [{ note, at: entry.at, label: "the latest entry" }],
      };
    }
  },
});
