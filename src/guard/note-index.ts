import fs from "node:fs";
import { foldCase } from "../base/compare.ts";
import { unlessRefused } from "../base/errors.ts";
import { pathBytes } from "../base/fs/file-names.ts";
import { Folder } from "../base/fs/folder.ts";
import { groupBy } from "../base/group.ts";
import { folderOf, isMarkdown, joinPath, stemOf } from "../base/paths.ts";
import { detached } from "../base/span.ts";
import { couldHold, impose, recognise, type Store } from "../hosts/recognise.ts";
import { Survey } from "../hosts/survey.ts";
import { currentStep, pathOf } from "../integrity/log/changes.ts";
import { versionAt } from "../integrity/log/files.ts";
import { pastLimitReason } from "../notes/frontmatter/fields.ts";
import type { Role } from "../notes/note.ts";
import { isInForce, predecessors } from "../notes/succession.ts";
import { FILLER, isUnspaced, stem, terms } from "../notes/words/terms.ts";
import { isWorthEntering } from "../repo/tree.ts";
import { FileFinder } from "../vault/links/file-finder.ts";
import { looseName, ownNames } from "../vault/links/resolve.ts";
import { findMembers, type Member } from "../vault/members.ts";
import { noteFrom } from "./note-text.ts";
import type { Policy } from "./policy.ts";
import type { VaultState } from "./vault-state.ts";
import { isForeign, isPoisoned } from "./withhold.ts";

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
const MAX_TERMS = 32;
const MAX_COUNTED = 50;
const IN_WORD = /[\p{L}\p{N}]/u;

/** A term counts at the start of a word, so that "deploy" finds "deployment" and "port" does not find "report". */
function occurrences(words: string, term: string): number {
  let found = 0;
  for (let at = words.indexOf(term); at >= 0 && found < MAX_COUNTED; at = words.indexOf(term, at + term.length)) {
    const before = words.charAt(at - 1);
    if (isUnspaced(term) || isUnspaced(before) || !IN_WORD.test(before)) found++;
  }
  return found;
}

/** The matches, the best first, by Okapi BM25. Only `documents` count, so a foreign note cannot affect a rank. */
export function ranked(documents: readonly SearchDocument[], query: string): SearchDocument[] {
  const all = terms(query);
  const significant = all.filter((term) => !FILLER.has(term));
  const wanted = new Set(
    (significant.length > 0 ? significant : all).map((term) => foldCase(stem(term)).replace(/(?<=.{3}[^aeiou])y$/, "")),
  );
  const meanLength = documents.reduce((sum, { words }) => sum + words.length, 0) / documents.length;
  const scores = new Map<SearchDocument, number>();
  for (const term of [...wanted].slice(0, MAX_TERMS)) {
    const hits = documents
      .map((document) => ({ document, times: occurrences(document.words, term) }))
      .filter(({ times }) => times > 0);
    const rarity = Math.log(1 + (documents.length - hits.length + 0.5) / (hits.length + 0.5));
    for (const { document, times } of hits) {
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * document.words.length) / meanLength);
      scores.set(document, (scores.get(document) ?? 0) + (rarity * times) / (times + damping));
    }
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([document]) => document);
}

/** Without a history, only a walk shows a new note. Up to this many, one is cheap enough for every read. */
const FEW_NOTES = 200;
const STALE_AFTER_MS = 10_000;

/** What the index keeps of a note. It serves only to find notes: each is read and checked again before it passes. */
export interface SearchDocument {
  readonly path: string;
  /** Changes with the file, or with its record. */
  readonly stamp: string;
  /** Its name and text, case-folded. */
  readonly words: string;
  readonly isUnrecorded: boolean;
  readonly isForeign: boolean;
  readonly names: readonly string[];
  readonly supersedes: readonly string[];
}

/** Undefined where a file has taken the place of a folder, and the like. Reading the note tells of any other fault. */
function statsOf(file: string): fs.Stats | undefined {
  return unlessRefused(() => fs.lstatSync(pathBytes(file)));
}

/** The notes of a vault, and which of them another supersedes. */
export class NoteIndex {
  documents: Map<string, SearchDocument> = new Map();
  stores: readonly Store[] = [];
  /** How many files the history has that are gone. */
  missing = 0;
  readonly #state: VaultState;
  #members: ReadonlyMap<string, Member> = new Map();
  #superseded: ReadonlySet<string> = new Set();
  /** Notes that were removed with no record. What they superseded stays so. */
  #gone: readonly SearchDocument[] = [];
  #lastWalk:
    | {
        readonly at: number;
        readonly entries: number | undefined;
        readonly generation: number | undefined;
        readonly policy: Policy;
      }
    | undefined;

  constructor(state: VaultState) {
    this.#state = state;
  }

  isSuperseded(path: string): boolean {
    return this.#superseded.has(path);
  }

  /** As of the last walk. A file that it did not find counts as a plain note. */
  roleOf(path: string): Role {
    return this.#members.get(path)?.role ?? "note";
  }

  couldHold(path: string): boolean {
    return this.documents.has(path) || this.stores.some((store) => couldHold(store, path));
  }

  /** Walks the vault again only if something may have been superseded since the last walk. */
  refreshIfStale(): void {
    const { history, policy } = this.#state;
    const lastWalk = this.#lastWalk;
    const isFresh = history
      ? lastWalk?.entries === history.steps.length && lastWalk.generation === history.generation
      : this.documents.size > FEW_NOTES && Date.now() - (lastWalk?.at ?? 0) < STALE_AFTER_MS;
    if (!isFresh || lastWalk?.policy !== policy) this.refresh();
  }

