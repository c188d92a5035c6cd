import { RotbenchError } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { obstacleToReplacing } from "../../base/fs/replace-file.ts";
import { addTo } from "../../base/group.ts";
import { Memo } from "../../base/memo.ts";
import { isMarkdown } from "../../base/paths.ts";
import type { Draft } from "../../integrity/log/batch.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import type { Elsewhere } from "../../integrity/log/elsewhere.ts";
import { versionAt } from "../../integrity/log/files.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Details } from "../../integrity/log/payloads.ts";
import type { Note } from "../../notes/note.ts";
import type { FileChange } from "../files/file-edit.ts";
import { FileEdit, indexFiles } from "../files/file-edit.ts";
import { noteOf } from "../files/index-cuts.ts";
import { isNotePath, isText } from "../files/note-file.ts";
import type { Recorded } from "../lineage/revision.ts";
import { type FormerIndex, formerIndexes } from "./former-indexes.ts";
import { isLog, isProse, linesOf, type Mention, redactions } from "./mentions.ts";
import { type Hit, type Request, type Searcher, SearchPlan } from "./search.ts";
import { hashTerms } from "./search-terms.ts";
import { type Linked, linkedFiles, type Storage, type Target, textElsewhere, textsOf } from "./targets.ts";
import { loadTombstones, type Tombstone, Tombstones, tombstoneOf } from "./tombstone.ts";
import { acrossVersions } from "./versions.ts";

/** A phrase that occurs in more notes than this is common wording, and does not identify a note. */
const MAX_SHARERS = 2;

/** A history entry of another file, or an event, that holds some of the erased content. */
export interface OtherEntry {
  readonly entry: number;
  readonly what: "index" | "event" | "version";
  readonly path: string | null;
}

export class Erasure {
  readonly storage: Storage;
  readonly targets: readonly Target[];
  /** The paths that are erased completely. */
  readonly paths: ReadonlySet<string>;
  readonly searcher: Searcher;
  readonly indexes: readonly FileChange[];
  readonly tombstone: Tombstone;
  /**
   * New versions of other files to record. Each starts from the recorded version, so that no unrecorded edit gets
   * signed.
   */
  readonly #rewritten: FileEdit[];
  readonly otherEntries: readonly OtherEntry[];
  /** The numbers of the existing entries to erase. */
  readonly entries: ReadonlySet<number>;
  /** The payloads of other branches to erase. */
  readonly elsewhere: readonly Elsewhere[];
  readonly linked: Linked;
  /** The lines of other notes that are about the targets, as they stand now. */
  readonly mentions: readonly FileChange[];
  readonly redacted: readonly FileChange[];
  readonly #request: Request;
  readonly #indexes: ReadonlyMap<string, FileEdit>;
  readonly #formerIndexes: ReadonlyMap<string, FormerIndex>;
  /** For each key that was found, the other notes that hold it. */
  readonly #holders: Map<string, string[]> = new Map();

