// Recognises a private value again by its fragments, after it was cut, lower-cased or repeated out of context.
// Pieces are short and exact, and are overwritten in what is shown. Traces are longer and ignore punctuation, so they
// also find a value that was split into words or made a slug.

import type { Span } from "../../base/span.ts";
import { lettersAndDigits } from "../words/units.ts";
import { MASK } from "./mask-secrets.ts";

/** The shortest stretch of a secret that is recognised out of its context. */
export const PIECE_LENGTH = 6;
/** secretlint takes no shorter password. */
const MIN_PIECE_LENGTH = 4;

/** Lower case, of the same length. */
function lowerCased(text: string): string {
  return text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
}

/** Every short stretch of the words in `spans`. */
export function piecesOf(text: string, spans: readonly Span[]): Set<string> {
  const pieces = new Set<string>();
  for (const { start, end } of spans) {
    for (const word of lowerCased(text.slice(start, end)).split(/\s+/)) {
      if (word.length >= MIN_PIECE_LENGTH) pieces.add(word.slice(0, PIECE_LENGTH));
      for (let i = 1; i + PIECE_LENGTH <= word.length; i++) pieces.add(word.slice(i, i + PIECE_LENGTH));
    }
  }
  return pieces;
}

export function maskPieces(text: string, known: readonly ReadonlySet<string>[]): string {
  if (known.length === 0) return text;
  const lower = lowerCased(text);
  const units = text.split("");
  for (let i = 0; i < text.length; i++) {
    for (let size = MIN_PIECE_LENGTH; size <= PIECE_LENGTH; size++) {
      const piece = lower.slice(i, i + size);
      if (known.some((pieces) => pieces.has(piece))) units.fill(MASK, i, i + size);
    }
  }
  return units.join("");
}

const TRACE_LENGTH = 8;
/** Text is cut at its end, so the rest of a longer value never stands without its opening. */
const MAX_LENGTH = 512;

const folded = (text: string): string => lettersAndDigits(text.toLowerCase(), "");

/** Every short stretch of some values' letters and digits. */
export type Traces = ReadonlySet<string>;

export function tracesOf(values: readonly string[]): Traces {
  const traces = new Set<string>();
  for (const value of values) {
    const plain = folded(value.slice(0, MAX_LENGTH));
    for (let i = 0; i + TRACE_LENGTH <= plain.length; i++) traces.add(plain.slice(i, i + TRACE_LENGTH));
  }
  return traces;
}

/** The traces that `text` does not hold. */
export function tracesNotIn(text: string, traces: Traces): Traces {
  const [plain, left] = [folded(text), new Set(traces)];
  for (let i = 0; i + TRACE_LENGTH <= plain.length; i++) left.delete(plain.slice(i, i + TRACE_LENGTH));
  return left;
}

export function holdsTrace(text: string, traces: Traces): boolean {
  if (traces.size === 0) return false;
  const plain = folded(text);
  for (let i = 0; i + TRACE_LENGTH <= plain.length; i++) if (traces.has(plain.slice(i, i + TRACE_LENGTH))) return true;
  return false;
}
