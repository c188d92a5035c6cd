import fs from "node:fs";
import { foldCase } from "../base/compare.ts";
import { pathBytes } from "../base/fs/file-names.ts";
import { Folder } from "../base/fs/folder.ts";
import { groupBy } from "../base/group.ts";
import { folderOf, isMarkdown, joinPath, stemOf } from "../base/paths.ts";
import { detached } from "../base/span.ts";
import { couldHold, impose, recognise, type Store } from "../hosts/recognise.ts";
import { Survey } from "../hosts/survey.ts";
import { currentStep } from "../integrity/log/changes.ts";
import { versionAt } from "../integrity/log/files.ts";
import { pastLimitReason } from "../notes/frontmatter/fields.ts";
import { isInForce, predecessors } from "../notes/succession.ts";
import { isWorthEntering } from "../repo/repository.ts";
import { FileFinder } from "../vault/links/file-finder.ts";
import { looseName, ownNames } from "../vault/links/resolve.ts";
import { findMembers } from "../vault/members.ts";
import type { Gate } from "./gate.ts";
import { noteFrom } from "./note-text.ts";
import type { Policy } from "./policy.ts";
import { isForeign, isPoisoned } from "./withhold.ts";

/** Without a history, only a walk shows a new note. Up to this many, one is cheap enough for every read. */
const FEW_NOTES = 200;
const STALE_AFTER_MS = 10_000;

/** What is remembered of a note, to find it by. No verdict that lets a note pass rests on it. */
export interface Card {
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
  try {
    return fs.lstatSync(pathBytes(file));
  } catch {
    return undefined;
  }
}

/** The notes of a vault, and which of them another supersedes. */
export class Catalogue {
  cards: Map<string, Card> = new Map();
  stores: readonly Store[] = [];
  /** How many files the history has that are gone. */
  missing = 0;
  readonly #gate: Gate;
  #superseded: ReadonlySet<string> = new Set();
  /** Notes that were removed with no record. What they superseded stays so. */
  #gone: readonly Card[] = [];
  #taken: { readonly at: number; readonly entries: number | undefined; readonly policy: Policy } | undefined;

  constructor(gate: Gate) {
    this.#gate = gate;
  }

  isSuperseded(path: string): boolean {
    return this.#superseded.has(path);
  }

  couldHold(path: string): boolean {
    return this.cards.has(path) || this.stores.some((store) => couldHold(store, path));
  }

  /** Walks the vault again only if something may have been superseded since the last walk. */
  freshen(): void {
    const { history, policy } = this.#gate;
    const taken = this.#taken;
    const isFresh = history
      ? taken?.entries === history.steps.length
      : this.cards.size > FEW_NOTES && Date.now() - (taken?.at ?? 0) < STALE_AFTER_MS;
    if (!isFresh || taken?.policy !== policy) this.refresh();
  }

  /** Takes in our own entry, about `path` or about no note, so that it calls for no walk. */
  noteOwn(seq: number | undefined, path?: string): void {
    const taken = this.#taken;
    if (taken && seq !== undefined && taken.entries === seq) this.#taken = { ...taken, entries: seq + 1 };
    if (path === undefined) return;
    const [old, card] = [this.cards.get(path), this.#card(path, undefined)];
    this.cards.set(path, card);
    if (card.supersedes.length > 0 || old?.supersedes.length) this.#findSuperseded();
  }

  refresh(): void {
    const { site, history, policy } = this.#gate;
    const folder = new Folder(site.root, isWorthEntering);
    const survey = new Survey(folder);
    const { layout } = policy.config;
    this.stores = layout === undefined ? recognise(survey) : impose(survey, layout, "");
    const members = findMembers(survey, this.stores);
    const present = new Set<string>();
    const paths = [...folder.listing.files, ...folder.listing.symlinks].filter((path) => {
      const pathHash = history?.pathHash(path) ?? "";
      const isRecorded = currentStep(history?.versions.get(pathHash)) !== undefined;
      if (isRecorded) present.add(pathHash);
      // A recorded note stays one, even if a planted file makes the folder look like something else.
      return (
        (members.has(path) || (isRecorded && isMarkdown(path) && !/(?:^|\/)\./.test(path))) && !policy.leavesOut(path)
      );
    });
    const known = this.#taken?.policy === policy ? this.cards : undefined;
    this.cards = new Map(paths.sort().map((path) => [path, this.#card(path, known?.get(path))]));
    const gone = [...(history?.versions ?? [])].flatMap(([hash, steps]) =>
      present.has(hash) ? [] : (currentStep(steps) ?? []),
    );
    const lost = gone.map(({ entry }) => ({ entry, path: this.#gate.payloads().details(entry)?.path }));
    this.missing = lost.filter(({ entry, path }) =>
      path === undefined ? !entry.local : !policy.leavesOut(path),
    ).length;
    this.#gone = lost.flatMap(({ path }) => (path === undefined ? [] : [this.#card(path, undefined)]));
    this.#findSuperseded();
    this.#taken = { at: Date.now(), entries: history?.steps.length, policy };
  }

  #card(path: string, known: Card | undefined): Card {
    const gate = this.#gate;
    const stats = statsOf(`${gate.site.root}/${path}`);
    const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs} ${gate.history?.stepsOf(path).at(-1)?.entry.seq}`;
    if (known?.stamp === stamp) return known;
    const version = versionAt(gate.site, path);
    const isUnrecorded = gate.standing(path, version).kind === "unrecorded";
    // Spoiling a note must not bring back the one that it superseded.
    const note = noteFrom(
      path,
      (isUnrecorded ? gate.recordedBytes(path) : version?.kind === "file" && version.bytes) || "",
    );
    // A file that was never recorded may be another's too, and then its name is not to be shown.
    const planted = isUnrecorded && version?.kind === "file" ? noteFrom(path, version.bytes) : undefined;
    const isOthers = planted !== undefined && !pastLimitReason(planted) && isForeign(planted, gate.policy);
    const card = { path, stamp, isUnrecorded, words: "", isForeign: isOthers, names: [], supersedes: [] };
    if (pastLimitReason(note)) return card;
    const foreign = isForeign(note, gate.policy);
    const named = predecessors(note).map(({ name }) => detached(name));
    return {
      ...card,
      words: foldCase(`${path}\n${note.text}`),
      isForeign: foreign || isOthers,
      names: [stemOf(path), ...ownNames(note)].map((name) => detached(looseName(name))),
      supersedes: named.length > 0 && !foreign && isInForce(note) && !isPoisoned(note, gate.policy) ? named : [],
    };
  }

  #findSuperseded(): void {
    const cards = [...this.cards.values()];
    const finder = new FileFinder([...this.cards.keys()]);
    const successors = [...cards, ...this.#gone].filter(({ supersedes }) => supersedes.length > 0);
    const named =
      successors.length === 0
        ? []
        : cards.flatMap(({ path, names }) => [...new Set(names)].map((name) => ({ name, path })));
    const byName = groupBy(named, ({ name }) => name);
    const meant = (name: string, from: string): string[] => {
      const others = (paths: readonly string[]): string[] =>
        paths.filter((path) => path !== from && this.cards.has(path));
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
