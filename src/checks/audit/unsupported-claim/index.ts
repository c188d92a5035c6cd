import { groupBy } from "../../../base/group.ts";
import { once } from "../../../base/lazy.ts";
import { type Claim, claims, hasCitations } from "../../../notes/claims.ts";
import { hasBody, isBlank } from "../../../notes/emptiness.ts";
import { quote } from "../../../notes/masking/quote.ts";
import { namedSources } from "../../../notes/named-sources.ts";
import { memo, type Note } from "../../../notes/note.ts";
import { hasDigit } from "../../../notes/words/terms.ts";
import { claimSource, findSource } from "../../../vault/links/sources.ts";
import type { Vault } from "../../../vault/vault.ts";
import { auditCheck, type Evidence, sample } from "../../define.ts";
import { rememberOf } from "../../support/remember.ts";
import {
  hasDate,
  lettersOf,
  numerals,
  type SourceText,
  sourceTextOf,
  spelledNumbers,
  splitDates,
} from "./source-text.ts";

/** A longer value is prose, which may put the source in other words. */
const MAX_VALUE_WORDS = 4;
const STEM = 5;
const QUOTATION = /(?<![\p{L}\p{N}])["“„«]([^"“”«»]{4,600})["”“»]/gu;
const JUDGEMENT = /^(?:yes|no|true|false|none|unknown|n\/a|on|off|enabled|disabled|tbd)\W*$/i;

const sourceText = memo(({ text }) => sourceTextOf(text));

function hasValue(source: SourceText, value: string): boolean {
  if (!hasDigit(value) && source.has(value)) return true;
  const { rest, dates } = splitDates(value);
  const numbers = numerals(rest.replace(/(?<=\d):00\b/g, ""));
  if (dates.length + numbers.length > 0) {
    return (
      dates.every((days) => days.some((day) => hasDate(source, day))) &&
      numbers.every((values) => values.some((number) => source.numbers().has(number)))
    );
  }
  const spelled = spelledNumbers(value).at(-1);
  if (source.has(value) || (spelled !== undefined && source.numbers().has(spelled))) return true;
  const words = value.split(/[\s,;/|]+/).filter((word) => lettersOf(word).length > 2);
  const names = words.filter((word) => /^\P{L}*\p{Lu}/u.test(word));
  const has = (word: string): boolean =>
    source.letters().includes(
      lettersOf(word)
        .replace(/(?<=...)(?:e?s|ed|ing)$/, "")
        .slice(0, STEM),
    );
  if (words.length <= 2 || names.length === words.length) return words.every(has);
  return names.length > 1 ? names.every(has) : words.some(has);
}

/** The quotation or value of a claim that none of its sources has. */
function lacking({ statement, field }: Claim, sources: readonly Note[]): string | undefined {
  const inSome = (test: (source: SourceText) => boolean): boolean => sources.some((source) => test(sourceText(source)));
  for (const [, quoted = ""] of statement.matchAll(QUOTATION)) {
    if (!quoted.includes(" ")) continue;
    const parts = quoted.split(/…|\.\.\.|\[[^\]]*\]/).map(lettersOf);
    if (!inSome(({ letters }) => parts.every((part) => letters().includes(part)))) return quoted;
  }
  const value = field?.value.replace(/\]\([^()]*\)| \([^()]*\)$|\[\[[^[\]|]*\|/g, "").trim() ?? "";
  if (value === "" || value.length > 80 || value.split(/\s+/).length > MAX_VALUE_WORDS || JUDGEMENT.test(value))
    return undefined;
  const parts = sources.length > 1 ? value.split(/ \| |, /) : [value];
  return parts.every((part) => inSome((source) => hasValue(source, part))) ? undefined : value;
}

/** The sources of a claim, if all of them can be read. */
function readableSources(vault: Vault, note: Note, claim: Claim): Note[] {
  const sources = claim.citations.map((citation) => claimSource(vault, note, claim, citation));
  const notes = sources.flatMap((source) => (source.kind === "note" && source.note !== note ? [source.note] : []));
  return notes.length === sources.length ? notes : [];
}

interface Cited {
  readonly claim: Claim;
  readonly sources: readonly Note[];
}

/** The sources are opened only if one has changed, or a claim is known to fail. */
function unsupportedClaims(note: Note, vault: Vault): readonly Evidence[] {
  const cited = claims(note).map((claim) => ({ claim, sources: readableSources(vault, note, claim) }));
  const involved = cited.flatMap(({ sources }) => sources);
  const find = once(() => [...lackingSupport(cited)]);
  const key = `unsupported ${cited.map(({ sources }) => sources.length)}`;
  return involved.length > 0 && rememberOf([note, ...involved], key, () => find().length > 0) ? find() : [];
}

function* lackingSupport(cited: readonly Cited[]): Iterable<Evidence> {
  // Taken source by source, so that each is opened once.
  for (const group of groupBy(cited, ({ sources }) => sources.map(({ path }) => path).join("\n")).values()) {
    const [{ claim: first, sources }] = group as [Cited];
    const [citation] = first.citations;
    if (!citation || sources.length === 0 || sources.some(({ content }) => content.kind !== "text")) continue;
    const name = quote(citation.source);
    const inFields = (claim: Claim): boolean => !!claim.field && lacking(claim, sources) === undefined;
    if (
      sources.every((source) => isBlank(source) || (!hasBody(source) && !group.some(({ claim }) => inFields(claim))))
    ) {
      yield { kind: "empty", detail: `the source ${name} is empty`, at: citation.at };
      continue;
    }
    for (const { claim } of group) {
      const words = lacking(claim, sources);
      if (words === undefined) continue;
      const related = sources.map((source) => ({ note: source, label: "the source" }));
      yield { detail: `the source ${name} does not contain ${quote(words)}`, at: claim.at, related };
    }
  }
}

const billing = (limit: string): string => sample("name: billing", `- refund_limit: ${limit} (source: policy.md)`);

export default auditCheck({
  id: "unsupported_claim",
  summary: "A cited source is empty, or lacks the claim's value or quotation.",
  why: "The source has changed, or never said this, so the claim looks better founded than it is.",
  leftAlone: [
    "Differences in case, line wrapping, markup, or how numbers and dates are written.",
    "The parts of a free-text claim that are not quoted.",
  ],
  help: "correct the claim, or cite the source that says it",
  example: {
    rotten: {
      "distilled/billing.md": billing("900 EUR"),
      "policy.md": sample("name: policy", "Refunds stop at €500."),
    },
    mended: { "distilled/billing.md": billing("500 EUR") },
  },
  reads: [claims, namedSources, isBlank],
  rank: 803,
  level: "warn",
  on: "live",
  yieldsAtPlace: ["circular_citation"],
  notApplicable: "no citations",
  appliesTo: (note) => hasCitations(note) || namedSources(note).files.length > 0,
  *checkNote(note, vault) {
    yield* unsupportedClaims(note, vault);
    for (const [path, [named]] of groupBy(namedSources(note).files, (file) => file.path)) {
      const source = named && findSource(vault, note, named);
      if (named && source?.kind === "found" && source.note && isBlank(source.note))
        yield { kind: "empty", detail: `the source ${quote(path)} is empty`, at: named.at, identity: path };
    }
  },
});
