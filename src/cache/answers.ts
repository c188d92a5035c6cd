// What the checks said of each note in the last run. The first line of the file has a digest of each input. Then comes
// a line for each note, in order.
import { digest } from "../text/digest.ts";
import { consult, consulting } from "../vault/consulted.ts";
import { indexedFactsOf, type KeptFacts, keptFactsOf, type Note, restoreKeptFacts } from "../vault/note.ts";
import type { Recall, Vault } from "../vault/vault.ts";
import { cacheStem, readLines, sizeOf, writeLines } from "./cache-file.ts";
import { isShareable } from "./fact-store.ts";
import { isSafeToSave, privateValues } from "./private-text.ts";
import type { Versions } from "./versions.ts";

/** All that answers may rest on besides the notes, by name. No answer is used again once any of it has changed. */
export interface Inputs {
  /** What the run has used so far; undefined if it used something that has no name. */
  used(): readonly string[] | undefined;
  digestOf(name: string): string;
}

/** The other notes that it consulted, by number, and the answer. */
type Answer = readonly [consulted: readonly number[], value?: unknown];
type ByQuestion = Record<string, Answer | undefined>;
/** `indexed` is a digest of the note's indexed facts. A note that is not shareable has nothing else. */
type Line = readonly [indexed: string, version?: string, kept?: KeptFacts, answers?: ByQuestion];

interface Page {
  readonly number: number;
  /** The line of an unchanged note. */
  line: Buffer | undefined;
  earlier: ByQuestion | undefined;
  /** What this run asked. */
  readonly asked: ByQuestion;
  indexed: string | undefined;
}

const COMMIT = /commit [\da-f]+"/g;

const answersFile = (root: string): string => `${cacheStem(root)}.answers`;

export const answerBytes = (root: string): number => sizeOf(answersFile(root));

const indexedDigest = (note: Note): string => digest(JSON.stringify(indexedFactsOf(note)));

export class Answers {
  /** The notes that have no answers yet. */
  readonly unanswered: readonly Note[];
  readonly #vault: Vault;
  readonly #versions: Versions;
  readonly #inputs: Inputs;
  readonly #file: string;
  readonly #pages: Map<Note, Page> = new Map();
  /** The numbers of the notes whose text is not the one that the last run had. */
  readonly #changed: Set<number> = new Set();
  readonly #digests: Map<string, string> = new Map();
  #isAllAsBefore = true;

  constructor(vault: Vault, versions: Versions, inputs: Inputs) {
    [this.#vault, this.#versions, this.#inputs] = [vault, versions, inputs];
    this.#file = answersFile(vault.folder.root);
    for (const [number, note] of vault.notes.entries())
      this.#pages.set(note, { number, line: undefined, earlier: undefined, asked: {}, indexed: undefined });
    if (!this.#load()) {
      for (const page of this.#pages.values()) page.line = page.earlier = undefined;
      this.#isAllAsBefore = false;
    }
    this.unanswered = vault.notes.filter((note) => !this.#pages.get(note)?.earlier);
  }

  readonly recall: Recall = <T>(note: Note, question: unknown, answer: () => T): T => {
    const page = this.#pages.get(note);
    if (!page) return answer();
    const key = typeof question === "string" ? question : digest(JSON.stringify(question));
    const known = page.asked[key] ?? page.earlier?.[key];
    if (known && (page.asked[key] || !known[0].some((other) => this.#changed.has(other)))) {
      page.asked[key] = known;
      consult(note);
      for (const other of known[0]) consult(this.#vault.notes[other] as Note);
      // JSON has made null of undefined.
      return (known[1] ?? undefined) as T;
    }
    const consulted = new Set([note]);
    const value = consulting(consulted, answer);
    page.indexed ??= indexedDigest(note);
    const notes = [...consulted];
    const mayKeep = notes.every((one) => this.#pages.has(one) && isShareable(one));
    if (mayKeep && isSafeToSave(JSON.stringify([value]), notes.flatMap(privateValues))) {
      page.asked[key] = [notes.slice(1).map((other) => this.#pages.get(other)?.number as number), value];
      page.line = undefined;
      this.#isAllAsBefore = false;
    }
    for (const one of notes) consult(one);
    return value;
  };

  /** Keeps the answers that this run asked for, and drops the rest. */
  save(): void {
    const used = this.#inputs.used();
    if (!used || !this.#versions.steady) return;
    const lines = this.#vault.notes.map((note) => this.#lineOf(note));
    if (this.#isAllAsBefore && used.length === this.#digests.size) return;
    const head = JSON.stringify(used.map((name) => [name, this.#digestOf(name)]));
    // The inputs are named by their paths.
    if (this.#versions.steady && isSafeToSave(head.replace(COMMIT, ""), [])) writeLines(this.#file, [head, ...lines]);
  }

  #digestOf(name: string): string {
    if (!this.#digests.has(name)) this.#digests.set(name, this.#inputs.digestOf(name));
    return this.#digests.get(name) as string;
  }

  /** Returns false if no answer of the last run can be used. */
  #load(): boolean {
    const lines = readLines(this.#file);
    const head = lines.shift();
    const inputs: [name: string, digest: string][] | undefined = head && JSON.parse(head.toString());
    if (!inputs?.every(([name, before]) => this.#digestOf(name) === before)) return false;
    // All are parsed before the first note is hashed, which leaves most of the hashing to a worker.
    const parsed = lines.map((line): Line => JSON.parse(line.toString()));
    return this.#vault.notes.every((note, i) => this.#restore(note, lines[i] as Buffer, parsed[i] as Line));
  }

  /** Returns false if the note has changed in what all answers may rest on. */
  #restore(note: Note, line: Buffer, parsed: Line): boolean {
    const { 0: indexed, 1: before, 2: kept = [], 3: answers } = parsed;
    const page = this.#pages.get(note) as Page;
    if (before === this.#versions.of(note.path)) {
      restoreKeptFacts(note, kept);
      page.line = line;
      page.earlier = answers;
    } else {
      if (indexed !== indexedDigest(note)) return false;
      this.#changed.add(page.number);
      if (before !== undefined) this.#isAllAsBefore = false;
    }
    page.indexed = indexed;
    return true;
  }

  #lineOf(note: Note): Buffer | string {
    const { line, earlier, asked, indexed = indexedDigest(note) } = this.#pages.get(note) as Page;
    if (line && Object.keys(asked).length === Object.keys(earlier ?? {}).length) return line;
    if (line) this.#isAllAsBefore = false;
    if (!isShareable(note)) return JSON.stringify([indexed] satisfies Line);
    const values = privateValues(note);
    const kept = keptFactsOf(note);
    const safe: KeptFacts = isSafeToSave(JSON.stringify(kept), values) ? kept : [];
    return JSON.stringify([indexed, this.#versions.of(note.path), safe, asked] satisfies Line);
  }
}
