// The one rule for what is saved: no random token, email address or phone number, whatever field carries it.

import type { JsonCache } from "../base/cached.ts";
import { once } from "../base/lazy.ts";
import { blankOut, mergeSpans, type Span, spanOfMatch } from "../base/span.ts";
import { holdsTrace, tracesNotIn, tracesOf } from "../notes/masking/fragments.ts";
import { personalNumbers } from "../notes/masking/personal-data.ts";
import { holdsSecret, secrets } from "../notes/masking/secrets.ts";
import { findTokens } from "../notes/masking/tokens.ts";
import { Note, type Summary } from "../notes/note.ts";

// Both are looser than the `personal_data` check, since a wrong guess here only costs time.
const EMAIL = /(?:@|%40)(?<=([\p{L}\p{N}_.+'-]{1,64})(?:@|%40))(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu;
const DATE = String.raw`(?:19|20)\d\d(?:[-./][01]?\d[-./][0-3]?\d(?:[ T-]\d{4,6})?|[01]\d[0-3]\d(?:[ T-]?\d{4}(?:\d\d)?)?|-(?:19|20)\d\d)|[0-3]?\d[-./][0-3]?\d[-./](?:19|20)\d\d`;
/** A date in brackets does not continue the number before it, as in a changelog's "1.2.0 (2026-03-17)". */
const DATE_OR_PHONE = new RegExp(
  String.raw`(?<!\d)(?:(?:${DATE})(?!\d)|(\d(?:[ .()/\xa0\u2010-\u2013\u202f-]{0,3}(?!(?<=\()(?:19|20)\d\d-\d\d-\d\d)\d){6,16}))`,
  "g",
);
const VERSION_OR_ADDRESS = /^\d{1,3}(?:\.\d{1,3}){3}$|^\d{1,2}\.\d{1,2}\.\d+$/;
/** Offsets, counts and our own hashes in base64. A note's value of just that shape is still known by its traces. */
const OWN_VALUE = /"[\w-]{24}"|(?<!:)"[\w+/=-]{20,}"|[:,[]-?\d[\d.]*(?=[,\]}])/g;

const COMMIT_ID = /"commit":"[\da-f]+"/g;

function findPrivate(text: string): Span[] {
  const spans = findTokens(text);
  for (const { 0: domain, 1: user = "", index } of text.matchAll(EMAIL))
    if (user !== "git") spans.push({ start: index - user.length, end: index + domain.length });
  for (const match of text.matchAll(DATE_OR_PHONE))
    if (match[1] && !VERSION_OR_ADDRESS.test(match[1])) spans.push(spanOfMatch(match));
  return spans;
}

/** All that may not be saved of a text, in order and disjoint. */
export function privateSpans(text: string): Span[] {
  const note = Note.ofText("copy.md", text);
  return mergeSpans([...secrets(note), ...personalNumbers(note), ...findPrivate(text)]);
}

/** Tests whether some JSON would give away something private that the text has, or that it has itself. */
function leakTest(text: string): (json: string) => boolean {
  const spans = mergeSpans(findPrivate(text));
  const traces = tracesOf(spans.map(({ start, end }) => text.slice(start, end)));
  // What the note also says in the open gives nothing away, such as a company's name beside its email address.
  const hidden = once(() => tracesNotIn(blankOut(text, { start: 0, end: text.length }, spans, "0"), traces));
  return (json) =>
    findPrivate(json.replace(OWN_VALUE, ",")).length > 0 || (holdsTrace(json, traces) && holdsTrace(json, hidden()));
}

/** The parts of a note's summary that must not be written to disk. Undefined if none of it may be. */
export function privateFields(note: Note, summary: Summary, json: string): string[] | undefined {
  if (holdsSecret(note) || personalNumbers(note).length > 0) return undefined;
  const leaks = leakTest(note.text);
  if (!leaks(json)) return [];
  const keys = Object.keys(summary).filter((key) => leaks(JSON.stringify({ [key]: summary[key] })));
  return keys.length > 0 ? keys : undefined;
}

/** What git says has pieces of the project's files, such as headings and the names of scripts, so the rule holds for it too. */
export function withoutPrivateEntries(cache: JsonCache): JsonCache {
  return {
    lookup: (key) => cache.lookup(key),
    add(key, json) {
      const strings = json.replace(COMMIT_ID, "").match(/"(?:[^"\\]|\\.)*"/g) ?? [];
      // Most entries are only a verdict.
      if (strings.every((literal) => /^"[a-z]{0,12}"$/.test(literal))) return cache.add(key, json);
      const text = strings.map((literal) => JSON.parse(literal) as string).join("\n");
      const note = Note.of("history.md", text);
      const isPrivate = findPrivate(text).length > 0 || holdsSecret(note) || personalNumbers(note).length > 0;
      if (!isPrivate) cache.add(key, json);
    },
  };
}
