// Looks for what is left of some notes. It holds their very words, so it is never stored, and it errs towards finding.
import { decoded } from "../facts/links.ts";
import { foldCase } from "../text/compare.ts";
import { addTo } from "../text/group.ts";
import { nameOf, stemOf } from "../text/paths.ts";
import { bodyOf, descriptionsOf, isTelling, sentencesOf } from "./passages.ts";
import { joined, type Word, wordsOf } from "./words.ts";

const PHRASE_WORDS = 6;
const SHORT = { words: 3, bytes: 14 };
const STAMP = /^(?:last )?(?:created|updated|modified|reviewed|date)(?: on| at)?[\d ]+$/;
/** An address, or a code such as an account's, tells on its own. */
const IDENTIFIER =
  /(?<![\w.+-])(?:[\w.+-]{1,64}@[\w-]+\.[\w.-]+|[A-Za-z][\w-]{0,40}?(?!(?:19|20)\d\d)(?<!\d)\d{4,}[\w-]*)/g;
const REFERENCE = /\[\[([^[\]|#\n]{1,300})|mem:([\w/-]+)|(?<![^\s(<"'])[^\s()<>"']{0,300}%[0-9a-f]{2}[^\s()<>"'#]*/gi;

export type Kind = "text" | "name" | "subject";

export interface Trace {
  readonly kind: Kind;
  /** What was found, in its plain form. */
  readonly phrase: string;
  readonly offset: number;
}

interface Phrase {
  readonly kind: Kind;
  readonly words: readonly string[];
  readonly phrase: string;
}

function* phrasesOf(text: string): Generator<readonly Word[]> {
  for (const [identifier] of text.matchAll(IDENTIFIER)) yield wordsOf(identifier);
  for (const words of [...descriptionsOf(text), bodyOf(text)].flatMap(sentencesOf)) {
    let found = false;
    for (let i = 0; i + PHRASE_WORDS <= words.length; i++) {
      const phrase = [PHRASE_WORDS, PHRASE_WORDS + 4].map((length) => words.slice(i, i + length)).find(isTelling);
      if (phrase) yield phrase;
      found ||= phrase !== undefined;
    }
    if (found || STAMP.test(joined(words))) continue;
    if (words.length >= SHORT.words && Buffer.byteLength(joined(words)) >= SHORT.bytes) yield words;
  }
}

export class Traces {
  /** By their first two words, or their only one. */
  readonly #phrases: Map<string, Phrase[]> = new Map();
  readonly #openers: Set<string> = new Set();
  readonly #known: Set<string> = new Set();
  readonly #stems: ReadonlySet<string>;
  readonly #names: RegExp | undefined;

  constructor(texts: readonly string[], paths: readonly string[], subject: string | undefined) {
    if (subject !== undefined) this.#add("subject", wordsOf(subject));
    for (const text of texts) for (const words of phrasesOf(text)) this.#add("text", words);
    this.#stems = new Set(paths.map((path) => foldCase(stemOf(path))));
    const names = paths.map((path) => nameOf(path).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    const pattern = String.raw`(?<![\p{L}\p{N}](?<!\\[nrt])|[\p{L}\p{N}][_-])(?:${names.join("|")})(?![\p{L}\p{N}])`;
    this.#names = names.length > 0 ? new RegExp(pattern, "giu") : undefined;
  }

  #add(kind: Kind, words: readonly Word[]): void {
    const phrase = joined(words);
    if (!words[0] || this.#known.has(phrase)) return;
    this.#known.add(phrase);
    this.#openers.add(words[0].text);
    addTo(this.#phrases, joined(words.slice(0, 2)), { kind, phrase, words: words.map(({ text }) => text) });
  }

  /** In the order of the text. */
  in(text: string): Trace[] {
    const traces: Trace[] = [];
    const all = wordsOf(text);
    for (const [i, { text: first, start }] of all.entries()) {
      if (!this.#openers.has(first)) continue;
      for (const opening of [first, `${first} ${all[i + 1]?.text}`]) {
        for (const { kind, phrase, words } of this.#phrases.get(opening) ?? [])
          if (words.every((word, j) => all[i + j]?.text === word)) traces.push({ kind, phrase, offset: start });
      }
    }
    if (!this.#names) return traces;
    for (const { 0: name, index } of text.matchAll(this.#names))
      traces.push({ kind: "name", phrase: foldCase(name), offset: index });
    for (const { 0: encoded, 1: wiki, 2: mem, index } of text.matchAll(REFERENCE)) {
      const stem = foldCase(stemOf((wiki ?? mem ?? decoded(encoded)).trim()));
      if (this.#stems.has(stem)) traces.push({ kind: "name", phrase: stem, offset: index });
    }
    return traces.sort((a, b) => a.offset - b.offset);
  }
}
