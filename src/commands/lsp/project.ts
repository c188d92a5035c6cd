// Decides when one folder is audited. Two threads take turns: one answers keystrokes from the audit that it last made,
// while the other makes the next. So no keystroke waits for an audit, and no vault is copied between threads.
import { causeOf } from "../../base/errors.ts";
import { foldersUpFrom } from "../../base/fs/real-path.ts";
import { FolderWatcher, SETTLE_MS } from "../../base/fs/watch.ts";
import type { Finding } from "../../checks/finding.ts";
import { isNamedAsNote } from "../../engine/audit-note.ts";
import type { Stage } from "../../engine/editing/kept-audit.ts";
import { Auditor } from "./auditor.ts";

/** The pause in typing after which the whole folder is audited. */
const IDLE_MS = 500;
/** A build may write files for minutes, and the audits should not take a whole core meanwhile. */
const MAX_REST_MS = 2000;
/** What git ignores seldom matters, and a log or a build there may be written all day. */
const IGNORED_MS = 30_000;

/** What a project needs of the editor. Paths start at the project's root. */
export interface Editor {
  /** The text of each open note. */
  texts(): Map<string, string>;
  /** `findings` are those of the file's present text. `evenIfNone` tells the editor that a note was checked. */
  show(file: string, findings: readonly Finding[], evenIfNone?: boolean): void;
  complain(message: string): void;
}

export class Project {
  readonly #editor: Editor;
  readonly #watcher = new FolderWatcher((file) => this.#fileChanged(file));
  /** The files and folders that git ignores. */
  #ignored: ReadonlySet<string> = new Set();
  #ignoredTimer: NodeJS.Timeout | undefined;
  #front: Auditor;
  #back: Auditor;
  /** Whether `#front` holds an audit. */
  #hasMemory = false;
  /** The files that may be showing findings. */
  #shown: Set<string> = new Set();
  /** The files that wait for each stage. */
  readonly #queues: Readonly<Record<Stage, Set<string>>> = { note: new Set(), claims: new Set() };
  #isRechecking = false;
  #claimsTimer: NodeJS.Timeout | undefined;
  #claimsMs = 0;
  #auditTimer: NodeJS.Timeout | undefined;
  #audit: Promise<void> | undefined;
  #restUntil = 0;
  /** Whether something has changed since the last audit began. */
  #isStale = true;
  #hasDiskChanged = true;
  #isClosed = false;
  readonly #complaints: Map<"audit" | "watch" | "recheck", string> = new Map();

