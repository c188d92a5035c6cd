import { Note } from "../note.ts";
import { Mask } from "./mask.ts";

/** Gives the line at an index, masked. */
export type MaskedLines = (index: number) => string;

/**
 * Masks versions of a text, for showing single lines of them. A key may span lines, and a secret that only one
 * version shows to be one is masked in all.
 */
export function maskedLines<Texts extends string[]>(...texts: Texts): { [Index in keyof Texts]: MaskedLines } {
  const notes = texts.map((text) => new Note("", () => ({ kind: "text", text })));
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
