// A store's history, as the wrapper reads and extends it.

import type { StoreGuardOptions, Withheld } from "../../api.ts";
import { errorCode, RotbenchError } from "../../base/errors.ts";
import { plannedRealPath } from "../../base/fs/real-path.ts";
import { once } from "../../base/lazy.ts";
import { noteOfRecord } from "../../hosts/stores/note.ts";
import type { Found } from "../../hosts/stores/record.ts";
import { readSeed } from "../../integrity/keys.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { fileVersion, type Version } from "../../integrity/log/content.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { signerOf } from "../../integrity/log/signer.ts";
import { storeSite } from "../../integrity/log/site.ts";
import { type Draft, Writer } from "../../integrity/log/writer.ts";
import { quoteName } from "../../notes/masking/quote.ts";
import { Gate } from "../gate.ts";
import { marker, reasonClause } from "../marker.ts";
import { automaticWriter } from "../recorder.ts";
import { isSafeName, reasonToBlock } from "./content.ts";
import { inTurn } from "./turns.ts";

/** What a store holds under an id. Both `found` and `content` are left out where it holds nothing. */
export interface Held {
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

export class Ledger {
  readonly #gate: Gate;
  readonly #place: DataDir;
  readonly #format: string;
  readonly #actor: string;
  readonly #writer: () => Writer;
  #alarms = 0;

  /** `format` is the name of the store's reader. */
  constructor({ file, key, signer, witness, actor = "agent" }: StoreGuardOptions, format: string) {
    if (typeof actor !== "string") throw new RotbenchError("the actor must be text");
    const site = storeSite(file, plannedRealPath(file));
    [this.#place, this.#format, this.#actor] = [new DataDir(site), format, actor];
    this.#gate = new Gate(site, { signer, witness });
    this.#writer = once(() => automaticWriter(this.#gate, key));
    if (this.#gate.history) return;
    if (key === undefined)
      throw new RotbenchError(`${file} has no history; start one with \`rotbench record\`, or name a \`key\``);
    new Writer(this.#place, signerOf(readSeed(key, site.root)), () => undefined).append(({ steps }) => ({
      drafts: steps.length === 0 ? [{ op: "start", covers: "store" }] : [],
    }));
    this.#gate.refresh();
  }

  /** A read waits for nobody. But what looks unrecorded may be a write under way, so it then looks again in its turn. */
  async reading<T>(look: () => Promise<T>): Promise<T> {
    const fresh = (): Promise<T> => {
      this.#gate.refresh();
      return look();
    };
    const before = this.#alarms;
    const first = await fresh();
    if (this.#alarms === before) return first;
    return inTurn(this.#place, fresh).catch((error) => {
      // A reader that may not write beside the store cannot take a turn.
      if (["EACCES", "EPERM", "EROFS"].includes(errorCode(error?.cause) ?? "")) return first;
      throw error;
    });
  }

  /** Runs `change` only if it could be recorded. */
  writing<T>(change: () => Promise<T>): Promise<T> {
    return inTurn(this.#place, () => {
      this.#gate.refresh();
      if (!this.#gate.history?.chain.keys.has(this.#writer().signer.key))
        throw new RotbenchError(`this key may no longer record in ${this.#place.site.name}`);
      return change();
    });
  }

  /** The marker that must take a record's place, if any. */
  withhold(held: Held): Withheld | undefined {
    const status = this.#statusOf(held);
    if (status === "unrecorded") this.#alarms++;
    const reason = reasonToBlock("wrapper read", held.content, status);
    return reason && marker(isSafeName(held.id) ? held.id : 1, reason);
  }

  /** A write over such a record would sign off what is left of it, or destroy the evidence. */
  requireRecorded(held: Held): void {
    const reason = reasonToBlock("wrapper write", undefined, this.#statusOf(held));
    if (!reason) return;
    const name = isSafeName(held.id) ? quoteName(held.id) : "the record";
    throw new RotbenchError(`${reason}: ${name} was not stored: ${reasonClause(reason)}`);
  }

  /** The records that the store should hold, but for those in `known`. `note` gives one as it was recorded. */
  expected(known: readonly string[] = []): { id: string; seq: number; note(): Buffer }[] {
    const { history, site } = this.#gate;
    const payloads = this.#gate.payloads();
    const skipped = new Set(known.map((id) => history?.pathHash(id)));
    const lost = (): never => {
      throw new RotbenchError(`history_integrity: ${site.name} lacks its payloads, so a missing record cannot be told`);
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
  record(changed: readonly Held[]): void {
    const drafts = changed
      .filter((held) => this.#statusOf(held) === "unrecorded")
      .map((held): Draft => {
        const version = this.#versionOf(held);
        return { op: version ? "write" : "delete", path: held.id, actor: this.#actor, version: () => version };
      });
    if (drafts.length > 0) this.#writer().append(() => ({ drafts }));
  }

  #versionOf({ found }: Held): Version | undefined {
    return found && "text" in found ? fileVersion(Buffer.from(noteOfRecord(found, this.#format))) : undefined;
  }

  #statusOf(held: Held): "recorded" | "unrecorded" {
    const version = this.#versionOf(held);
    if (held.found && !version) return "unrecorded";
    return ["recorded", "unverified"].includes(this.#gate.standing(held.id, version).kind) ? "recorded" : "unrecorded";
  }
}
