import { MASK, maskPieces, maskSecrets, PIECE, piecesOf, secretParts } from "../text/secrets/mask.ts";
import { blankOut, mergeSpans, type Span } from "../text/span.ts";
import { fact, type Note } from "../vault/note.ts";
import { personalNumbers } from "./personal-data.ts";
import { holdsSecret, secrets } from "./secrets.ts";

const LONGEST_NUMBER = 48;
/** Every personal number has these, and most excerpts do not, which saves scanning their notes. */
const MANY_DIGITS = /\d(?:\D?\d){5}|[A-Z]{6}\d\d/;

const pieces = fact((note) => piecesOf(note.text, secrets(note)));
const personal = fact((note) => mergeSpans(personalNumbers(note)));
const personalPieces = fact((note) =>
  piecesOf(
    note.text,
    personal(note).map(({ start, end }) => ({ body: start, end, harmless: false })),
  ),
);
const hidden = fact((note) => mergeSpans([...secretParts(secrets(note)), ...personal(note)]));

/** Keeps the secrets and personal numbers of the notes that an observation involves out of all that it says. */
export class Mask {
  readonly #notes: readonly Note[];
  readonly #known: readonly ReadonlySet<string>[];

  constructor(notes: readonly Note[]) {
    this.#notes = [...new Set(notes)];
    this.#known = this.#notes.filter(holdsSecret).map(pieces);
  }

  /** What a check wrote, which may quote these notes in part, or any other in full. */
  words(text: string): string {
    const numbers = MANY_DIGITS.test(text) ? this.#notes.filter((note) => personalNumbers(note).length > 0) : [];
    return maskPieces(maskSecrets(text), [...this.#known, ...numbers.map(personalPieces)]);
  }

  /** A stretch of a note, at its own length. */
  slice(note: Note, { start, end }: Span): string {
    const { text } = note;
    if (this.#known.length === 0) {
      const near = text.slice(Math.max(0, start - LONGEST_NUMBER), end + LONGEST_NUMBER);
      return blankOut(text, { start, end }, MANY_DIGITS.test(near) ? personal(note) : [], MASK);
    }
    // With a margin, so that a piece is still recognised where the stretch cuts it.
    const wider = { start: Math.max(0, start - PIECE), end: Math.min(text.length, end + PIECE) };
    const masked = maskPieces(blankOut(text, wider, hidden(note), MASK), this.#known);
    return masked.slice(start - wider.start, end - wider.start);
  }
}
