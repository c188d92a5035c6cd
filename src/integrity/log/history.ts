import { addTo } from "../../base/group.ts";
import { follows, heads } from "./ancestry.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { type DataDir, FILES, folderOfLog } from "./data-dir.ts";
import { type Entry, type Place, parsePlace, placeOf, type Ref } from "./entry.ts";
import { erasuresIn, Log } from "./log.ts";
import { contentHashOf, pathHashOf } from "./marks.ts";
import type { Row, Step } from "./new-entries.ts";
import { type Anchor, type Roles, rolesOf } from "./roles.ts";
import { firstFolderOf, readSetAside } from "./set-aside.ts";
import { type Saved, type Snapshot, stampOf, type Tip } from "./snapshot.ts";
import { Tracking } from "./tracking.ts";

/**
 * The logs of a vault, laid end to end. inspect.ts checks who owns them, and whether they are the newest. One that was
 * resumed from a snapshot gives the same answers, and reads its logs only once it is asked for an older step.
 */
export class History {
  readonly dataDir: DataDir;
  readonly snapshot: Snapshot | undefined;
  anchor: Anchor = {};
  roles: Roles = rolesOf([], {});
  /** The logs that count, the oldest first. */
  logs: readonly Log[] = [];
  /** Intact logs of keys that may not write here. They vouch for nothing. */
  strangers: readonly Log[] = [];
  /** Logs that are read from their private copies wherever git has taken them away. */
  borrowed: readonly string[] = [];
  /** The log for which `catchUp` last failed. */
  damaged: Log | undefined;
  /** The `erase` entries, as they stand in their logs. */
  erasures: readonly Entry[] = [];
  /** Past the newest log's checkpoint. */
  pending: readonly Step[] = [];
  /** The entries whose marks are blank, though no entry here erased them. */
  blank: Set<number> = new Set();
  /** The entry from which the history answers for skills too. It says so by repeating the `covers` of the first. */
  coversSkillsAt: number | undefined;
  /** Goes up whenever the entries are numbered anew, as after a checkout. */
  generation = 0;
  /** While this is set, `#steps` has holes, and `#versions` has only what was added since. */
  #resumed: Snapshot | undefined;
  #steps: Step[] = [];
  #versions: Map<string, Step[]> = new Map();
  #erasedBy: Map<number, Entry> = new Map();
  /** The number of each log's entry 0. */
  #offsets: Map<string, number> = new Map();
  #byId: Map<string, Log> = new Map();
  #tracking: Tracking | undefined;
  #setAside: readonly Log[] | undefined;

  constructor(dataDir: DataDir, snapshot?: Snapshot) {
    [this.dataDir, this.snapshot] = [dataDir, snapshot];
  }

  get tracking(): Tracking | undefined {
    this.#tracking ??= Tracking.of(this.dataDir.vaultDir);
    return this.#tracking;
  }

  get first(): Entry | undefined {
    return this.logs[0]?.chain.start;
  }

  get vault(): string {
    return this.first?.vault ?? "";
  }

  /** The first owner, or whoever took over. */
  get owner(): string {
    return this.roles.line.at(-1) ?? "";
  }

  /** The keys that may append. */
  get keys(): ReadonlySet<string> {
    return new Set([...this.roles.byKey].flatMap(([key, role]) => (role === "successor" ? [] : key)));
  }

  /** That of the newest log. */
  get checkpoint(): Checkpoint | undefined {
    return this.logs.findLast(({ size }) => size > 0)?.checkpoint;
  }

  get torn(): boolean {
    return this.logs.at(-1)?.torn ?? false;
  }

  get size(): number {
    return this.#steps.length;
  }

  /** Indexed by entry number. */
  get steps(): readonly Step[] {
    return this.#whole().#steps;
  }

  /** The steps of each file, oldest first, by the hash of its path. */
  get versions(): ReadonlyMap<string, readonly Step[]> {
    return this.#whole().#versions;
  }

  /** For the number of each erased entry, the entry that erased it. */
  get erasedBy(): ReadonlyMap<number, Entry> {
    return this.#whole().#erasedBy;
  }

  step(seq: number): Step | undefined {
    return this.#steps[seq] ?? (seq >= 0 && seq < this.size ? this.steps[seq] : undefined);
  }

