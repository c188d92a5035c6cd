import { foldCase } from "../../base/compare.ts";
import { RotbenchError } from "../../base/errors.ts";
import { withoutMarkdownExtension } from "../../base/paths.ts";
import { quote } from "../../notes/masking/quote.ts";
import { FILLER, isUnspaced, stem, terms } from "../../notes/words/terms.ts";

const HEADING = /^ {0,3}(#{1,6})\s/;

/** Makes "refunded" equal "refunds". What is left is the start of each of its forms. */
function rootOf(term: string): string {
  return stem(term)
    .replace(/(?<=\p{L}{4})(?:ing|i?ed|e|y)$/u, "")
    .replace(/(?<=\p{L}{2})(\p{L})\1$/u, "$1");
}

/** The headings above each line. */
function headingsOf(lines: readonly string[]): string[] {
  const open: string[] = [];
  let above = "";
  return lines.map((line) => {
    const depth = HEADING.exec(line)?.[1]?.length;
    if (depth === undefined) return above;
    open.length = depth - 1;
    open.push(line.slice(0, 200));
    above = open.join(" ");
    return above;
  });
}

/** `said`: the line holds a word of the topic. `implied`: only its headings and the note's name do. */
export type Relevance = "said" | "implied";

/** Words to look for. A line is about them if each is in it, in a heading above it, or in the note's name. */
export class Topic {
  readonly #roots: readonly string[];

  constructor(words: string) {
    // In a script without spaces, a term is one character, and the word is all of them in a row.
    const all = words.split(/\s+/).flatMap((word) => {
      const parts = terms(word);
      return parts.length > 0 && parts.every(isUnspaced) ? parts.join("") : parts;
    });
    const telling = all.filter((term) => !FILLER.has(term));
    this.#roots = (telling.length > 0 ? telling : all).map(rootOf);
    if (this.#roots.length === 0) throw new RotbenchError(`--topic needs a word, and ${quote(words)} has none`);
  }

  /** A quick test, which passes every note that has a line about the topic. */
  mayBeIn(path: string, text: string): boolean {
    const folded = foldCase(`${path}\n${text}`);
    // "try" is the root of "tries".
    return this.#roots.every((root) => folded.includes(foldCase(root).replace(/(?<=.)y$/, "")));
  }

  /** Returns a function that gives the relevance of the line at an index. */
  reader(path: string, lines: readonly string[]): (index: number) => Relevance | undefined {
    const headings = headingsOf(lines);
    return (index) => {
      const unsaid = this.#missing(this.#roots, lines[index] ?? "");
      if (this.#missing(unsaid, `${withoutMarkdownExtension(path)} ${headings[index]}`).length > 0) return undefined;
      return unsaid.length < this.#roots.length ? "said" : "implied";
    };
  }

  #missing(roots: readonly string[], text: string): readonly string[] {
    if (roots.length === 0) return roots;
    const [folded, found] = [foldCase(text), terms(text)];
    const has = (root: string): boolean =>
      isUnspaced(root) ? folded.includes(root) : found.some((term) => term[0] === root[0] && rootOf(term) === root);
    return roots.filter((root) => !has(root));
  }
}
