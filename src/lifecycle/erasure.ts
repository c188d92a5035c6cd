// Works out all that `forget` does. It writes nothing, so a dry run and a real one cannot differ.
import type { Casebook, Happening } from "../history/casebook.ts";
import { currentStep } from "../history/changes.ts";
import { Place } from "../history/place.ts";
import type { Draft } from "../history/writer.ts";
import { isMarkdown } from "../text/paths.ts";
import { decode } from "../vault/decode.ts";
import { erasedFrom } from "./erased.ts";
import { IndexFile, indexFiles } from "./index-file.ts";
import { type Stores, type Target, textsOf } from "./targets.ts";
import { Erased, type Tombstone, tombstoneOf } from "./tombstone.ts";
import { Traces } from "./traces.ts";

/** A phrase that more notes than this hold is the vault's own, and no sign of one note. */
const MOST_SHARERS = 2;

export interface IndexChange {
  readonly file: IndexFile;
  readonly lines: readonly { readonly line: number; readonly text: string }[];
}

/** An entry that is not one of a target's own, and holds something of one. */
export interface Bystander {
  readonly entry: number;
  readonly what: "index" | "event" | "version";
  readonly path: string | null;
}

export class Erasure {
  readonly stores: Stores;
  readonly targets: readonly Target[];
  /** The paths that will be no more. */
  readonly paths: ReadonlySet<string>;
  readonly traces: Traces;
  readonly indexes: readonly IndexChange[];
  readonly tombstone: Tombstone;
  /** The new versions of indexes to record. Each is made from the recorded one, so nobody else's edit is signed. */
  readonly rewritten: readonly IndexFile[];
  readonly bystanders: readonly Bystander[];
  /** The entries so far that are erased. */
  readonly entries: ReadonlySet<number>;
  readonly #indexes: ReadonlyMap<string, IndexFile>;

  constructor(stores: Stores, targets: readonly Target[], subject: string | undefined) {
    const { memory, casebook } = stores;
    [this.stores, this.targets] = [stores, targets];
    this.paths = new Set(targets.filter(({ whole }) => whole).map(({ path }) => path));
    const texts = targets.flatMap((target) => textsOf(stores, target));
    this.traces = new Traces(texts, [...this.paths], subject);
    const files = indexFiles(memory).filter(({ path }) => !this.paths.has(path));
    this.#indexes = new Map(files.map((file) => [file.path, file]));
    this.indexes = files.map((file) => ({ file, lines: file.drop(this.paths) })).filter(({ file }) => file.isChanged);
    const earlier = erasedFrom(new Place(memory.folder), casebook?.history, memory.custody.payloads);
    this.tombstone = tombstoneOf(texts, this.#surviving(), earlier.tombstones.at(-1)?.key);
    this.rewritten = casebook ? files.flatMap((file) => this.#rewrite(file, casebook)) : [];
    const own = new Set(targets.flatMap(({ steps }) => steps.map(({ entry }) => entry.seq)));
    this.bystanders = casebook ? this.#bystanders(casebook, own) : [];
    this.entries = new Set([...own, ...this.bystanders.map(({ entry }) => entry)]);
  }

  get isEmpty(): boolean {
    return this.targets.length + this.entries.size === 0;
  }

  /** The text of every other note, as it will be. */
  *#surviving(): Generator<string> {
    const { memory, hold } = this.stores;
    for (const path of memory.folder.listing.files)
      if ((isMarkdown(path) || memory.memberAt(path)) && !this.paths.has(path))
        yield this.#indexes.get(path)?.text ?? memory.note(path).text;
    for (const note of hold.notes)
      if (!this.targets.some(({ held }) => held.includes(note))) yield decode(hold.bytes(note) ?? Buffer.of());
  }

  #rewrite(file: IndexFile, { history, payloads }: Casebook): IndexFile[] {
    if (file.wasRecorded(history)) return file.isChanged ? [file] : [];
    const step = currentStep(history.stepsOf(file.path));
    const bytes = step && payloads.content(step.entry);
    const recorded = bytes && new IndexFile(this.stores.memory, file.path, bytes);
    return recorded && recorded.drop(this.paths).length > 0 ? [recorded] : [];
  }

  #bystanders(casebook: Casebook, own: ReadonlySet<number>): Bystander[] {
    const { history } = casebook;
    const sharers = new Map<string, number>();
    for (const text of this.#surviving())
      for (const phrase of new Set(this.traces.in(text).map((trace) => trace.phrase)))
        sharers.set(phrase, (sharers.get(phrase) ?? 0) + 1);
    const tells = (text: string): boolean =>
      this.traces.in(text).some(({ kind, phrase }) => kind !== "text" || (sharers.get(phrase) ?? 0) <= MOST_SHARERS);
    const erased = new Erased([this.tombstone]);
    const namesSubject = (text: string): boolean => this.traces.in(text).some(({ kind }) => kind === "subject");

    const sort = (step: Happening): Bystander["what"] | undefined => {
      const text = casebook.text(step) ?? "";
      if (step.entry.op === "event") return tells([step.action, step.source, text].join("\n")) ? "event" : undefined;
      if (step.entry.op !== "write" || step.path === undefined) return undefined;
      if (this.rewritten.some(({ path }) => path === step.path) && this.#isCurrent(step)) return "index";
      if (this.#isCurrent(step)) return undefined;
      const index = this.#indexes.get(step.path);
      if (index && index.cuts(this.paths, text).length > 0) return "index";
      // Once a note is mended and recorded, this is the one way to be rid of what it used to say.
      const current = currentStep(history.stepsOf(step.path));
      const isMended =
        current && (erased.find(text) || (namesSubject(text) && !namesSubject(casebook.text(current) ?? "")));
      return isMended ? (index ? "index" : "version") : undefined;
    };
    return casebook.all().flatMap((step) => {
      const what = own.has(step.seq) ? undefined : sort(step);
      return what ? [{ entry: step.seq, what, path: step.path ?? null }] : [];
    });
  }

  #isCurrent({ path = "", seq }: Happening): boolean {
    return this.stores.casebook?.history.stepsOf(path).at(-1)?.entry.seq === seq;
  }

  /** The batch. The deletions let a reader that sees it half done make sense of the vault, and are erased with the rest. */
  drafts(): Draft[] {
    const history = this.stores.casebook?.history;
    if (!history) return [];
    const deletions = [...this.paths]
      .filter((path) => currentStep(history.stepsOf(path)))
      .map((path): Draft => ({ op: "delete", reason: "forget", pathHash: history.pathHash(path) }));
    const erases = [...this.entries, ...deletions.map((_, i) => history.steps.length + i)].sort((a, b) => a - b);
    return [
      ...deletions,
      ...this.rewritten.map((file) => file.draft(history)),
      { op: "erase", reason: "forget", erases, attached: Buffer.from(JSON.stringify(this.tombstone)) },
    ];
  }
}
