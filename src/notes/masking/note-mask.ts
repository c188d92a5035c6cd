import { once } from "../../base/lazy.ts";
import { blankOut, mergeSpans, type Span, spanOfMatch } from "../../base/span.ts";
import { lineAt, lineStarts } from "../lines.ts";
import { type Fact, memo, Note, type SummaryField, summaryField } from "../note.ts";
import { holdsTrace, maskPieces, PIECE_LENGTH, piecesOf, tracesOf } from "./fragments.ts";
import { MASK, maskForIdentity, maskSecrets, secretParts } from "./mask-secrets.ts";
import { personalNumbers } from "./personal-data.ts";
import { guessable, holdsSecret, joined, lintSecrets, type Secret, secrets } from "./secrets.ts";
import { findTokens } from "./tokens.ts";

const MAX_NUMBER_LENGTH = 48;
/** Every personal number has these, and most excerpts do not, which saves scanning their notes. */
const MANY_DIGITS = /\d(?:\D?\d){5}|[A-Z]{6}\d\d/;
/** What may be left of a token that was cut or lower-cased. */
const CUT_TOKEN = /(?=[A-Za-z]{0,16}(?:\d|[a-z][A-Z]))[A-Za-z\d]{8,}|[A-Za-z\d]{16,}/g;

const personal = memo((note) => mergeSpans(personalNumbers(note)));
const personalPieces = memo((note) => piecesOf(note.text, personal(note)));
const whole = (text: string): Span => ({ start: 0, end: text.length });

export const hasSecret: SummaryField<boolean> = summaryField("hasSecret", holdsSecret, false);

/** The summary is believed only if the text, opened again, is still the one that it was made from. */
function isHolder(note: Note): boolean {
  return note.content.kind === "text" && (note.sha256 === undefined ? holdsSecret(note) : hasSecret(note));
}

const credentials = memo((note) => (isHolder(note) ? secretParts(secrets(note)) : []));

/** With credentials overwritten first, so that the prefix that tells their kind stays. */
function tokensIn(note: Note, span: Span): Span[] {
  const found = findTokens(blankOut(note.text, span, credentials(note), MASK));
  return found.map(({ start, end }) => ({ start: span.start + start, end: span.start + end }));
}

const tokenTraces = memo((note) =>
  tracesOf(tokensIn(note, whole(note.text)).map(({ start, end }) => note.text.slice(start, end))),
);
const tokensByLines = memo(() => new Map<string, readonly Span[]>());

/** The tokens on the lines of a span. No token crosses a line's end, so the rest of the note is not searched. */
function tokensAround(note: Note, { start, end }: Span): readonly Span[] {
  const starts = lineStarts(note);
  const lines = { start: starts[lineAt(note, start) - 1] ?? 0, end: starts[lineAt(note, end)] ?? note.text.length };
  const key = `${lines.start} ${lines.end}`;
  const tokens = tokensByLines(note).get(key) ?? tokensIn(note, lines);
  tokensByLines(note).set(key, tokens);
  return tokens;
}

/** Which credentials a mask covers. */
interface Cover {
  readonly found: Fact<readonly Secret[]>;
  readonly pieces: Fact<ReadonlySet<string>>;
  readonly hidden: Fact<readonly Span[]>;
  mask(text: string): string;
}

function coverOf(found: Cover["found"], mask: Cover["mask"]): Cover {
  const pieces = memo((note) => piecesOf(note.text, secretParts(found(note).filter(({ harmless }) => !harmless))));
  const hidden = memo((note) => mergeSpans([...secretParts(found(note)), ...personal(note)]));
  return { found, pieces, hidden, mask };
}

const linted = memo(({ text }) => lintSecrets(text));
const SHOWN = coverOf(secrets, maskSecrets);
const HASHED = coverOf((note) => joined(linted(note), guessable(note)), maskForIdentity);
/** What older baselines were hashed with. */
const FORMERLY_HASHED = coverOf(linted, maskForIdentity);

