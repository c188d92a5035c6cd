// Classifies the tampering in a log that does not match its checkpoint.

import { RotbenchError } from "../../base/errors.ts";
import { type Chain, isForAnyWriter } from "./chain.ts";
import { type Checkpoint, isCheckpointSignedBy } from "./checkpoint.ts";
import { eachLine } from "./disk.ts";
import { type Entry, FORMAT_VERSION, hasValidSignature, parseEntry } from "./entry.ts";
import { entriesText, type Fault } from "./fault.ts";
import type { Log } from "./log.ts";
import { leafHash } from "./merkle.ts";
import { isMarkOf, readCheckpoint } from "./new-entries.ts";

/** The expected vault and owner, from the pin or `--signer`. */
export interface Identity {
  readonly vault?: string | undefined;
  readonly owner?: string | undefined;
}

interface Line {
  readonly entry: Entry | undefined;
  readonly bytes: Buffer;
  /** Whether its signature is valid for the key that it names. */
  readonly signed: boolean;
}

function linesOf({ dataDir, folder }: Log, file: string): { whole: Buffer[]; rest: Buffer } {
  const whole: Buffer[] = [];
  const rest = eachLine(dataDir.real(`${folder}/${file}`), 0, (line) => whole.push(Buffer.from(line)) > 0);
  return { whole, rest };
}

function readLog(log: Log): { lines: Line[]; ended: number } {
  const { whole, rest } = linesOf(log, "log.jsonl");
  const lines: Line[] = [];
  // A whole entry that lacks its line feed, or has another byte for it.
  const isLine = parseEntry(rest) ?? parseEntry(rest.subarray(0, -1));
  // Read backwards: a signed entry covers the previous entry of the same key, which saves checking that signature.
  for (const line of [...whole, ...(isLine ? [rest] : [])].reverse()) {
    const [entry, leaf, next] = [parseEntry(line), leafHash(line), lines.at(-1)];
    const isVouched = next?.signed && next.entry?.key === entry?.key && next.entry?.prev === leaf.toString("base64");
    lines.push({ entry, bytes: line, signed: entry !== undefined && (isVouched || hasValidSignature(entry, line)) });
  }
  return { lines: lines.reverse(), ended: whole.length };
}

function gone(edit: Fault["edit"], first: number, last: number, where: string): Fault {
  return { edit, seq: first, why: `${entriesText(first, last)} ${first === last ? "is" : "are"} gone from ${where}` };
}

class Diagnosis {
  readonly #lines: readonly Line[];
  readonly #marks: readonly Buffer[];
  readonly #checkpoint: Checkpoint | undefined;
  readonly #vault: string | undefined;
  readonly #keys: ReadonlySet<string>;
  readonly #owner: string | undefined;
  readonly #log: Log;
  readonly #ended: number;

