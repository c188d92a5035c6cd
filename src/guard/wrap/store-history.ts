// A store's history, as the wrapper reads and extends it.

import type { StoreGuardOptions, Withheld } from "../../api.ts";
import { errorCode, RotbenchError } from "../../base/errors.ts";
import { plannedRealPath } from "../../base/fs/real-path.ts";
import { once } from "../../base/lazy.ts";
import { noteOfRecord } from "../../hosts/stores/note.ts";
import type { Found } from "../../hosts/stores/record.ts";
import type { Draft } from "../../integrity/log/batch.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { fileVersion, type Version } from "../../integrity/log/content.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { storeDirOf } from "../../integrity/log/vault-dir.ts";
import type { Writer } from "../../integrity/log/writer.ts";
import { quoteName } from "../../notes/masking/quote.ts";
import { marker, reasonClause } from "../marker.ts";
import { VaultState } from "../vault-state.ts";
import { automaticWriter, startHistory } from "../writer.ts";
import { isSafeName, reasonToBlock } from "./content.ts";
import { withStoreLock } from "./store-lock.ts";

/** What a store holds under an id. Both `found` and `content` are left out where it holds nothing. */
export interface Stored {
  readonly id: string;
  /** As `audit` reads it from the store's file. */
  readonly found?: Found | undefined;
  /** All that the caller would be given. */
  readonly content?: unknown;
}

/** Throws if the content may not be stored. The error names the check, and quotes none of it. */
export function admit(content: unknown): void {
  const reason = reasonToBlock("wrapper write", content);
  if (reason) throw new RotbenchError(`${reason}: the record was not stored: ${reasonClause(reason)}`);
}

export const lostWrite = (): Error =>
  new RotbenchError("unrecorded_change: the store does not hold what was just written");

export class StoreHistory {
  readonly #state: VaultState;
  readonly #dataDir: DataDir;
  readonly #format: string;
  readonly #actor: string;
  readonly #writer: () => Writer;
  #mismatches = 0;

  /** `format` is the name of the store's reader. */
  constructor({ file, key, signer, witness, actor = "agent" }: StoreGuardOptions, format: string) {
    if (typeof actor !== "string") throw new RotbenchError("the actor must be text");
    const vaultDir = storeDirOf(file, plannedRealPath(file));
    [this.#dataDir, this.#format, this.#actor] = [new DataDir(vaultDir), format, actor];
    this.#state = new VaultState(vaultDir, { signer, witness });
    this.#writer = once(() => automaticWriter(this.#state, key));
    if (this.#state.history) return;
    if (key === undefined)
      throw new RotbenchError(`${file} has no history; start one with \`rotbench record\`, or name a \`key\``);
    startHistory(this.#state, key, "store");
  }

  /** A read takes no lock. But what looks unrecorded may be a write under way, so it then reads again under the lock. */
  async reading<T>(read: () => Promise<T>): Promise<T> {
    const fresh = (): Promise<T> => {
      this.#state.refresh();
      return read();
    };
    const before = this.#mismatches;
    const first = await fresh();
    if (this.#mismatches === before) return first;
    return withStoreLock(this.#dataDir, fresh).catch((error) => {
      // A reader that may not write beside the store cannot take the lock.
      if (["EACCES", "EPERM", "EROFS"].includes(errorCode(error?.cause) ?? "")) return first;
      throw error;
    });
  }

  /** Runs `change` only if it could be recorded. */
  writing<T>(change: () => Promise<T>): Promise<T> {
    return withStoreLock(this.#dataDir, () => {
      this.#state.refresh();
      if (!this.#state.history?.keys.has(this.#writer().signer.key))
        throw new RotbenchError(`this key may no longer record in ${this.#dataDir.vaultDir.name}`);
      return change();
    });
  }

  /** The marker that must take a record's place, if any. */
  withhold(stored: Stored): Withheld | undefined {
    const status = this.#statusOf(stored);
    if (status === "unrecorded") this.#mismatches++;
    const reason = reasonToBlock("wrapper read", stored.content, status);
    return reason && marker(isSafeName(stored.id) ? stored.id : 1, reason);
  }

  /** A write over such a record would vouch for what is left of it, or destroy the evidence. */
  requireRecorded(stored: Stored): void {
    const reason = reasonToBlock("wrapper write", undefined, this.#statusOf(stored));
    if (!reason) return;
    const name = isSafeName(stored.id) ? quoteName(stored.id) : "the record";
    throw new RotbenchError(`${reason}: ${name} was not stored: ${reasonClause(reason)}`);
  }

  /** The records that the store should hold, but for those in `known`. `note` gives one as it was recorded. */
  expected(known: readonly string[] = []): { id: string; seq: number; note(): Buffer }[] {
    const { history, vaultDir } = this.#state;
    const payloads = this.#state.payloads();
    const skipped = new Set(known.map((id) => history?.pathHash(id)));
    const lost = (): never => {
      throw new RotbenchError(
        `history_integrity: ${vaultDir.name} lacks its payloads, so a missing record cannot be told`,
      );
    };
    return [...(history?.versions ?? [])].flatMap(([pathHash, steps]) => {
      const entry = skipped.has(pathHash) ? undefined : currentStep(steps)?.entry;
      if (!entry) return [];
      return {
        id: payloads.details(entry)?.path ?? lost(),
        seq: entry.seq,
        note: () => payloads.content(entry) ?? lost(),
      };
    });
  }

  /** Appends one batch, for just these records. */
  record(changed: readonly Stored[]): void {
    const drafts = changed
      .filter((stored) => this.#statusOf(stored) === "unrecorded")
      .map((stored): Draft => {
        const version = this.#versionOf(stored);
        return { op: version ? "write" : "delete", path: stored.id, actor: this.#actor, version: () => version };
      });
    if (drafts.length > 0) this.#writer().append(() => ({ drafts }));
  }

  #versionOf({ found }: Stored): Version | undefined {
    return found && "text" in found ? fileVersion(Buffer.from(noteOfRecord(found, this.#format))) : undefined;
  }

  #statusOf(stored: Stored): "recorded" | "unrecorded" {
    const version = this.#versionOf(stored);
    if (stored.found && !version) return "unrecorded";
    return ["recorded", "unverified"].includes(this.#state.status(stored.id, version).kind) ? "recorded" : "unrecorded";
  }
}