  pathHashes(): Set<string> {
    return new Set([...(this.#resumed?.pathHashes() ?? this.versions.keys()), ...this.#versions.keys()]);
  }

  isOwner(key: string): boolean {
    return this.roles.byKey.get(key) === "owner";
  }

  /** A stranger's too. */
  log(id: string): Log | undefined {
    return this.#byId.get(id);
  }

  pathHash(path: string): string {
    return pathHashOf(this.vault, path);
  }

  contentHash(digest: string | undefined): string | undefined {
    return digest === undefined ? undefined : contentHashOf(this.vault, digest);
  }

  stepsOf(path: string): readonly Step[] {
    return this.latestOf(path).length === 0 ? [] : (this.versions.get(this.pathHash(path)) ?? []);
  }

  /** Some of a file's steps, oldest first. The newest is among them, and so is an owner's newest. */
  latestOf(path: string): readonly Step[] {
    return this.tipOf(this.pathHash(path)).steps;
  }

  /** All of a file's steps, or else its saved tip with what was added since. */
  tipOf(pathHash: string): Tip {
    const tip = this.#resumed?.tipOf(pathHash);
    if (!tip) return { steps: this.versions.get(pathHash) ?? [] };
    for (const step of tip.steps) this.#steps[step.entry.seq] ??= step;
    const added = this.#versions.get(pathHash) ?? [];
    const steps = [...tip.steps.map(({ entry }) => this.#steps[entry.seq] as Step), ...added];
    const isForked = added.some((step, i) => !follows(step, steps[tip.steps.length + i - 1]));
    return { steps, isForked: isForked || tip.isForked !== false };
  }

  /** The versions of a file that no other follows, the newest first. */
  headsOf(pathHash: string): Step[] {
    const { steps, isForked = true } = this.tipOf(pathHash);
    return isForked ? heads(this.versions.get(pathHash) ?? [], this.has) : steps.slice(-1);
  }

  /** Only an owner's own later entry lifts a quarantine. */
  isQuarantined(path: string): boolean {
    return this.latestOf(path).findLast(({ byOwner }) => byOwner)?.entry.reason === "quarantine";
  }

  at(place: Place): Step | undefined {
    const { log, seq } = parsePlace(place);
    const step = this.step((this.#offsets.get(log) ?? Number.NaN) + seq);
    return step && placeOf(step.signed) === place ? step : undefined;
  }

  readonly has = (place: Place): boolean => this.at(place)?.mark !== undefined;

  /** The numbers of the entries that a step refers to, less those that are not here. */
  numbersOf({ signed: { log = "" } }: Pick<Step, "signed">, refs: readonly Ref[]): number[] {
    const offset = this.#offsets.get(log) ?? 0;
    return refs.flatMap((ref) => (typeof ref === "number" ? offset + ref : (this.at(ref)?.entry.seq ?? [])));
  }

  /** The versions that a step follows: the one before it in its log, and those that it names in others. */
  replaced(step: Step): Step[] {
    const steps = this.versions.get(step.mark?.pathHash ?? "") ?? [];
    const before = steps[steps.lastIndexOf(step) - 1];
    const named = (step.signed.replaces ?? []).flatMap((place) => (this.has(place) && this.at(place)) || []);
    return before && before.signed.log === step.signed.log ? [before, ...named] : named;
  }

  /** The logs that were written here, and that git has taken away since. */
  setAside(): readonly Log[] {
    this.#setAside ??= readSetAside(this.dataDir, this.#byId);
    return this.#setAside;
  }

  /** Verifies and adds what was appended since the last call. Returns false if a log is damaged. */
  catchUp(sizes: ReadonlySet<number>, firstFolder: string = firstFolderOf(this) ?? FILES.history): boolean {
    if (this.snapshot?.hasChanged(stampOf(this.dataDir, this.anchor.key, firstFolder)))
      this.#resume(this.snapshot.saved);
    const here = new Set(this.dataDir.logsIn(FILES.history));
    const ids = ["", ...new Set([...here, ...this.borrowed])].sort();
    const isSameSet = ids.length === this.#byId.size && ids.every((id) => this.#byId.has(id));
    const logs: Log[] = [];
    for (const id of ids) {
      const known = this.#byId.get(id);
      const folder = id === "" ? firstFolder : folderOfLog(id, here.has(id) ? FILES.history : FILES.setAside);
      // Only the newest log grows. Git may put a shorter one in place of any, and then it is read anew.
      const isClosed = isSameSet && id !== "" && id !== ids.at(-1);
      const isKept = known?.folder === folder && logs[0]?.chain.startLeaf === this.logs[0]?.chain.startLeaf;
      const isRead = (isKept || (id === "" && known?.folder === folder)) && (isClosed || known?.catchUp(sizes));
      const log = known && (isRead || !this.tracking) ? known : new Log(this.dataDir, id, folder, logs[0]);
      this.damaged = isRead || (log !== known && log.catchUp(sizes)) ? undefined : log;
      if (this.damaged) return false;
      logs.push(log);
    }
    this.lay(logs);
    return true;
  }

  /** Numbers the entries of these logs, which are all that the vault has. */
  lay(all: readonly Log[]): void {
    this.roles = rolesOf(all, this.anchor);
    const [before, logs] = [this.logs, [...this.roles.logs.keys()]];
    const offsetOf = (i: number): number => this.#offsets.get(before[i]?.id ?? "") ?? 0;
    const isLaid = (log: Log, i: number): boolean =>
      logs[i] === log && (i + 1 === before.length || offsetOf(i + 1) - offsetOf(i) === log.size);
    const erasures = erasuresIn(logs);
    if (!before.every(isLaid) || (this.#resumed && erasures.length > this.erasures.length)) {
      this.#clear();
      this.generation++;
    }
    this.erasures = erasures;
    if (all.length !== this.#byId.size || all.some(({ id }) => !this.#byId.has(id))) this.#setAside = undefined;
    this.#byId = new Map(all.map((log) => [log.id, log]));
    [this.logs, this.strangers] = [logs, all.filter((log) => log.size > 0 && !this.roles.logs.has(log))];
    this.#number([]);
    const newest = logs.at(-1);
    this.pending = newest?.pending.map((row) => this.#numbered(row, newest)) ?? [];
  }

  #clear(): void {
    [this.#steps, this.#versions, this.#offsets, this.#erasedBy] = [[], new Map(), new Map(), new Map()];
    [this.#resumed, this.blank, this.coversSkillsAt] = [undefined, new Set(), undefined];
  }

  /** Adds the rows that have no number yet. A step that was `given` out before stays the same object. */
  #number(given: readonly Step[]): void {
    for (const log of this.logs.slice(Math.max(0, this.#offsets.size - 1))) {
      const offset = this.#offsets.get(log.id) ?? this.size;
      this.#offsets.set(log.id, offset);
      for (const row of log.rowsFrom(this.size - offset)) this.#add(given[this.size] ?? this.#numbered(row, log));
    }
  }

  /** With nothing saved, it starts from no log at all. */
  #resume(saved: Saved | undefined): void {
    const all: Log[] = [];
    for (const log of saved?.logs ?? []) all.push(Log.resume(this.dataDir, log, all[0]));
    this.#clear();
    this.generation++;
    [this.logs, this.#byId] = [[...rolesOf(all, this.anchor).logs.keys()], new Map(all.map((log) => [log.id, log]))];
    for (const { id, size } of this.logs) {
      this.#offsets.set(id, this.size);
      this.#steps.length += size;
    }
    for (const step of saved?.ends ?? []) this.#steps[step.entry.seq] = step;
    [this.#resumed, this.coversSkillsAt] = [saved && this.snapshot, saved?.coversSkillsAt];
    [this.erasures, this.#setAside] = [erasuresIn(this.logs), undefined];
  }

  #whole(): this {
    if (!this.#resumed) return this;
    // Reading can fail, so it comes before anything is cleared.
    for (const log of this.logs) log.rowsFrom(0);
    const given = this.#steps;
    this.#clear();
    this.#number(given);
    return this;
  }

  #numbered({ entry: signed, mark }: Row, log: Log): Step {
    const byOwner = signed.key === log.key && this.roles.logs.get(log) === "owner";
    if (log.id === "") return { entry: signed, signed, mark, byOwner };
    const [seq = 0, batch = 0] = this.numbersOf({ signed }, [signed.seq, signed.batch]);
    const erases = signed.erases && this.numbersOf({ signed }, [...(signed.erasesElsewhere ?? []), ...signed.erases]);
    return { entry: { ...signed, seq, batch, ...(erases && { erases }) }, signed, mark, byOwner };
  }

  #add(step: Step): void {
    const { seq, op, covers, mark, erases = [] } = step.entry;
    this.#steps.push(step);
    if (step.mark) addTo(this.#versions, step.mark.pathHash, step);
    else if (mark !== undefined) this.blank.add(seq);
    if (covers && op !== "start") this.coversSkillsAt ??= seq;
    for (const erased of erases) this.#erase(erased, step.entry);
  }

  #erase(seq: number, by: Entry): void {
    this.#erasedBy.set(seq, by);
    this.blank.delete(seq);
    const step = this.#steps[seq];
    if (!step?.mark) return;
    this.#steps[seq] = { ...step, mark: undefined };
    const others = this.#versions.get(step.mark.pathHash)?.filter((other) => other !== step) ?? [];
    if (others.length > 0) this.#versions.set(step.mark.pathHash, others);
    else this.#versions.delete(step.mark.pathHash);
  }
}
