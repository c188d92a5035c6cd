// Gathers what an erasure searches for, from its notes and from earlier tombstones, and what its own tombstone keeps.
import { addTo } from "../../base/group.ts";
import type { Note } from "../../notes/note.ts";
import { type Clue, identifierClues, keysOf, phraseClues, requestsFor, subjectClues } from "./clues.ts";
import { recallClues } from "./hashed-clues.ts";
import { claimsOf } from "./identifiers.ts";
import { noteOf } from "./index-cuts.ts";
import { nameKey, slugsOf } from "./subject.ts";
import type { Tombstone } from "./tombstone.ts";
import { type Trace, Traces } from "./traces.ts";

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

export class Sought {
  readonly traces: Traces;
  readonly #sources: readonly { requests: readonly string[]; identifiers: Clue[]; phrases: Clue[] }[];

  constructor(sources: readonly Source[], others: Iterable<Note>, earlier: readonly Tombstone[], request: Request) {
    const { subject } = request;
    const claimed = new Set<string>();
    for (const note of others) for (const key of claimsOf(note).flatMap(keysOf)) claimed.add(key);
    const isClaimed = (key: string): boolean => claimed.has(key);
    const asked = subject === undefined ? [] : [nameKey(subject)];
    this.#sources = sources.map(({ path, texts }) => {
      const identifiers = texts.flatMap((text) => identifierClues(noteOf(path, text), request, isClaimed));
      const names = requestsFor(noteOf(path, texts[0] ?? ""), identifiers);
      const requests = [...asked, ...names.filter((name) => !isClaimed(`=${name}`))];
      return { requests: [...new Set(requests)], identifiers, phrases: texts.flatMap(phraseClues) };
    });
    const paths = sources.filter(({ whole }) => whole).map(({ path }) => path);
    const names = subject === undefined ? paths.map((path) => `/${path}`) : [...asked, ...slugsOf(subject)];
    this.traces = new Traces({
      clues: [
        ...this.#sources.flatMap(({ identifiers, phrases }) => [...phrases, ...identifiers]),
        ...(subject === undefined ? [] : subjectClues(subject)),
      ],
      recalled: recallClues(earlier, names),
      paths,
      isClaimed,
    });
  }

  /** Each note's identifiers, and those of its phrases that were `found` elsewhere, by the names to ask for them under. */
  toKeep(found: Iterable<readonly Trace[]>): Map<string, Clue[]> {
    const keys = new Set<string>();
    for (const traces of found) {
      // End to end: from overlapping hashes a text could be guessed back a word at a time.
      let reached = 0;
      for (const { key, strength, start, end } of traces) {
        if (strength !== "likely" || start < reached || /^[=^]/.test(key)) continue;
        keys.add(key);
        reached = end;
      }
    }
    const kept = new Map<string, Clue[]>();
    for (const { requests, identifiers, phrases } of this.#sources)
      for (const clue of [...identifiers, ...phrases.filter(({ key }) => keys.has(key))])
        for (const request of requests) addTo(kept, request, clue);
    return kept;
  }
}
