// Searches text for erased notes. A searcher holds their plain words, so it is never stored. It prefers false
// positives.

import { foldCase, foldSigma } from "../../base/compare.ts";
import { addTo } from "../../base/group.ts";
import { nameOf, stemOf } from "../../base/paths.ts";
import type { Span } from "../../base/span.ts";
import { decoded } from "../../notes/links.ts";
import type { Note } from "../../notes/note.ts";
import { noteOf } from "../files/index-cuts.ts";
import { anyOf, claimsOf, phoneKeys, phonesIn } from "./identifiers.ts";
import { joined, type Word, wordsOf } from "./passages.ts";
import {
  identifierTerms,
  keysOf,
  lookupNamesOf,
  type Matcher,
  phraseTerms,
  type SearchTerm,
  storedMatchers,
  subjectTerms,
} from "./search-terms.ts";
import { nameKey, slugsOf } from "./subject.ts";
import type { Tombstone } from "./tombstone.ts";
import { unescaped } from "./unescape.ts";

export interface Request {
  readonly subject?: string | undefined;
  readonly expired?: boolean | undefined;
  readonly redact?: boolean | undefined;
}

/** A note that is erased, with every text that it has had. */
export interface Source {
  readonly path: string;
  readonly whole: boolean;
  readonly texts: readonly string[];
}

export class SearchPlan {
  readonly searcher: Searcher;
  readonly #sources: readonly { requests: readonly string[]; identifiers: SearchTerm[]; phrases: SearchTerm[] }[];

  constructor(sources: readonly Source[], others: Iterable<Note>, earlier: readonly Tombstone[], request: Request) {
    const { subject } = request;
    const claimed = new Set<string>();
    for (const note of others) for (const key of claimsOf(note).flatMap(keysOf)) claimed.add(foldSigma(key));
    const isClaimed = (key: string): boolean => claimed.has(foldSigma(key));
    const asked = subject === undefined ? [] : [nameKey(subject)];
    this.#sources = sources.map(({ path, texts }) => {
      const identifiers = texts.flatMap((text) => identifierTerms(noteOf(path, text), request, isClaimed));
      const names = lookupNamesOf(noteOf(path, texts[0] ?? ""), identifiers);
      const requests = [...asked, ...names.filter((name) => !isClaimed(`=${name}`))];
      return { requests: [...new Set(requests)], identifiers, phrases: texts.flatMap(phraseTerms) };
    });
    const paths = sources.filter(({ whole }) => whole).map(({ path }) => path);
    const names = subject === undefined ? paths.map((path) => `/${path}`) : [...asked, ...slugsOf(subject)];
    this.searcher = new Searcher({
      terms: [
        ...this.#sources.flatMap(({ identifiers, phrases }) => [...phrases, ...identifiers]),
        ...(subject === undefined ? [] : subjectTerms(subject)),
      ],
      stored: storedMatchers(earlier, names),
      paths,
      isClaimed,
    });
  }

  /**
   * The terms for the tombstone, by lookup name: each note's identifiers, and its phrases that were `found` elsewhere.
   */
  toKeep(found: Iterable<readonly Hit[]>): Map<string, SearchTerm[]> {
    const keys = new Set<string>();
    for (const searcher of found) {
      // Skip overlapping phrases: their hashes would let the text be guessed one word at a time.
      let reached = 0;
      for (const { key, strength, start, end } of searcher) {
        if (strength !== "likely" || start < reached || /^[=^]/.test(key)) continue;
        keys.add(key);
        reached = end;
      }
    }
    const kept = new Map<string, SearchTerm[]>();
    for (const { requests, identifiers, phrases } of this.#sources)
      for (const term of [...identifiers, ...phrases.filter(({ key }) => keys.has(key))])
        for (const request of requests) addTo(kept, request, term);
    return kept;
  }
}