  constructor(root: string, editor: Editor) {
    this.#editor = editor;
    [this.#front, this.#back] = [new Auditor(root), new Auditor(root)];
    this.#auditIn(0);
  }

  opened(file: string): void {
    this.#queue(file);
  }

  edited(file: string): void {
    this.#auditIn(IDLE_MS);
    this.#queue(file);
  }

  /** A later event does not put the audit off, since they may never cease. */
  diskChanged(): void {
    if (this.#hasDiskChanged && this.#auditTimer) return;
    this.#hasDiskChanged = true;
    this.#auditIn(Math.max(SETTLE_MS, this.#restUntil - performance.now()));
  }

  /** Resolves once an audit has seen every change so far. */
  async settled(): Promise<void> {
    await this.#audit;
    await this.#startAudit();
  }

  close(): void {
    this.#showAll(new Map(), () => true);
    this.#isClosed = true;
    for (const timer of [this.#auditTimer, this.#claimsTimer, this.#ignoredTimer]) clearTimeout(timer);
    for (const part of [this.#watcher, this.#front, this.#back]) part.close();
  }

  #fileChanged(file: string): void {
    if (isNamedAsNote(file) || !foldersUpFrom(file).some((entry) => this.#ignored.has(entry))) this.diskChanged();
    else this.#ignoredTimer ??= setTimeout(() => this.diskChanged(), IGNORED_MS);
  }

  #auditIn(ms: number): void {
    if (this.#isClosed) return;
    this.#isStale = true;
    clearTimeout(this.#auditTimer);
    this.#auditTimer = setTimeout(() => void this.#startAudit(), ms);
  }

  #startAudit(): Promise<void> | undefined {
    clearTimeout(this.#auditTimer);
    this.#auditTimer = undefined;
    if (!this.#isStale || this.#isClosed) return this.#audit;
    this.#audit ??= this.#runAudit().finally(() => {
      this.#audit = undefined;
      if (!this.#auditTimer) void this.#startAudit();
    });
    return this.#audit;
  }

  async #runAudit(): Promise<void> {
    const started = performance.now();
    const auditor = this.#back;
    this.#isStale = false;
    if (this.#hasDiskChanged) await this.#attempt("watch", () => this.#watch(auditor));
    if (this.#isClosed) return;
    const texts = this.#editor.texts();
    const findings = await this.#attempt("audit", () => auditor.call("audit", texts));
    if (this.#isClosed) return;
    this.#restUntil = performance.now() + Math.min(MAX_REST_MS, performance.now() - started);
    this.#hasMemory = findings !== undefined;
    if (findings) [this.#front, this.#back] = [auditor, this.#front];
    const now = this.#editor.texts();
    const isCurrent = (file: string): boolean => !findings || !now.has(file) || now.get(file) === texts.get(file);
    this.#showAll(findings ?? new Map(), isCurrent);
    for (const file of now.keys()) this.#queue(file);
  }

  /** Watching begins before the audit reads, and a folder that was new may have gained others by then. */
  async #watch(auditor: Auditor): Promise<void> {
    this.#hasDiskChanged = false;
    clearTimeout(this.#ignoredTimer);
    this.#ignoredTimer = undefined;
    for (let tries = 3; tries > 0; tries--) {
      const { folders, ignored } = await auditor.call("places");
      this.#ignored = new Set(ignored);
      if (this.#isClosed || !this.#watcher.follow(folders)) return;
    }
  }

  #showAll(findings: ReadonlyMap<string, readonly Finding[]>, isCurrent: (file: string) => boolean): void {
    const files = [...new Set([...this.#shown, ...findings.keys()])];
    for (const file of files.filter(isCurrent)) this.#editor.show(file, findings.get(file) ?? []);
    this.#shown = new Set(files.filter((file) => findings.has(file) || !isCurrent(file)));
  }

  #queue(file: string): void {
    if (!this.#hasMemory) return;
    this.#queues.note.add(file);
    clearTimeout(this.#claimsTimer);
    void this.#drain("note");
  }

  /** Keystrokes that come during a check are answered together. */
  async #drain(stage: Stage): Promise<void> {
    if (this.#isRechecking) return;
    this.#isRechecking = true;
    const { note, claims } = this.#queues;
    for (const file of this.#queues[stage]) {
      if (stage === "claims" && note.size > 0) break;
      this.#queues[stage].delete(file);
      await this.#attempt("recheck", () => this.#recheck(file, stage));
    }
    this.#isRechecking = false;
    if (note.size > 0) return this.#drain("note");
    // Claims that take long wait for a pause as long, so that they seldom hold up a keystroke.
    if (claims.size > 0) this.#claimsTimer = setTimeout(() => void this.#drain("claims"), this.#claimsMs);
  }

  async #recheck(file: string, stage: Stage): Promise<void> {
    const [auditor, text, started] = [this.#front, this.#editor.texts().get(file), performance.now()];
    if (text === undefined || this.#isClosed) return;
    const { findings, isMemory, isAudited } = await auditor.call("recheck", file, text, stage);
    if (stage === "claims") this.#claimsMs = Math.min(IDLE_MS, performance.now() - started);
    if (auditor !== this.#front || !this.#hasMemory || this.#isClosed) return;
    if (this.#editor.texts().get(file) !== text) return;
    this.#shown.add(file);
    this.#editor.show(file, findings, isMemory);
    if (isAudited || stage === "claims") return;
    this.#queues.claims.add(file);
    if (!this.#isStale && !this.#audit) this.#auditIn(IDLE_MS);
  }

  /** A failure is told once, until the step has worked again or fails in another way. */
  async #attempt<T>(step: "audit" | "watch" | "recheck", work: () => Promise<T>): Promise<T | undefined> {
    try {
      const result = await work();
      this.#complaints.delete(step);
      return result;
    } catch (error) {
      const message = causeOf(error);
      if (!this.#isClosed && ![...this.#complaints.values()].includes(message)) this.#editor.complain(message);
      this.#complaints.set(step, message);
      return undefined;
    }
  }
}
