// Turns drafts into signed entries, and into the lines that each file of a log gains. It writes nothing.
import { randomBytes } from "node:crypto";
import { RotbenchError } from "../../base/errors.ts";
import { type Chain, isForAnyWriter } from "./chain.ts";
import type { Version } from "./content.ts";
import { commitment, type Entry, FORMAT_VERSION, placeOf, type Ref, type Statement, signEntry } from "./entry.ts";
import type { History } from "./history.ts";
import type { Log } from "./log.ts";
import { BLANK_MARK, contentHashOf, markLine, pathHashOf } from "./marks.ts";
import type { Row } from "./new-entries.ts";
import { type Origin, Payloads, payloadLine } from "./payloads.ts";
import type { Signer } from "./signer.ts";
import { Succession } from "./succession.ts";

const LINE_FEED = Buffer.from("\n");

/** An entry to append. */
export interface Draft
  extends Origin,
    Pick<Statement, "op" | "covers" | "reason" | "writer" | "role" | "keeps" | "erases" | "erasesElsewhere" | "local"> {
  readonly action?: string | undefined;
  /** What an entry that is about no file keeps in its payload. */
  readonly attached?: Buffer | undefined;
  readonly path?: string | undefined;
  /** Stands in for `path`, to delete a file that is known only by its hash. */
  readonly pathHash?: string | undefined;
  /** Called lazily, so that a large batch is never all in memory. */
  readonly version?: (() => Version | undefined) | undefined;
}

export class Batch {
  /** The log's chain, with the new entries. */
  readonly chain: Chain;
  readonly rows: Row[] = [];
  readonly lines: Buffer[] = [];
  readonly marks: string[] = [];
  readonly edits: string[] = [];
  readonly #history: History;
  readonly #log: Log;
  readonly #signer: Signer;

  constructor(history: History, log: Log, signer: Signer) {
    [this.#history, this.#log, this.#signer, this.chain] = [history, log, signer, log.chain.copy()];
  }

  /** Adds each draft, and yields the line of its payload, which is not kept. */
  *sign(drafts: readonly Draft[]): Generator<Buffer> {
    const [history, log, signer, chain] = [this.#history, this.#log, this.#signer, this.chain];
    const newest = history.step(history.size - 1);
    const common = {
      v: FORMAT_VERSION,
      vault: history.vault || randomBytes(16).toString("hex"),
      ...(log.id && { log: log.id }),
      batch: chain.size,
      time: new Date().toISOString(),
    };
    const [first, mayRecordAll] = [history.size, !newest || history.isOwner(signer.key)];
    const refOf = (seq: number): Ref => {
      const signed = history.step(seq)?.signed;
      return !signed ? seq - first + common.batch : (signed.log ?? "") === log.id ? signed.seq : placeOf(signed);
    };
    const payloads = new Payloads(history.dataDir);
    const succession = new Succession(history, common.vault, log.id, payloads);
    const isErasure = drafts.some(({ op }) => op === "erase");
    for (const { path, pathHash: known, version: read, attached, erases, ...rest } of drafts) {
      const { actor, source, derivedFrom, derivedLines, action, ...statement } = rest;
      const [seq, version] = [chain.size, read?.()];
      const pathHash = path === undefined ? known : pathHashOf(common.vault, path);
      const contentHash = version && contentHashOf(common.vault, version.digest);
      const mark = pathHash === undefined ? undefined : { pathHash, contentHash };
      const written = mark ? markLine(mark) : BLANK_MARK;
      const payload = payloadLine(
        {
          log: common.log || undefined,
          seq,
          path,
          kind: version?.kind,
          actor,
          source,
          derivedFrom: derivedFrom?.map(refOf),
          derivedLines,
          action,
        },
        version?.bytes ?? attached,
        payloads.baseFor(path === undefined ? [] : history.latestOf(path), version?.bytes),
      );
      const merged = history.tracking && !statement.local ? path : undefined;
      const { edit, ...follows } = mark ? succession.of(mark.pathHash, merged, version, !isErasure) : {};
      const refs = erases?.map(refOf);
      const erasesElsewhere = refs?.filter((ref) => typeof ref === "string").concat(rest.erasesElsewhere ?? []);
      const commit = statement.op === "start" ? history.tracking?.git.commitOf("HEAD") : undefined;
      const unsigned = {
        ...common,
        ...statement,
        ...follows,
        ...(seq === 0 && newest && { after: placeOf(newest.signed) }),
        ...(commit && { commit }),
        ...(refs && { erases: refs.filter((ref) => typeof ref === "number") }),
        ...(erasesElsewhere?.length && { erasesElsewhere }),
        ...(mark && { mark: commitment(written) }),
        ...(edit && { edit: commitment(edit) }),
        // The file may have gone since the plan was made.
        op: statement.op === "write" && !version ? "delete" : statement.op,
      } as const;
      const line = signEntry({ ...unsigned, payload: payload.id, seq, prev: chain.last }, signer);
      const entry: Entry = JSON.parse(line.toString());
      if (!chain.admits(entry) || !(mayRecordAll || isForAnyWriter(entry) || entry.op === "takeover"))
        throw new RotbenchError(`only the owner's key may record this (${entry.op})`);
      chain.add(entry, line);
      this.rows.push({ entry, mark });
      this.lines.push(line, LINE_FEED);
      this.marks.push(`${written}\n`);
      if (edit) this.edits.push(`${edit}\n`);
      yield payload.line;
    }
  }
}
