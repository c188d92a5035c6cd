// Appends in a crash-safe order: payloads, marks, log, the caller's own files, checkpoint, pin. Writing the checkpoint
// is the commit. Entries past it are signed, so they cannot be confused with forged ones. After a crash, the next write
// keeps the entries whose files were fully written, and drops the rest.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import type { Chain } from "./chain.ts";
import { signCheckpoint } from "./checkpoint.ts";
import type { Version } from "./content.ts";
import { type DataDir, FILES } from "./data-dir.ts";
import { appendPrivately, eachLine, syncFolder, writeAfter } from "./disk.ts";
import { commitment, type Entry, FORMAT_VERSION, type Statement, signEntry } from "./entry.ts";
import { History } from "./history.ts";
import { trustedHistory } from "./inspect.ts";
import { withLock } from "./lock.ts";
import { BLANK_MARK, contentHashOf, MARK_BYTES, markLine, pathHashOf } from "./marks.ts";
import { erasedBy, type Step } from "./new-entries.ts";
import { idOfLine, type Origin, Payloads, payloadLine } from "./payloads.ts";
import { stateFolder, writePin } from "./pin.ts";
import type { Signer } from "./signer.ts";

const LINE_FEED = Buffer.from("\n");

/** Replaces a file with what `change` makes of its lines. */
function rewrite(dataDir: DataDir, file: string, change: (line: Buffer) => Buffer | undefined): void {
  const content = (write: (piece: Buffer) => void): void =>
    void eachLine(dataDir.real(file), 0, (line) => {
      const kept = change(line);
      if (kept) write(Buffer.concat([kept, LINE_FEED]));
      return true;
    });
  writeAtomic(dataDir.real(file), content, { tempDir: dataDir.real(FILES.payloads) });
}

/**
 * Removes the payloads and marks of erased entries, and payloads that a crash left without an entry. `entries` is the
 * whole log, which never changes.
 */
function scrub(dataDir: DataDir, entries: readonly Entry[]): void {
  // A temporary file may hold erased content. Under the lock none is in use, whichever machine made it.
  for (const name of fs.readdirSync(dataDir.real(FILES.payloads)))
    if (/\.(?:tmp|draft)$/.test(name)) fs.rmSync(dataDir.real(`${FILES.payloads}/${name}`), { force: true });
  const erased = erasedBy(entries);
  const kept = new Set(entries.filter(({ seq }) => !erased.has(seq)).map(({ payload }) => payload));
  rewrite(dataDir, FILES.pack, (line) => (kept.has(idOfLine(line)) ? line : undefined));
  syncFolder(dataDir.real(FILES.payloads));
  let seq = 0;
  rewrite(dataDir, FILES.marks, (line) => (erased.has(seq++) ? Buffer.from(BLANK_MARK) : line));
}

export function preparePayloads(dataDir: DataDir): void {
  if (dataDir.hasFolder(FILES.payloads) && dataDir.stats(`${FILES.payloads}/.gitignore`)?.size) return;
  if (pathWithin(dataDir.vaultDir.root, plannedRealPath(stateFolder())) !== undefined)
    throw new RotbenchError(
      `the state folder ${stateFolder()} is inside the vault, and would be put back along with it; set XDG_STATE_HOME`,
    );
  const ignore = dataDir.writable(`${FILES.payloads}/.gitignore`);
  fs.mkdirSync(dataDir.real(""), { recursive: true });
  fs.mkdirSync(dataDir.real(FILES.payloads), { recursive: true, mode: 0o700 });
  // The log is signed byte for byte, so git must not change its line ends.
  if (!dataDir.stats(".gitattributes")?.size)
    writeAtomic(dataDir.writable(".gitattributes"), `${FILES.history}/* -text\n`);
  writeAtomic(ignore, "*\n", { mode: 0o600 });
}

/**
 * A folder left by an earlier attempt is emptied, never removed: payloads without it would look like a deleted history.
 */