  constructor(storage: Storage, targets: readonly Target[], request: Request) {
    const {
      vault,
      lineage: { history },
    } = storage;
    [this.storage, this.targets, this.#request] = [storage, targets, request];
    this.paths = new Set(targets.filter(({ whole }) => whole).map(({ path }) => path));
    this.linked = linkedFiles(storage, targets);
    const files = indexFiles(vault).filter(({ path, original }) => !this.paths.has(path) && isText(original));
    this.#indexes = new Map(files.map((file) => [file.path, file]));
    const cut = files.map((file) => ({ file, lines: file.drop(this.paths) }));
    this.indexes = cut.filter(({ file }) => file.isChanged);
    this.#formerIndexes = new Map(formerIndexes(storage, this.paths, cut).map((index) => [index.file.path, index]));

    const sources = targets.map((target) => ({ ...target, texts: this.#textsOf(target) }));
    const earlier = loadTombstones(new DataDir(vault.folder), history, vault.integrity.payloads).tombstones;
    const surviving = [...this.#surviving()];
    const others = surviving.filter(({ path }) => !this.linked.inside.has(path));
    const claimants = others.filter(({ path }) => !isLog(path) && !this.#indexes.has(path));
    const search = new SearchPlan(sources, claimants, earlier, request);
    this.searcher = search.searcher;
    const found = new Map(surviving.map(({ path, text }) => [path, this.searcher.in(text)]));
    for (const { path } of others)
      for (const key of new Set(found.get(path)?.map((hit) => hit.key))) addTo(this.#holders, key, path);

    const prose = vault.folder.listing.files
      .filter((path) => isNotePath(path) && isProse(path) && !this.paths.has(path) && !this.linked.inside.has(path))
      .filter((path) => this.#indexes.has(path) || found.get(path)?.length !== 0)
      .flatMap((path) => this.#indexes.get(path) ?? this.#open(path));
    const changes = (all: readonly FileEdit[], change: (file: FileEdit) => Mention[]): FileChange[] =>
      all
        .map((file) => ({ file, lines: change(file).map(({ line, text }) => ({ line, text })) }))
        .filter(({ lines }) => lines.length > 0);
    this.mentions = changes(prose, ({ path, original }) => this.#mentionsIn(path, decode(original)));
    const writable = (request.redact ? this.mentions : [])
      .map(({ file }) => file)
      .filter(({ path, original }) => isText(original) && !obstacleToReplacing(vault.folder, path));
    this.redacted = changes(writable, (file) => this.#redact(file));

    const texts = sources.flatMap((source) => source.texts);
    const remaining = [...this.#surviving(this.redacted)].map(({ text }) => text);
    const hashes = tombstoneOf(texts, remaining, earlier.at(-1)?.key);
    this.tombstone = { ...hashes, clues: hashTerms(hashes.key, search.toKeep(found.values())) };
    const own = new Set(targets.flatMap(({ steps }) => steps.map(({ entry }) => entry.seq)));
    // Include unchanged files: the recorded version may hold a line that the file on disk has lost.
    const rewritable = new Set([...files, ...(request.redact ? this.#recordedProse(prose) : [])]);
    this.#rewritten = history ? [...rewritable].flatMap((file) => this.#rewrite(file, history)) : [];
    for (const { file } of this.#formerIndexes.values()) {
      if (file.isChanged && request.redact) this.#redact(file);
      // An entry by the owner would lift a quarantine.
      if (file.isChanged && !history?.isQuarantined(file.path)) this.#rewritten.push(file);
    }
    [this.otherEntries, this.elsewhere] = history ? this.#otherEntries(history, own) : [[], []];
    this.entries = new Set([...own, ...this.otherEntries.map(({ entry }) => entry)]);
  }

  get isEmpty(): boolean {
    return this.targets.length + this.entries.size + this.elsewhere.length + this.redacted.length === 0;
  }

  /** The files that stay and are changed. */
  get edited(): FileEdit[] {
    return [...new Set([...this.indexes, ...this.redacted].map(({ file }) => file))];
  }

  #textsOf(target: Target): string[] {
    const linked = [...this.linked.inside].filter(([, of]) => of === target);
    return [...textsOf(this.storage, target), ...linked.map(([path]) => this.storage.vault.note(path).text)];
  }

  #open(path: string): FileEdit | [] {
    try {
      const version = versionAt(this.storage.vault.folder, path);
      return version?.kind === "file" && version.bytes ? new FileEdit(this.storage.vault, path, version.bytes) : [];
    } catch (error) {
      // The final search reports the file as not searched.
      if (error instanceof RotbenchError) return [];
      throw error;
    }
  }

  /** Every other note, as it will be after the erasure. */
  *#surviving(redacted: readonly FileChange[] = []): Generator<Note> {
    const { vault, quarantine } = this.storage;
    const edited = new Map([...this.#indexes, ...redacted.map(({ file }) => [file.path, file] as const)]);
    for (const path of vault.folder.listing.files)
      if ((isMarkdown(path) || vault.memberAt(path)) && !this.paths.has(path))
        yield noteOf(path, edited.get(path)?.text ?? vault.note(path).text);
    for (const note of quarantine.notes)
      if (!this.targets.some(({ held }) => held.includes(note)))
        yield noteOf(note.path, decode(quarantine.bytes(note) ?? Buffer.of()));
  }

  /** A `likely` hit counts only in a log, and only if no note other than a log has it too. */
  #isCertainIn(path: string): (hit: Hit) => boolean {
    return ({ strength, key }: Hit): boolean =>
      strength === "own" || (strength === "likely" && isLog(path) && (this.#holders.get(key) ?? []).every(isLog));
  }

  #mentionsIn(path: string, text: string): Mention[] {
    return linesOf(text, this.searcher.in(text).filter(this.#isCertainIn(path)));
  }

  #redact(file: FileEdit): Mention[] {
    const lines = this.#mentionsIn(file.path, file.text);
    if (lines.length > 0) file.edit(redactions(file.text, lines));
    return lines;
  }

  #recordedProse(opened: readonly FileEdit[]): FileEdit[] {
    const byPath = new Map(opened.map((file) => [file.path, file]));
    return this.storage.vault.folder.listing.files
      .filter((path) => isProse(path) && !this.paths.has(path) && !this.linked.inside.has(path))
      .filter((path) => currentStep(this.storage.lineage.history?.stepsOf(path)))
      .flatMap((path) => byPath.get(path) ?? this.#open(path));
  }

  #rewrite(file: FileEdit, history: History): FileEdit[] {
    if (file.wasRecorded(history)) return file.isChanged ? [file] : [];
    const bytes = this.storage.lineage.recordedAt(file.path).at(-1)?.bytes();
    if (!bytes || !isText(bytes)) return [];
    const recorded = new FileEdit(this.storage.vault, file.path, bytes);
    if (this.#indexes.has(file.path)) recorded.drop(this.paths);
    if (this.#request.redact) this.#redact(recorded);
    return recorded.isChanged ? [recorded] : [];
  }

  #otherEntries(history: History, own: ReadonlySet<number>): [OtherEntry[], Elsewhere[]] {
    const { lineage } = this.storage;
    const { subject, redact } = this.#request;
    const identifies = ({ kind, strength, key }: Hit): boolean =>
      strength !== "loose" &&
      (kind !== "text" ||
        (strength === "own" && (subject !== undefined || Boolean(redact))) ||
        (this.#holders.get(key)?.length ?? 0) <= MAX_SHARERS);
    const erased = new Tombstones([this.tombstone]);
    const indexAt = (path: string) => this.#indexes.get(path) ?? this.#formerIndexes.get(path)?.file;
    const hitsIn = acrossVersions((text) => this.searcher.in(text));
    const erasedIn = acrossVersions((text) => [...erased.matches(text)]);
    const cutsIn = acrossVersions(
      (text, path) =>
        indexAt(path)
          ?.cuts(this.paths, text)
          .map(({ lines }) => lines) ?? [],
    );
    const ownKeys = (hits: readonly Hit[]): string[] =>
      hits.filter(({ kind, strength }) => kind !== "name" && strength === "own").map(({ key }) => key);
    const keysNow = new Memo<ReadonlySet<string>>();

    const isTelling = ({ action, source }: Pick<Details, "action" | "source">, text: string): boolean =>
      this.searcher.in([action, source, text].join("\n")).some(identifies);

    /** For a version that is not the current one. */
    const mustGo = (path: string, text: string, isHere: boolean): boolean => {
      if (cutsIn(text, path).length > 0) return true;
      const isRedactable = redact && isProse(path) && !history.isQuarantined(path);
      if (isRedactable && hitsIn(text, path).some(this.#isCertainIn(path))) return true;
      // Erase an old version that held the content, if the owner has since removed it from the note.
      const current = currentStep(history.stepsOf(path));
      if ((current || !isHere) && erasedIn(text, path).length > 0) return true;
      const before = subject === undefined ? [] : ownKeys(hitsIn(text, path));
      if (!current || before.length === 0) return false;
      const now = keysNow.get(
        path,
        () => new Set(ownKeys(this.searcher.in(lineage.recorded[current.entry.seq]?.text() ?? ""))),
      );
      return before.some((key) => !now.has(key));
    };
    const classify = (step: Recorded): OtherEntry["what"] | undefined => {
      const { statedPath: path, entry } = step;
      if (entry.op === "event") return isTelling(step, step.text() ?? "") ? "event" : undefined;
      if (entry.op !== "write" || path === undefined) return undefined;
      const isErased =
        history.stepsOf(path).at(-1)?.entry.seq === entry.seq
          ? this.#rewritten.some((file) => file.path === path)
          : mustGo(path, step.text() ?? "", true);
      return !isErased ? undefined : indexAt(path) ? "index" : "version";
    };
    const here = lineage.recorded.flatMap((step) => {
      const what = own.has(step.entry.seq) ? undefined : classify(step);
      return what ? [{ entry: step.entry.seq, what, path: step.statedPath ?? null }] : [];
    });
    const ownElsewhere = new Set(this.targets.flatMap((target) => target.elsewhere));
    const elsewhere = this.storage.elsewhere.filter((version) => {
      if (ownElsewhere.has(version)) return true;
      const [{ path, kind, action }, text] = [version, textElsewhere(this.storage, version)];
      if (path !== undefined) return kind !== undefined && mustGo(path, text, false);
      return (version.entry ? version.entry.op === "event" : action !== undefined) && isTelling(version, text);
    });
    return [here, elsewhere];
  }

  /** A deleted index is recorded without the erased lines and deleted again, so that `restore` can still bring it back. */
  #draftsFor(file: FileEdit, history: History): Draft[] {
    const former = this.#formerIndexes.get(file.path);
    if (!former) return [file.draft(history)];
    const write = { ...file.draft(history), derivedFrom: [former.lastWrite.entry.seq] };
    return currentStep(history.stepsOf(file.path)) ? [write] : [write, { op: "delete", path: file.path }];
  }

  /** The entries to append. The deletions keep a half-finished erasure consistent, and are erased with the rest. */
  drafts(): Draft[] {
    const history = this.storage.lineage.history;
    if (!history) return [];
    const deletions = [...this.paths]
      .filter((path) => currentStep(history.stepsOf(path)))
      .map((path): Draft => ({ op: "delete", reason: "forget", pathHash: history.pathHash(path) }));
    const erases = [...this.entries, ...deletions.map((_, i) => history.steps.length + i)].sort((a, b) => a - b);
    const places = [...new Set(this.elsewhere.map(({ place }) => place))];
    return [
      ...deletions,
      ...this.#rewritten.flatMap((file) => this.#draftsFor(file, history)),
      {
        op: "erase",
        reason: "forget",
        erases,
        ...(places.length > 0 && { erasesElsewhere: places }),
        attached: Buffer.from(JSON.stringify(this.tombstone)),
      },
    ];
  }
}
