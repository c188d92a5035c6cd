// Appends in an order that a crash cannot spoil: payloads, marks, log, the caller's own files, checkpoint, pin.
// The checkpoint is the commit. Entries past it are signed, so they are told from forged ones, and the next writer keeps
// those that came true.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import type { Chain } from "./chain.ts";
import { signCheckpoint } from "./checkpoint.ts";
import type { Version } from "./content.ts";
import { appendPrivately, syncFolder, writeAfter } from "./disk.ts";
import { commitment, type Entry, FORMAT_VERSION, type Statement, seal } from "./entry.ts";
import { History } from "./history.ts";
import { trustedHistory } from "./inspect.ts";
import { withLock } from "./lock.ts";
import { BLANK_MARK, contentHashOf, MARK_BYTES, markLine, pathHashOf } from "./marks.ts";
import type { Step } from "./news.ts";
import { type Origin, Payloads, payloadLine } from "./payloads.ts";
import { writePin } from "./pin.ts";
import type { Place } from "./place.ts";
import { FILES } from "./place.ts";
import { prepareFirstHistory, preparePayloads } from "./prepare.ts";
import { scrub } from "./scrub.ts";
import type { Signer } from "./signer.ts";

const LINE_FEED = Buffer.from("\n");

/** An entry to be. */
export interface Draft extends Origin, Omit<Statement, "mark" | "payload"> {
  readonly action?: string | undefined;
  /** What an entry that is about no file keeps in its payload. */
  readonly attached?: Buffer | undefined;
  readonly path?: string | undefined;
  /** Stands in for `path`, to delete a file that is known only by its hash. */
  readonly pathHash?: string | undefined;
  /** Called in its turn, so that a large batch is never all in memory. */
  readonly version?: (() => Version | undefined) | undefined;
}

export interface Plan {
  readonly drafts: readonly Draft[];
  /** Changes the vault to match, in the order of the drafts. It runs once they are in the log. */
  apply?(): void;
}

/** The digest of what stands at a path now; undefined if nothing does. */
export type Probe = (path: string) => string | undefined;

export class Writer {
  /** Empty until the first append, where the vault has no history yet. */
  readonly history: History;
  readonly signer: Signer;
  readonly #place: Place;
  readonly #probe: Probe;
  readonly #owner: string | undefined;

  /** `owner` is the key that must own the history; the default is the one that the state folder pins. */
  constructor(place: Place, signer: Signer, probe: Probe, owner?: string) {
    this.history = new History(place);
    [this.#place, this.signer, this.#probe, this.#owner] = [place, signer, probe, owner];
  }

  /** Under the lock, asks `plan` what to append to the history as it then stands. Returns once that is on disk. */
  append(plan: (history: History) => Plan): readonly Step[] {
    const { history } = this;
    try {
      preparePayloads(this.#place);
      const lock = {
        folder: this.#place.real(FILES.payloads),
        shown: this.#place.shown(FILES.payloads),
        prefix: "lock.",
      };
      return withLock(lock, () => {
        // A wrong key is the user's slip, and no sign of forgery.
        const signer = this.#owner === this.signer.key ? undefined : this.#owner;
        if (!trustedHistory(history, { signer }) && history.steps.length > 0)
          throw new RotbenchError(`the history of ${this.#place.site.name} was deleted while it was open`);
        if (history.steps.length > 0) this.#requireAllowed(history.chain);
        if (history.pending.length > 0 || history.torn) this.#recover();
        const { drafts, apply } = plan(history);
        if (drafts.length > 0) return this.#write(drafts, apply);
        this.#pin();
        return [];
      });
    } catch (error) {
      throw errorCode(error) === undefined ? error : ioError("write to", this.#place.shown(""), error);
    }
  }

  #requireAllowed({ keys }: Chain): void {
    const { owner } = this.history;
    const isOwned = (this.#owner ?? owner) === owner;
    if (isOwned && keys.has(this.signer.key)) return;
    const lack = isOwned ? "is not enrolled" : "is not the owner's";
    throw new RotbenchError(`the history of ${this.#place.site.name} belongs to ${owner}, and this key ${lack}`);
  }

  #recover(): void {
    const { history } = this;
    const payloads = new Payloads(this.#place);
    const cameTrue = ({ entry, mark }: Step): boolean => {
      const path = payloads.details(entry)?.path;
      return !mark || (path !== undefined && history.contentHash(this.#probe(path)) === mark.contentHash);
    };
    // An erasure may have begun, and cannot be taken back.
    const isFinal = history.pending.some(({ entry }) => entry.op === "erase");
    const failed = isFinal ? -1 : history.pending.findIndex((step) => !cameTrue(step));
    const kept = history.pending.slice(0, failed < 0 ? undefined : failed);
    const chain = history.chain.copy();
    for (const { entry, line } of kept) chain.add(entry, line);
    // They may revoke this very key, whose checkpoint would then be a forgery.
    this.#requireAllowed(chain);
    writeAfter(this.#place.real(FILES.log), chain.bytes, Buffer.alloc(0));
    this.#commit(kept, chain, FILES.history);
  }

  #write(drafts: readonly Draft[], apply: Plan["apply"]): Step[] {
    const { history, signer } = this;
    const place = this.#place;
    const chain = history.chain.copy();
    const common = {
      v: FORMAT_VERSION,
      vault: history.vault || randomBytes(16).toString("hex"),
      batch: chain.size,
      time: new Date().toISOString(),
    } as const;
    // A first history is made aside and appears whole.
    const folder = chain.size === 0 ? FILES.firstHistory : FILES.history;
    if (chain.size === 0) prepareFirstHistory(place);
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
        const line = seal({ ...common, ...statement, ...commitments, op, seq, prev: chain.last }, signer);
        const entry: Entry = JSON.parse(line.toString());
        if (!chain.admits(entry)) throw new RotbenchError(`only the owner's key may record this (${entry.op})`);
        chain.add(entry, line);
        steps.push({ entry, mark });
        lines.push(line, LINE_FEED);
        marks.push(`${written}\n`);
        yield payload.line;
      }
    }

    appendPrivately(place.real(FILES.pack), payloadLines());
    const inFolder = (file: string): string => place.real(file.replace(FILES.history, folder));
    writeAfter(inFolder(FILES.marks), common.batch * MARK_BYTES, Buffer.from(marks.join("")));
    writeAfter(inFolder(FILES.log), history.chain.bytes, Buffer.concat(lines));
    apply?.();
    this.#commit(steps, chain, folder);
    return steps;
  }

  #commit(steps: readonly Step[], chain: Chain, folder: string): void {
    const place = this.#place;
    if (steps.some(({ entry }) => entry.op === "erase"))
      scrub(
        place,
        [...this.history.steps, ...steps].map(({ entry }) => entry),
      );
    const head = { vault: chain.first?.vault ?? "", size: chain.size, root: chain.tree.root() };
    const checkpoint = signCheckpoint(head, this.signer);
    writeAtomic(place.real(`${folder}/checkpoint`), checkpoint.text, { draftFolder: place.real(FILES.payloads) });
    syncFolder(place.real(folder));
    if (folder !== FILES.history) {
      fs.renameSync(place.real(folder), place.real(FILES.history));
      for (const parent of [FILES.payloads, "", ".."]) syncFolder(place.real(parent));
    }
    this.history.advance(steps, chain, checkpoint);
    this.#pin();
  }

  #pin(): void {
    const { owner, checkpoint } = this.history;
    if (checkpoint) writePin(this.#place.site.root, { owner, checkpoint });
  }
}