function prepareFirstHistory(dataDir: DataDir): void {
  const folder = dataDir.writable(FILES.firstHistory);
  fs.mkdirSync(folder, { recursive: true });
  for (const name of fs.readdirSync(folder)) fs.rmSync(`${folder}/${name}`, { recursive: true });
}

/** An entry to append. */
export interface Draft extends Origin, Omit<Statement, "mark" | "payload"> {
  readonly action?: string | undefined;
  /** What an entry that is about no file keeps in its payload. */
  readonly attached?: Buffer | undefined;
  readonly path?: string | undefined;
  /** Stands in for `path`, to delete a file that is known only by its hash. */
  readonly pathHash?: string | undefined;
  /** Called lazily, so that a large batch is never all in memory. */
  readonly version?: (() => Version | undefined) | undefined;
}

export interface Plan {
  readonly drafts: readonly Draft[];
  /** Changes the vault to match, in the order of the drafts. It runs once they are in the log. */
  apply?(): void;
}

/** The digest of the file at a path now. Undefined if there is none. */
export type Probe = (path: string) => string | undefined;

export class Writer {
  /** Empty until the first append, where the vault has no history yet. */
  readonly history: History;
  readonly signer: Signer;
  readonly #dataDir: DataDir;
  readonly #probe: Probe;
  readonly #owner: string | undefined;