/** The ways to name a note without its plain file name. Each captures the name, but for a percent-encoded one. */
const WIKILINK = /\[\[([^[\]|#\n]{1,300})/;
const SERENA_LINK = /mem:([\w/-]+)/;
const LINK_WITHOUT_EXTENSION =
  /(?<=\]\(<?|^ {0,3}\[[^\]\n]{1,300}\]: <?)((?:\.{1,2}\/)*[^\s()<>.:#%]{1,300})(?=[\s)>#]|$)/;
const PERCENT_ENCODED = /(?<![^\s(<"'])[^\s()<>"']{0,300}%[0-9a-f]{2}[^\s()<>"'#]*/;
const REFERENCE = anyOf("gim", WIKILINK, SERENA_LINK, LINK_WITHOUT_EXTENSION, PERCENT_ENCODED);
const FILE_EXTENSIONS = "md|txt|pdf|docx?|xlsx?|pptx?|odt|csv|json|html?|png|jpe?g|gif|webp|heic|vcf|eml";
const JOINED_BEFORE = /[\p{L}\p{N}][-_.+@]$/u;
const JOINED_AFTER = new RegExp(String.raw`^(?!\.(?:${FILE_EXTENSIONS})\b)[-_.+@](?!md\b)[\p{L}\p{N}]`, "iu");
const SURNAME = /^ \p{Lu}\p{Ll}/u;
const GIVEN_NAME = /\p{Lu}\p{Ll}+ $/u;
/** A URL inside a URL, or inside HTML, is escaped twice. */
const MAX_ESCAPE_DEPTH = 2;

export interface Hit extends SearchTerm, Span {}

export interface Query {
  readonly terms: readonly SearchTerm[];
  readonly stored: (word: string) => readonly Matcher[];
  readonly paths: readonly string[];
  /** Whether a remaining note has this key as its own name or address. */
  readonly isClaimed: (key: string) => boolean;
}

/** The identifier keys for a span of words. There are none if the span is part of a longer address or id. */
function exactKeys(text: string, { start, end }: Span): string[] {
  const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 6)];
  if (JOINED_BEFORE.test(before) || JOINED_AFTER.test(after)) return [];
  const written = `${/(?:^|\s)([.#])$/.exec(before)?.[1] ?? ""}${text.slice(start, end)}${/^[+#]+(?!\w)/.exec(after)?.[0] ?? ""}`;
  const key = nameKey(written);
  return [`=${key}`, ...(/^\p{Lu}/u.test(written) ? [`^${key}`] : []), ...(before.endsWith("@") ? [`=@${key}`] : [])];
}

export class Searcher {
  /** Inverted index: first two words (or the only one) → terms. */
  readonly #matchers: Map<string, Matcher[]> = new Map();
  readonly #openers: Set<string> = new Set();
  readonly #query: Query;
  readonly #stems: ReadonlySet<string>;
  readonly #names: RegExp | undefined;

  constructor(query: Query) {
    this.#query = query;
    for (const { kind, strength, key, words } of new Map(query.terms.map((c) => [c.strength + c.key, c])).values()) {
      this.#openers.add(words[0] ?? "");
      const wanted = foldSigma(key);
      const matcher = { kind, strength, length: words.length, matches: (seen: string) => foldSigma(seen) === wanted };
      addTo(this.#matchers, words.slice(0, 2).join(" "), matcher);
    }
    this.#stems = new Set(query.paths.map((path) => foldCase(stemOf(path))));
    const names = query.paths
      .flatMap((path) => [...new Set([path, path.normalize("NFC"), path.normalize("NFD")])])
      .map((path) => nameOf(path).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    const pattern = String.raw`(?<![\p{L}\p{N}](?<!\\[nrt])|[\p{L}\p{N}][_-])(?:${names.join("|")})(?![\p{L}\p{N}])`;
    this.#names = names.length > 0 ? new RegExp(pattern, "giu") : undefined;
  }

  /** Every hit in a text, in order. */
  in(text: string): Hit[] {
    return this.#hits(text, MAX_ESCAPE_DEPTH).sort((a, b) => a.start - b.start);
  }

  #hits(text: string, depth: number): Hit[] {
    const hits = [...this.#words(text), ...this.#phones(text), ...this.#fileNames(text)];
    const plain = depth > 0 ? unescaped(text) : undefined;
    if (!plain || plain.text === text) return hits;
    return [...hits, ...this.#hits(plain.text, depth - 1).map((hit) => ({ ...hit, ...plain.original(hit) }))];
  }

  *#words(text: string): Generator<Hit> {
    const { stored, isClaimed } = this.#query;
    const all = wordsOf(text);
    for (const [i, { text: first, start }] of all.entries()) {
      const openings = this.#openers.has(first) ? [first, `${first} ${all[i + 1]?.text}`] : [];
      const matchers = openings.flatMap((opening) => this.#matchers.get(opening) ?? []).concat(stored(first));
      for (const { kind, strength, length, matches } of matchers) {
        const words = all.slice(i, i + length);
        if (length === 0 || words.length < length) continue;
        const { end } = words.at(-1) as Word;
        const key = [joined(words), ...exactKeys(text, { start, end })].find(matches);
        if (key === undefined) continue;
        // "Ines" in "Ines Costa" is somebody else, and so is "Duarte, Ines" in "Paulo Duarte, Ines and Bob".
        const isInLongerName =
          /^[=^][\p{L}\p{M}, ]+$/u.test(key) &&
          (SURNAME.test(text.slice(end, end + 3)) ||
            (key.includes(",") && GIVEN_NAME.test(text.slice(Math.max(0, start - 30), start))) ||
            isClaimed(`=${all[i - 1]?.text} ${key.slice(1)}`));
        const isAnother = isInLongerName || isClaimed(key.replace(/^\^/, "="));
        yield {
          kind,
          strength: isAnother ? "loose" : strength,
          key,
          words: words.map((word) => word.text),
          start,
          end,
        };
      }
    }
  }

  *#phones(text: string): Generator<Hit> {
    const { stored, isClaimed } = this.#query;
    const matchers = [...(this.#matchers.get("") ?? []), ...stored("")];
    for (const { start, end } of matchers.length > 0 ? phonesIn(text) : []) {
      // Another number may follow it after a space.
      const groups = text.slice(start, end).split(" ");
      const keys = groups.flatMap((_, i) => phoneKeys(groups.slice(0, i + 1).join(" "), "seen"));
      for (const { kind, strength, matches } of matchers) {
        const key = keys.find(matches);
        if (key) yield { kind, strength: isClaimed(key) ? "loose" : strength, key, words: [], start, end };
      }
    }
  }

  *#fileNames(text: string): Generator<Hit> {
    if (!this.#names) return;
    const { paths, isClaimed } = this.#query;
    const hit = (stem: string, start: number, end: number): Hit => {
      // Of two notes called profile.md, only the whole path says which is meant.
      const isWhole = paths.some((path) => path.includes("/") && text.endsWith(path, end));
      const strength = isWhole || !isClaimed(`=${nameKey(stem)}`) ? "own" : "loose";
      return { kind: "name", strength, key: `/${stem}`, words: [], start, end };
    };
    for (const { 0: name, index } of text.matchAll(this.#names)) yield hit(stemOf(name), index, index + name.length);
    for (const { 0: whole, 1: wiki, 2: mem, 3: link, index } of text.matchAll(REFERENCE)) {
      const stem = stemOf((wiki ?? mem ?? link ?? decoded(whole)).trim());
      if (this.#stems.has(foldCase(stem))) yield hit(stem, index, index + whole.length);
    }
  }
}