  constructor(log: Log, { vault, owner }: Identity) {
    const { dataDir, folder } = log;
    const { lines, ended } = readLog(log);
    const checkpoint = readCheckpoint(dataDir, folder);
    const signed = lines.flatMap(({ entry, signed }) => (signed && entry) || []);
    const key = owner ?? signed[0]?.key;
    if (signed.some((entry) => entry.key === key && entry.v > FORMAT_VERSION))
      throw new RotbenchError(
        `cannot read ${dataDir.shown(`${folder}/log.jsonl`)}: this release reads only up to version ${FORMAT_VERSION}`,
      );
    const owners = signed.filter((entry) => entry.key === key);
    this.#owner = key;
    this.#keys = new Set([key, ...owners.map(({ writer }) => writer)].flatMap((known) => known ?? []));
    this.#log = log;
    this.#checkpoint = checkpoint && isCheckpointSignedBy(checkpoint, this.#keys) ? checkpoint : undefined;
    this.#vault = vault ?? this.#checkpoint?.vault ?? signed[0]?.vault;
    this.#marks = linesOf(log, "marks").whole;
    [this.#lines, this.#ended] = [lines, ended];
  }

  #authentic({ entry, signed }: Line): Entry | undefined {
    if (!signed || !entry || entry.vault !== this.#vault) return undefined;
    return entry.key === this.#owner || (this.#keys.has(entry.key) && isForAnyWriter(entry)) ? entry : undefined;
  }

  /**
   * The fault for a line that no writer of this vault signed. `replaces` is true if it takes the place of a missing
   * entry.
   */
  #unsignedFault({ entry, signed }: Line, seq: number, replaces: boolean): Fault {
    if (signed && entry?.vault !== this.#vault)
      return { edit: "replay from another vault", seq, why: `entry ${seq} was written for another vault` };
    if (signed) return { edit: "forge", seq, why: `entry ${seq} is signed by a key that may not write this history` };
    if (!replaces) return { edit: "forge", seq, why: `an entry that nobody signed was put in as entry ${seq}` };
    const mark = this.#marks[seq];
    return entry && mark && isMarkOf(entry, mark)
      ? { edit: "metadata edit", seq, why: `entry ${seq} names the same content, but the rest of it was changed` }
      : { edit: "tamper", seq, why: `entry ${seq} was changed after it was signed` };
  }

  *#order(size: number): Generator<Fault> {
    const present = new Set(this.#lines.map((line) => this.#authentic(line)?.seq));
    const seen = new Set<number>();
    let expected = 0;
    for (const line of this.#lines) {
      const seq = this.#authentic(line)?.seq;
      const replaces = expected < size && !present.has(expected);
      if (seq === undefined || seen.has(seq)) {
        const why = `entry ${seq} is repeated as entry ${expected}`;
        yield seq === undefined
          ? this.#unsignedFault(line, expected, replaces)
          : { edit: "replay of an old version", seq: expected, why };
        if (replaces) expected++;
        continue;
      }
      seen.add(seq);
      if (seq > expected) {
        const skipped = Array.from({ length: Math.min(seq - expected, 1 << 20) }, (_, i) => expected + i);
        const moved = skipped.find((other) => present.has(other));
        if (moved === undefined) yield gone("delete middle", expected, seq - 1, "the log");
        else yield { edit: "reorder", seq, why: `entry ${seq} stands before entry ${moved}` };
      }
      expected = Math.max(expected, seq + 1);
    }
    if (expected < size) yield gone("truncate", expected, size - 1, "the end of the log");
    else if (this.#ended < size && this.#ended < this.#lines.length)
      yield { edit: "truncate", seq: size - 1, why: `the line of entry ${size - 1} is cut short` };
  }

  /** Every entry is genuine and in order, but they do not make up the history that was signed. */
  *#fit({ size, root }: Checkpoint): Generator<Fault> {
    const chain: Chain = this.#log.emptyChain();
    let signedRoot = "";
    for (const [seq, { entry, bytes }] of this.#lines.entries()) {
      if (seq > 0 && entry?.prev !== chain.last) {
        const why = `entry ${seq} follows another entry ${seq - 1} than the one in the log`;
        return yield { edit: "replay of an old version", seq: seq - 1, why };
      }
      if (!entry || !chain.admits(entry))
        return yield { edit: "forge", seq, why: `entry ${seq} is signed by a key that could not write at the time` };
      if (seq >= size && entry.batch !== size)
        return yield { edit: "rollback", seq: size, why: `the checkpoint was put back to before entry ${size}` };
      chain.add(entry, bytes);
      if (chain.size === size) signedRoot = chain.tree.root();
    }
    if (signedRoot !== root)
      return yield { edit: "replay of an old version", seq: size - 1, why: "the checkpoint signs another log" };
    const seq = this.#lines.findIndex(({ entry }, i) => !(entry && this.#marks[i] && isMarkOf(entry, this.#marks[i])));
    if (seq < 0) return;
    yield this.#marks.length > seq
      ? { edit: "tamper", seq, why: `the hashes of entry ${seq} were changed in ${this.#log.folder}/marks` }
      : gone("truncate", seq, this.#lines.length - 1, `${this.#log.folder}/marks`);
  }

  faults(): Fault[] {
    const checkpoint = this.#checkpoint?.vault === this.#vault ? this.#checkpoint : undefined;
    if (this.#lines.length > 0 && !this.#lines.some((line) => this.#authentic(line))) {
      const { edit } = this.#unsignedFault(this.#lines[0] as Line, 0, true);
      return [{ edit, seq: 0, why: "no entry of the log is one that this vault's owner signed for it" }];
    }
    const faults = [...this.#order(checkpoint?.size ?? this.#lines.length)];
    if (checkpoint) return faults.length > 0 ? faults : [...this.#fit(checkpoint)];
    if (this.#checkpoint)
      return [...faults, { edit: "replay from another vault", why: "the checkpoint is another vault's" }];
    if (this.#lines.length === 0) return [{ edit: "history deleted", why: "the log and its checkpoint are gone" }];
    return [...faults, { edit: "tamper", why: "the checkpoint is gone, changed, or not signed by this vault's owner" }];
  }
}

/** Never empty. */
export function diagnose(log: Log, identity: Identity): Fault[] {
  const found = new Diagnosis(log, identity).faults();
  const faults: Fault[] =
    found.length > 0 ? found : [{ edit: "tamper", why: "the log does not agree with its checkpoint" }];
  return log.id === "" ? faults : faults.map(({ edit, why }) => ({ edit, why: `in the log ${log.id}, ${why}` }));
}