  /** Updates the index for an entry that this guard wrote, which spares a walk. `path` is its note, if it has one. */
  addOwnEntry(seq: number | undefined, path?: string): void {
    const lastWalk = this.#lastWalk;
    if (lastWalk && seq !== undefined && lastWalk.entries === seq) this.#lastWalk = { ...lastWalk, entries: seq + 1 };
    if (path === undefined) return;
    const [old, document] = [this.documents.get(path), this.#document(path, undefined)];
    this.documents.set(path, document);
    if (document.supersedes.length > 0 || old?.supersedes.length) this.#findSuperseded();
  }

  refresh(): void {
    const { vaultDir, history, policy } = this.#state;
    const folder = new Folder(vaultDir.root, isWorthEntering);
    const survey = new Survey(folder);
    const { layout } = policy.config;
    this.stores = layout === undefined ? recognise(survey) : impose(survey, layout, "");
    const members = findMembers(survey, this.stores, policy.config.include);
    this.#members = members;
    const present = new Set<string>();
    const paths = [...folder.listing.files, ...folder.listing.symlinks].filter((path) => {
      const pathHash = history?.pathHash(path) ?? "";
      const isRecorded = currentStep(history?.versions.get(pathHash)) !== undefined;
      if (isRecorded) present.add(pathHash);
      // A recorded note stays one, even if a planted file makes the folder look like something else.
      return (
        (members.has(path) || (isRecorded && isMarkdown(path) && !/(?:^|\/)\./.test(path))) && !policy.ignores(path)
      );
    });
    const known =
      this.#lastWalk?.policy === policy && this.#lastWalk.generation === history?.generation
        ? this.documents
        : undefined;
    this.documents = new Map(paths.sort().map((path) => [path, this.#document(path, known?.get(path))]));
    const gone = [...(history?.versions ?? [])].flatMap(([hash, steps]) =>
      present.has(hash) ? [] : (currentStep(steps) ?? []),
    );
    // What git has taken away was not removed by anyone.
    const lost = gone
      .map((step) => ({ entry: step.entry, path: history && pathOf(history, step, this.#state.payloads()) }))
      .filter(({ path }) => path === undefined || this.#state.status(path, undefined).kind !== "recorded");
    this.missing = lost.filter(({ entry, path }) => (path === undefined ? !entry.local : !policy.ignores(path))).length;
    this.#gone = lost.flatMap(({ path }) => (path === undefined ? [] : [this.#document(path, undefined)]));
    this.#findSuperseded();
    this.#lastWalk = { at: Date.now(), entries: history?.steps.length, generation: history?.generation, policy };
  }

  #document(path: string, known: SearchDocument | undefined): SearchDocument {
    const state = this.#state;
    const stats = statsOf(`${state.vaultDir.root}/${path}`);
    const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs} ${state.history?.stepsOf(path).at(-1)?.entry.seq}`;
    // Git may vouch for a file by what it has checked out, which no stamp shows.
    if (known?.stamp === stamp && !(known.isUnrecorded && state.history?.tracking)) return known;
    const version = versionAt(state.vaultDir, path);
    const isUnrecorded = state.status(path, version).kind === "unrecorded";
    // The recorded text is indexed, since tampering with a note must not bring back the one that it superseded.
    const note = noteFrom(
      path,
      (isUnrecorded ? state.recordedBytes(path) : version?.kind === "file" && version.bytes) || "",
    );
    // An unrecorded file may belong to another scope too, and then its name must not be shown.
    const planted = isUnrecorded && version?.kind === "file" ? noteFrom(path, version.bytes) : undefined;
    const isOthers = planted !== undefined && !pastLimitReason(planted) && isForeign(planted, state.policy);
    const document = { path, stamp, isUnrecorded, words: "", isForeign: isOthers, names: [], supersedes: [] };
    if (pastLimitReason(note)) return document;
    const foreign = isForeign(note, state.policy);
    const named = predecessors(note).map(({ name }) => detached(name));
    return {
      ...document,
      words: foldCase(`${path}\n${note.text}`),
      isForeign: foreign || isOthers,
      names: [stemOf(path), ...ownNames(note)].map((name) => detached(looseName(name))),
      supersedes: named.length > 0 && !foreign && isInForce(note) && !isPoisoned(note, state.policy) ? named : [],
    };
  }

  #findSuperseded(): void {
    const documents = [...this.documents.values()];
    const finder = new FileFinder([...this.documents.keys()]);
    const successors = [...documents, ...this.#gone].filter(({ supersedes }) => supersedes.length > 0);
    const named =
      successors.length === 0
        ? []
        : documents.flatMap(({ path, names }) => [...new Set(names)].map((name) => ({ name, path })));
    const byName = groupBy(named, ({ name }) => name);
    const meant = (name: string, from: string): string[] => {
      const others = (paths: readonly string[]): string[] =>
        paths.filter((path) => path !== from && this.documents.has(path));
      const candidates = [
        others(["", ".md"].map((ending) => joinPath(folderOf(from), name + ending))),
        others(finder.find(name, from)),
        others(byName.get(looseName(name))?.map(({ path }) => path) ?? []),
      ].find(({ length }) => length > 0);
      return candidates?.length === 1 ? candidates : [];
    };
    this.#superseded = new Set(
      successors.flatMap(({ path, supersedes }) => supersedes.flatMap((name) => meant(name, path))),
    );
  }
}