  /** `owner` is the key that must own the history; the default is the one that the state folder pins. */
  constructor(dataDir: DataDir, signer: Signer, probe: Probe, owner?: string) {
    this.history = new History(dataDir);
    [this.#dataDir, this.signer, this.#probe, this.#owner] = [dataDir, signer, probe, owner];
  }

  /** Takes the lock, asks `plan` what to append to the current history, and returns once that is on disk. */
  append(plan: (history: History) => Plan): readonly Step[] {
    const { history } = this;
    try {
      preparePayloads(this.#dataDir);
      const lock = {
        folder: this.#dataDir.real(FILES.payloads),
        shown: this.#dataDir.shown(FILES.payloads),
        prefix: "lock.",
      };
      return withLock(lock, () => {
        // A wrong key is a user error, and must not be reported as forgery.
        const signer = this.#owner === this.signer.key ? undefined : this.#owner;
        if (!trustedHistory(history, { signer }) && history.steps.length > 0)
          throw new RotbenchError(`the history of ${this.#dataDir.vaultDir.name} was deleted while it was open`);
        if (history.steps.length > 0) this.#requireAllowed(history.chain);
        if (history.pending.length > 0 || history.torn) this.#recover();
        const { drafts, apply } = plan(history);
        if (drafts.length > 0) return this.#write(drafts, apply);
        this.#pin();
        return [];
      });
    } catch (error) {
      throw errorCode(error) === undefined ? error : ioError("write to", this.#dataDir.shown(""), error);
    }
  }

  #requireAllowed({ keys }: Chain): void {
    const { owner } = this.history;
    const isOwned = (this.#owner ?? owner) === owner;
    if (isOwned && keys.has(this.signer.key)) return;
    const lack = isOwned ? "is not enrolled" : "is not the owner's";
    throw new RotbenchError(`the history of ${this.#dataDir.vaultDir.name} belongs to ${owner}, and this key ${lack}`);
  }

  #recover(): void {
    const { history } = this;
    const payloads = new Payloads(this.#dataDir);
    const wasApplied = ({ entry, mark }: Step): boolean => {
      const path = payloads.details(entry)?.path;
      return !mark || (path !== undefined && history.contentHash(this.#probe(path)) === mark.contentHash);
    };
    // An erasure may have begun, and cannot be taken back.
    const isFinal = history.pending.some(({ entry }) => entry.op === "erase");
    const failed = isFinal ? -1 : history.pending.findIndex((step) => !wasApplied(step));
    const kept = history.pending.slice(0, failed < 0 ? undefined : failed);
    const chain = history.chain.copy();
    for (const { entry, line } of kept) chain.add(entry, line);
    // The kept entries may revoke this key, whose checkpoint would then be a forgery.
    this.#requireAllowed(chain);
    writeAfter(this.#dataDir.real(FILES.log), chain.bytes, Buffer.alloc(0));
    this.#commit(kept, chain, FILES.history);
  }

  #write(drafts: readonly Draft[], apply: Plan["apply"]): Step[] {
    const { history, signer } = this;
    const dataDir = this.#dataDir;
    const chain = history.chain.copy();
    const common = {
      v: FORMAT_VERSION,
      vault: history.vault || randomBytes(16).toString("hex"),
      batch: chain.size,
      time: new Date().toISOString(),
    } as const;
    // A first history is built in a separate folder, and renamed into place.
    const folder = chain.size === 0 ? FILES.firstHistory : FILES.history;
    if (chain.size === 0) prepareFirstHistory(dataDir);
    const steps: Step[] = [];
    const [lines, marks]: [Buffer[], string[]] = [[], []];

    function* payloadLines(): Generator<Buffer> {
      for (const { path, pathHash: known, version: read, attached, ...rest } of drafts) {
        const { actor, source, derivedFrom, action, ...statement } = rest;
        const [seq, version] = [chain.size, read?.()];
        const pathHash = path === undefined ? known : pathHashOf(common.vault, path);
        const contentHash = version && contentHashOf(common.vault, version.digest);
        const mark = pathHash === undefined ? undefined : { pathHash, contentHash };
        const written = mark ? markLine(mark) : BLANK_MARK;
        const payload = payloadLine(
          { seq, path, kind: version?.kind, actor, source, derivedFrom, action },
          version?.bytes ?? attached,
        );
        const commitments = { payload: payload.id, ...(mark && { mark: commitment(written) }) };
        // The file may have gone since the plan was made.
        const op = statement.op === "write" && !version ? "delete" : statement.op;
        const line = signEntry({ ...common, ...statement, ...commitments, op, seq, prev: chain.last }, signer);
        const entry: Entry = JSON.parse(line.toString());
        if (!chain.admits(entry)) throw new RotbenchError(`only the owner's key may record this (${entry.op})`);
        chain.add(entry, line);
        steps.push({ entry, mark });
        lines.push(line, LINE_FEED);
        marks.push(`${written}\n`);
        yield payload.line;
      }
    }

    appendPrivately(dataDir.real(FILES.pack), payloadLines());
    const inFolder = (file: string): string => dataDir.real(file.replace(FILES.history, folder));
    writeAfter(inFolder(FILES.marks), common.batch * MARK_BYTES, Buffer.from(marks.join("")));
    writeAfter(inFolder(FILES.log), history.chain.bytes, Buffer.concat(lines));
    apply?.();
    this.#commit(steps, chain, folder);
    return steps;
  }

  #commit(steps: readonly Step[], chain: Chain, folder: string): void {
    const dataDir = this.#dataDir;
    if (steps.some(({ entry }) => entry.op === "erase"))
      scrub(
        dataDir,
        [...this.history.steps, ...steps].map(({ entry }) => entry),
      );
    const head = { vault: chain.first?.vault ?? "", size: chain.size, root: chain.tree.root() };
    const checkpoint = signCheckpoint(head, this.signer);
    writeAtomic(dataDir.real(`${folder}/checkpoint`), checkpoint.text, { tempDir: dataDir.real(FILES.payloads) });
    syncFolder(dataDir.real(folder));
    if (folder !== FILES.history) {
      fs.renameSync(dataDir.real(folder), dataDir.real(FILES.history));
      for (const parent of [FILES.payloads, "", ".."]) syncFolder(dataDir.real(parent));
    }
    this.history.advance(steps, chain, checkpoint);
    this.#pin();
  }

  #pin(): void {
    const { owner, checkpoint } = this.history;
    if (checkpoint) writePin(this.#dataDir.vaultDir.root, { owner, checkpoint });
  }
}
