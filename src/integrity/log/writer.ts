// Appends in a crash-safe order: payloads, marks, log, the caller's own files, checkpoint, pin. Writing the checkpoint
// is the commit. Entries past it are signed, so they cannot be confused with forged ones. After a crash, the next write
// keeps the entries whose files were fully written, and drops the rest.

import fs from "node:fs";
import { errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import { Batch, type Draft } from "./batch.ts";
import type { Chain } from "./chain.ts";
import { signCheckpoint } from "./checkpoint.ts";
import { type DataDir, FILES } from "./data-dir.ts";
import { appendPrivately, smallText, syncFolder, writeAfter } from "./disk.ts";
import { History } from "./history.ts";
import { trustedHistory } from "./inspect.ts";
import { withLock } from "./lock.ts";
import type { Log } from "./log.ts";
import { MARK_BYTES } from "./marks.ts";
import type { Row, Step } from "./new-entries.ts";
import { logToWrite, markOpen } from "./open-log.ts";
import { updateIndex } from "./pack-index.ts";
import { Payloads } from "./payloads.ts";
import { stateFolder, writePin } from "./pin.ts";
import { saveSnapshot } from "./save-snapshot.ts";
import { scrub } from "./scrub.ts";
import { setAside } from "./set-aside.ts";
import type { Signer } from "./signer.ts";

export function preparePayloads(dataDir: DataDir): void {
  if (dataDir.hasFolder(FILES.payloads) && dataDir.stats(`${FILES.payloads}/.gitignore`)?.size) return;
  if (pathWithin(dataDir.vaultDir.root, plannedRealPath(stateFolder())) !== undefined)
    throw new RotbenchError(
      `the state folder ${stateFolder()} is inside the vault, and would be put back along with it; set XDG_STATE_HOME`,
    );
  const ignore = dataDir.writable(`${FILES.payloads}/.gitignore`);
  fs.mkdirSync(dataDir.real(""), { recursive: true });
  fs.mkdirSync(dataDir.real(FILES.payloads), { recursive: true, mode: 0o700 });
  writeAtomic(ignore, "*\n", { mode: 0o600 });
}

/**
 * A folder left by an earlier attempt is emptied, never removed: payloads without it would look like a deleted history.
 */
function prepareNewLog({ dataDir, id }: Log): void {
  const folder = dataDir.writable(FILES.firstHistory);
  fs.mkdirSync(folder, { recursive: true });
  for (const name of fs.readdirSync(folder)) fs.rmSync(`${folder}/${name}`, { recursive: true });
  // A log is signed byte for byte, so git must not change its line ends. The rule of version 1 reaches no later log.
  const attributes = smallText(dataDir.real(".gitattributes"), 1 << 16);
  const rules = attributes?.replace(/^history\/\* -text/m, "history/** -text") || "history/** -text\n";
  if (rules !== attributes && (id === "" || attributes)) writeAtomic(dataDir.writable(".gitattributes"), rules);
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
  constructor(subject: DataDir | History, signer: Signer, probe: Probe, owner?: string) {
    this.history = subject instanceof History ? subject : new History(subject);
    [this.#dataDir, this.signer, this.#probe, this.#owner] = [this.history.dataDir, signer, probe, owner];
  }

  /** Takes the lock, asks `plan` what to append to the current history, and returns once that is on disk. */
  append(plan: (history: History) => Plan, isTakeover = false): readonly Step[] {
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
        if (!trustedHistory(history, { signer }) && history.size > 0)
          throw new RotbenchError(`the history of ${this.#dataDir.vaultDir.name} was deleted while it was open`);
        if (history.size > 0 && !isTakeover) this.#requireAllowed();
        if (history.pending.length > 0 || history.torn) this.#recover();
        const { drafts, apply } = plan(history);
        if (isTakeover) history.anchor = { key: this.signer.key };
        if (drafts.length > 0) return this.#write(logToWrite(history, this.signer.key, isTakeover), drafts, apply);
        pin(history);
        return [];
      });
    } catch (error) {
      throw errorCode(error) === undefined ? error : ioError("write to", this.#dataDir.shown(""), error);
    }
  }

  #requireAllowed(keys: ReadonlySet<string> = this.history.keys): void {
    const { history, signer } = this;
    const lacksRights = this.#owner === signer.key && !history.isOwner(signer.key);
    if (!lacksRights && keys.has(signer.key)) return;
    const lack = lacksRights ? "is not the owner's" : "is not enrolled";
    throw new RotbenchError(
      `the history of ${this.#dataDir.vaultDir.name} belongs to ${history.owner}, and this key ${lack}`,
    );
  }

  #recover(): void {
    const { history } = this;
    const log = history.logs.at(-1) as Log;
    // Only a key of its own can finish a log. What it leaves out is then unrecorded.
    if (log.key !== this.signer.key && !log.chain.keys.has(this.signer.key)) {
      history.pending = [];
      return;
    }
    const payloads = new Payloads(this.#dataDir);
    const wasApplied = ({ entry, mark }: Row): boolean => {
      const path = payloads.details(entry)?.path;
      return !mark || (path !== undefined && history.contentHash(this.#probe(path)) === mark.contentHash);
    };
    // An erasure may have begun, and cannot be taken back.
    const isFinal = log.pending.some(({ entry }) => entry.op === "erase");
    const failed = isFinal ? -1 : log.pending.findIndex((row) => !wasApplied(row));
    const kept = log.pending.slice(0, failed < 0 ? undefined : failed);
    const chain = log.chain.copy();
    for (const { entry, line } of kept) chain.add(entry, line);
    if (chain.size === 0) {
      // A rename takes it away at once, where a removal could be cut off halfway.
      prepareNewLog(log);
      fs.renameSync(this.#dataDir.real(log.folder), this.#dataDir.real(FILES.firstHistory));
      return void history.catchUp(new Set());
    }
    // The kept entries may revoke this key, whose checkpoint would then be a forgery.
    this.#requireAllowed(chain.keys);
    writeAfter(this.#dataDir.real(`${log.folder}/log.jsonl`), chain.bytes, Buffer.alloc(0));
    this.#commit(log, kept, chain);
  }

  #write(log: Log, drafts: readonly Draft[], apply: Plan["apply"]): Step[] {
    const [{ history }, dataDir] = [this, this.#dataDir];
    const [first, start] = [history.size, log.chain.size];
    const folder = start === 0 ? FILES.firstHistory : log.folder;
    if (start === 0) prepareNewLog(log);
    const batch = new Batch(history, log, this.signer);
    appendPrivately(dataDir.real(FILES.pack), batch.sign(drafts));
    const { rows, chain, lines, marks, edits } = batch;
    updateIndex(dataDir);
    const add = (name: string, from: number, data: Buffer): void =>
      writeAfter(dataDir.real(`${folder}/${name}`), from, data);
    if (edits.length > 0) add("edits", dataDir.stats(`${folder}/edits`)?.size ?? 0, Buffer.from(edits.join("")));
    add("marks", start * MARK_BYTES, Buffer.from(marks.join("")));
    add("log.jsonl", log.chain.bytes, Buffer.concat(lines));
    // A crash while the vault is being changed must find the entries, so a later log is put in place still uncommitted.
    if (apply && log.id && !log.checkpoint) this.#checkpoint(log, [], log.chain);
    apply?.();
    this.#commit(log, rows, chain);
    const written = rows.flatMap((_, i) => history.step(first + i) ?? []);
    saveSnapshot(history, written);
    return written;
  }

  #checkpoint(log: Log, rows: readonly Row[], chain: Chain): void {
    const dataDir = this.#dataDir;
    const folder = log.checkpoint ? log.folder : FILES.firstHistory;
    const head = { vault: chain.start?.vault ?? "", log: log.id, size: chain.size, root: chain.tree.root() };
    const checkpoint = signCheckpoint(head, this.signer);
    writeAtomic(dataDir.real(`${folder}/checkpoint`), checkpoint.text, { tempDir: dataDir.real(FILES.payloads) });
    syncFolder(dataDir.real(folder));
    if (folder !== log.folder) {
      if (log.id) fs.mkdirSync(dataDir.writable(FILES.history), { recursive: true });
      fs.renameSync(dataDir.real(folder), dataDir.real(log.folder));
      for (const parent of log.id ? [FILES.history] : [FILES.payloads, "", ".."]) syncFolder(dataDir.real(parent));
    }
    log.advance(rows, chain, checkpoint);
  }

  #commit(log: Log, rows: readonly Row[], chain: Chain): void {
    const { history } = this;
    if (rows.some(({ entry }) => entry.op === "erase")) scrub(history, log, rows);
    this.#checkpoint(log, rows, chain);
    history.lay([...new Set([...history.logs, ...history.strangers, log])].sort((a, b) => (a.id < b.id ? -1 : 1)));
    markOpen(history, log);
    if (history.tracking) setAside(log);
    pin(history);
  }
}

/** Keeps outside git's reach what later inspections hold a history to. */
export function pin({ dataDir, owner, checkpoint, logs, tracking }: History): void {
  for (const log of tracking ? logs : []) if (log.id === "" || log.opening?.op === "takeover") setAside(log);
  if (checkpoint) writePin(dataDir.vaultDir.root, { owner, checkpoint });
}
