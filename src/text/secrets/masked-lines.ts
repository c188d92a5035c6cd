import { blankOut } from "../span.ts";
import { findSecrets } from "./find.ts";
import { MASK, maskPieces, piecesOf, secretParts } from "./mask.ts";

/** Gives the line at an index, masked. */
export type MaskedLines = (index: number) => string;

/**
 * Masks two versions of a text, for showing single lines of them. A key may span lines, and a secret that only one
 * version shows to be one is masked in both.
 */
export function maskedLines(before: string, after: string): [MaskedLines, MaskedLines] {
  const known: Set<string>[] = [];
  const linesOf = (text: string): MaskedLines => {
    const secrets = findSecrets(text);
    if (secrets.length > 0) known.push(piecesOf(text, secrets));
    const holes = secretParts(secrets);
    let start = 0;
    const spans = text.split("\n").map(({ length }) => {
      start += length + 1;
      return { start: start - length - 1, end: start - 1 };
    });
    return (index) => maskPieces(blankOut(text, spans[index] ?? { start: 0, end: 0 }, holes, MASK), known);
  };
  return [linesOf(before), linesOf(after)];
}
