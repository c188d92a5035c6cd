import { heads } from "./ancestry.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { type DataDir, FILES, folderOfLog } from "./data-dir.ts";
import { type Entry, type Place, parsePlace, placeOf, type Ref } from "./entry.ts";
import { erasuresIn, Log } from "./log.ts";
import { contentHashOf, pathHashOf } from "./marks.ts";
import type { Row, Step } from "./new-entries.ts";
import { Numbering } from "./numbering.ts";
import { ResumedNumbering } from "./resumed-numbering.ts";
import { type Anchor, type Roles, rolesOf } from "./roles.ts";
import { firstFolderOf, readSetAside } from "./set-aside.ts";
import { type Snapshot, stampOf, type Tip } from "./snapshot.ts";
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
  /** Goes up whenever the entries are numbered anew, as after a checkout. */
  generation = 0;
  #numbering: Numbering = new Numbering();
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
    return this.#numbering.steps.length;
  }

  get blank(): ReadonlySet<number> {
    return this.#numbering.blank;
  }

  get coversSkillsAt(): number | undefined {
    return this.#numbering.coversSkillsAt;
  }

  get steps(): readonly Step[] {
    return this.#whole().steps;
  }

  get versions(): ReadonlyMap<string, readonly Step[]> {
    return this.#whole().versions;
  }

  get erasedBy(): ReadonlyMap<number, Entry> {
    return this.#whole().erasedBy;
  }

  get #resumed(): ResumedNumbering | undefined {
    return this.#numbering instanceof ResumedNumbering ? this.#numbering : undefined;
  }

  step(seq: number): Step | undefined {
    return this.#numbering.steps[seq] ?? (seq >= 0 && seq < this.size ? this.steps[seq] : undefined);
  }

  pathHashes(): Set<string> {
    return new Set(this.#resumed?.pathHashes() ?? this.versions.keys());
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
    return this.#resumed?.tipOf(pathHash) ?? { steps: this.versions.get(pathHash) ?? [] };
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
    const step = this.step((this.#numbering.offsets.get(log) ?? Number.NaN) + seq);
    return step && placeOf(step.signed) === place ? step : undefined;
  }

  readonly has = (place: Place): boolean => this.at(place)?.mark !== undefined;

  /** The numbers of the entries that a step refers to, less those that are not here. */
  numbersOf({ signed: { log = "" } }: Pick<Step, "signed">, refs: readonly Ref[]): number[] {
    const offset = this.#numbering.offsets.get(log) ?? 0;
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
    if (this.snapshot?.hasChanged(stampOf(this.dataDir, this.anchor.key, firstFolder))) this.#resume(this.snapshot);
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
    const logs = [...this.roles.logs.keys()];
    const erasures = erasuresIn(logs);
    if (!this.#numbering.holds(this.logs, logs) || (this.#resumed && erasures.length > this.erasures.length)) {
      this.#numbering = new Numbering();
      this.generation++;
    }
    this.erasures = erasures;
    if (all.length !== this.#byId.size || all.some(({ id }) => !this.#byId.has(id))) this.#setAside = undefined;
    this.#byId = new Map(all.map((log) => [log.id, log]));
    [this.logs, this.strangers] = [logs, all.filter((log) => log.size > 0 && !this.roles.logs.has(log))];
    this.#numbering.extend(logs, (row, log) => this.#numbered(row, log));
    const newest = logs.at(-1);
    this.pending = newest?.pending.map((row) => this.#numbered(row, newest)) ?? [];
  }

  /** With nothing saved, it starts from no log at all. */
  #resume(snapshot: Snapshot): void {
    const all: Log[] = [];
    for (const log of snapshot.saved?.logs ?? []) all.push(Log.resume(this.dataDir, log, all[0]));
    [this.logs, this.#byId] = [[...rolesOf(all, this.anchor).logs.keys()], new Map(all.map((log) => [log.id, log]))];
    this.#numbering = snapshot.saved ? new ResumedNumbering(snapshot, this.logs) : new Numbering();
    this.generation++;
    [this.erasures, this.#setAside] = [erasuresIn(this.logs), undefined];
  }

  /** A step that was given out before stays the same object. */
  #whole(): Numbering {
    const given = this.#resumed?.steps;
    if (!given) return this.#numbering;
    // Reading can fail, so it comes before anything is replaced.
    for (const log of this.logs) log.rowsFrom(0);
    this.#numbering = new Numbering();
    this.#numbering.extend(this.logs, (row, log) => given[this.size] ?? this.#numbered(row, log));
    return this.#numbering;
  }

  #numbered({ entry: signed, mark }: Row, log: Log): Step {
    const byOwner = signed.key === log.key && this.roles.logs.get(log) === "owner";
    if (log.id === "") return { entry: signed, signed, mark, byOwner };
    const [seq = 0, batch = 0] = this.numbersOf({ signed }, [signed.seq, signed.batch]);
    const erases = signed.erases && this.numbersOf({ signed }, [...(signed.erasesElsewhere ?? []), ...signed.erases]);
    return { entry: { ...signed, seq, batch, ...(erases && { erases }) }, signed, mark, byOwner };
  }
}