/** Masks the secrets, random tokens and personal numbers of some notes, in their excerpts and in text that quotes them. */
export class Mask {
  readonly #notes: readonly Note[];
  readonly #holders: () => readonly Note[];

  constructor(notes: readonly Note[]) {
    this.#notes = [...new Set(notes)];
    this.#holders = once(() => this.#notes.filter(isHolder));
  }

  /** Masks a check's message. It may hold part of a secret from these notes, or a whole one from any other. */
  words(text: string): string {
    const masked = this.#words(text, SHOWN);
    // A token that no note holds is our own, such as the hash of a commit.
    const spans = [...findTokens(masked), ...[...masked.matchAll(CUT_TOKEN)].map((match) => spanOfMatch(match))];
    const quoted = spans.filter(({ start, end }) => {
      const token = masked.slice(start, end);
      if (this.#notes.some(({ path }) => path.includes(token))) return false;
      return this.#notes.some((note) => holdsTrace(token, tokenTraces(note)));
    });
    return blankOut(masked, whole(masked), mergeSpans(quoted), MASK);
  }

  /** A span of a note, masked. Its length stays the same. */
  slice(note: Note, span: Span): string {
    const masked = this.#slice(note, span, SHOWN);
    const bare = blankOut(note.text, span, tokensAround(note, span), MASK);
    return bare.includes(MASK) ? masked.replace(/[^*]/g, (_, i) => bare.charAt(i)) : masked;
  }

  /** As `words`, but tokens stay: it is only hashed, into a fingerprint that baselines have stored. */
  identityWords(text: string, former = false): string {
    return this.#words(text, former ? FORMERLY_HASHED : HASHED);
  }

  /** As `slice`, but tokens stay, for the same reason. */
  identitySlice(note: Note, span: Span, former = false): string {
    return this.#slice(note, span, former ? FORMERLY_HASHED : HASHED);
  }

  /** Whether an older baseline may know a finding in these notes by another identity. */
  hasFormerIdentities(): boolean {
    return this.#holders().some((note) => guessable(note).length > 0);
  }

  #known({ found, pieces }: Cover): ReadonlySet<string>[] {
    return this.#holders()
      .filter((note) => found(note).length > 0)
      .map(pieces);
  }

  #words(text: string, cover: Cover): string {
    const numbers = MANY_DIGITS.test(text) ? this.#notes.filter((note) => personalNumbers(note).length > 0) : [];
    return maskPieces(cover.mask(text), [...this.#known(cover), ...numbers.map(personalPieces)]);
  }

  #slice(note: Note, { start, end }: Span, cover: Cover): string {
    const [{ text }, known] = [note, this.#known(cover)];
    if (known.length === 0) {
      const near = text.slice(Math.max(0, start - MAX_NUMBER_LENGTH), end + MAX_NUMBER_LENGTH);
      return blankOut(text, { start, end }, MANY_DIGITS.test(near) ? personal(note) : [], MASK);
    }
    // With a margin, so that a piece is still recognised where the stretch cuts it.
    const wider = { start: Math.max(0, start - PIECE_LENGTH), end: Math.min(text.length, end + PIECE_LENGTH) };
    const masked = maskPieces(blankOut(text, wider, cover.hidden(note), MASK), known);
    return masked.slice(start - wider.start, end - wider.start);
  }
}

/** Gives the line at an index, masked. */
export type MaskedLines = (index: number) => string;

/**
 * Masks versions of a text, for showing single lines of them. A key may span lines, and a secret that only one
 * version shows to be one is masked in all.
 */
export function maskedLines<Texts extends string[]>(...texts: Texts): { [Index in keyof Texts]: MaskedLines } {
  const notes = texts.map((text) => Note.ofText("", text));
  const mask = new Mask(notes);
  return notes.map((note): MaskedLines => {
    let start = 0;
    const spans = note.text.split("\n").map(({ length }) => {
      start += length + 1;
      return { start: start - length - 1, end: start - 1 };
    });
    return (index) => mask.slice(note, spans[index] ?? { start: 0, end: 0 });
  }) as { [Index in keyof Texts]: MaskedLines };
}
