// What an entry is about, kept apart from the log. pack-line.ts has the format.

import fs from "node:fs";
import { errorCode, ioError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { tryParseJson } from "../../base/json.ts";
import type { Version } from "./content.ts";
import { type DataDir, FILES } from "./data-dir.ts";
import { eachLine, readAt } from "./disk.ts";
import { commitment, type Entry, type Place, placeOf, type Ref } from "./entry.ts";
import type { Fault } from "./fault.ts";
import { salt } from "./marks.ts";
import { erasedBy, type Step } from "./new-entries.ts";
import { type Extent, readIndex, updateIndex } from "./pack-index.ts";
import {
  applied,
  type Delta,
  deltaText,
  encoded,
  idOfLine,
  type PackLine,
  parseDelta,
  parseLine,
} from "./pack-line.ts";

/** A delta of anything smaller would save less than its hashes take. */
const MIN_DELTA_BYTES = 1024;
const MAX_CACHED_BYTES = 64 << 20;
/** Past this many entries, one scan is cheaper than the index. */
const MAX_LOOKUPS = 256;

/** Who made a change, and from what. */
export interface Origin {
  readonly actor?: string | undefined;
  readonly source?: string | undefined;
  /** The entries whose content the writer had read. */
  readonly derivedFrom?: readonly number[] | undefined;
  /** For each of those, the numbers of the lines that were used. Without it, all were. */
  readonly derivedLines?: readonly (readonly number[])[] | undefined;
}

export interface Details extends Omit<Origin, "derivedFrom"> {
  readonly derivedFrom?: readonly Ref[] | undefined;
  /** Left out in the first log. */
  readonly log?: string | undefined;
  readonly seq: number;
  /** What an event was, such as the name of a tool. */
  readonly action?: string | undefined;
  readonly path?: string | undefined;
  readonly kind?: Version["kind"] | undefined;
}

/** Any key holder can commit to arbitrary bytes, so a payload of the wrong shape counts as missing. */
function parseDetails(text: string): Details | undefined {
  const value = tryParseJson(text);
  if (!isRecord(value)) return undefined;
  const { path = "", kind = "", actor = "", source = "", action = "", derivedFrom = [], derivedLines = [] } = value;
  const fits =
    [path, kind, actor, source, action].every((field) => typeof field === "string") &&
    Array.isArray(derivedLines) &&
    derivedLines.every((lines) => Array.isArray(lines) && lines.every(Number.isSafeInteger)) &&
    Array.isArray(derivedFrom) &&
    derivedFrom.every((ref) => Number.isSafeInteger(ref) || typeof ref === "string");
  return fits ? (value as unknown as Details) : undefined;
}

/** With a `base`, the line is a delta, until the deltas since the last whole copy weigh as much as a new one. */
export function payloadLine(details: Details, bytes: Buffer | undefined, base?: Base): { id: string; line: Buffer } {
  const json = JSON.stringify({ salt: salt(), ...details });
  const delta = base && bytes && deltaText(base.id, base.bytes, bytes);
  const isDelta = delta && base.weight + Buffer.byteLength(json + delta) < bytes.length;
  const payload = `${json}\t${isDelta ? `sha256 ${commitment(bytes)} ${commitment(delta)}` : encoded(bytes)}`;
  const id = commitment(payload);
  return { id, line: Buffer.from(`${id} ${payload}${isDelta ? `\t${delta}` : ""}\n`) };
}

/** An earlier version of a file. `weight` is what the deltas between it and a whole copy take in the pack. */
interface Base {
  readonly id: string;
  readonly bytes: Buffer;
  readonly weight: number;
}

type Stored = PackLine & Extent;

/** The payloads that this copy of a vault has. A clone has none, and a line that no entry commits to is passed over. */
export class Payloads {
  readonly #dataDir: DataDir;
  /** The lines that were checked: all that are intact after a scan, and before it those that were looked up. */
  readonly #stored: Map<string, Stored> = new Map();
  /** The stated and the actual hash of each line where the two differ. */
  readonly #altered: Set<string> = new Set();
  /** The deltas whose base is not here. */
  readonly #baseless: Set<string> = new Set();
  readonly #deltas: Map<string, Delta> = new Map();
  #cachedBytes = 0;
  #index: ReturnType<typeof readIndex> | undefined;
  #lookups = 0;
  #bytes = 0;
  #hasPack = false;
  /** The identity of the pack that was scanned, if one was. */
  #file: string | undefined;

  constructor(dataDir: DataDir) {
    this.#dataDir = dataDir;
  }

  #reading<T>(read: () => T): T | undefined {
    try {
      return this.#dataDir.hasFolder(FILES.payloads) ? read() : undefined;
    } catch (error) {
      // Only the owner can read them. Other users check the vault without them, as in a clone.
      if (["EACCES", "EPERM"].includes(errorCode(error) ?? "")) return undefined;
      throw errorCode(error) === undefined ? error : ioError("read", this.#dataDir.shown(FILES.pack), error);
    }
  }

  /** Scans what was added since the last call. */
  catchUp(): void {
    this.#file ??= "";
    this.#reading(() => {
      // An erasure makes a new pack, and the next one may give it the old inode back.
      const stats = fs.lstatSync(this.#dataDir.real(FILES.pack), { throwIfNoEntry: false });
      const file = `${stats?.ino} ${stats?.birthtimeMs}`;
      if (file !== this.#file) for (const known of [this.#stored, this.#deltas, this.#baseless]) known.clear();
      [this.#file, this.#bytes] = [file, file === this.#file ? this.#bytes : 0];
      const rebased: string[] = [];
      const visit = (line: Buffer, offset: number): void => {
        const { hash, parsed } = parseLine(line);
        if (!parsed) return void this.#altered.add(idOfLine(line)).add(hash);
        const { base, isRebased } = parsed;
        this.#stored.set(hash, { ...parsed, offset, length: line.length });
        if (base && (!this.#stored.has(base) || this.#baseless.has(base))) this.#baseless.add(hash);
        if (isRebased) rebased.push(hash);
      };
      const rest = eachLine(this.#dataDir.real(FILES.pack), this.#bytes, (line, offset) => {
        visit(line, offset);
        this.#bytes = offset + line.length + 1;
        return true;
      });
      if (rest.length > 0) visit(rest, this.#bytes);
      for (const id of rebased) {
        if (this.#version(id)) continue;
        this.#altered.add(id);
        this.#stored.delete(id);
      }
      this.#hasPack = stats !== undefined;
    });
  }

  #scanOnce(): void {
    if (this.#file === undefined) this.catchUp();
  }

  #lineAt({ offset, length }: Extent): Buffer {
    return readAt(this.#dataDir.real(FILES.pack), offset, length);
  }

  /** Never scans. */
  #find(id: string): Stored | undefined {
    if (this.#file !== undefined || this.#stored.has(id)) return this.#stored.get(id);
    this.#index ??= readIndex(this.#dataDir);
    const extent = this.#index(id);
    const found = extent && parseLine(this.#lineAt(extent));
    if (extent && found?.parsed && found.hash === id) this.#stored.set(id, { ...found.parsed, ...extent });
    return this.#stored.get(id);
  }

  /** The index cannot prove that a payload is missing, so a miss costs a scan. */
  #lookUp<T>(id: string | undefined, read: (id: string) => T | undefined): T | undefined {
    if (id === undefined) return undefined;
    if (++this.#lookups > MAX_LOOKUPS) this.#scanOnce();
    const found = read(id);
    if (found !== undefined || this.#file !== undefined) return found;
    this.catchUp();
    return read(id);
  }

  #delta(id: string, stored: Stored, isFresh: boolean): Delta | undefined {
    if (!isFresh && this.#deltas.has(id)) return this.#deltas.get(id);
    const line = this.#lineAt(stored);
    const delta = parseLine(line).hash === id ? parseDelta(line.toString("utf8", stored.bodyAt)) : undefined;
    if (!delta || isFresh) return delta;
    if (this.#cachedBytes > MAX_CACHED_BYTES) this.#deltas.clear();
    this.#cachedBytes = (this.#deltas.size > 0 ? this.#cachedBytes : 0) + line.length;
    this.#deltas.set(id, delta);
    return delta;
  }

  #version(id: string): Base | undefined {
    const chain: Delta[] = [];
    let weight = 0;
    for (let [link, before]: [string | undefined, number] = [id, Infinity]; link !== undefined; ) {
      const stored = this.#find(link);
      // The version's own line is read anew, in case it was erased since. A base lies earlier, so no chain is a loop.
      const delta: Delta | undefined =
        stored && stored.offset < before ? this.#delta(link, stored, link === id) : undefined;
      if (!stored || !delta || (delta.base && !stored.contentHash)) return undefined;
      chain.push(delta);
      if (delta.base) weight += stored.length;
      [link, before] = [delta.base, stored.offset];
    }
    const [bytes, hash] = [applied(chain.reverse()), this.#stored.get(id)?.contentHash];
    return bytes && (hash === undefined || commitment(bytes) === hash) ? { id, bytes, weight } : undefined;
  }

  details({ payload }: Pick<Entry, "payload">): Details | undefined {
    const stored = this.#lookUp(payload, (id) => this.#stored.get(id) ?? this.#reading(() => this.#find(id)));
    return stored && parseDetails(stored.details);
  }

  /** The bytes that an entry recorded, checked against it. Undefined where they were not kept, or are not here. */
  content({ payload }: Pick<Entry, "payload">): Buffer | undefined {
    // A payload that has no content is no miss.
    const read = (id: string): { bytes?: Buffer } | undefined =>
      this.#version(id) ?? (this.#stored.has(id) && !this.#stored.get(id)?.contentHash ? {} : undefined);
    return this.#lookUp(payload, (id) => this.#reading(() => read(id)))?.bytes;
  }

  /** What the next version of a file can be stored against, given its steps. This never scans the pack. */
  baseFor(steps: readonly Step[], bytes: Buffer | undefined): Base | undefined {
    const id = steps.findLast(({ entry }) => entry.op === "write")?.entry.payload;
    return id && bytes && bytes.length >= MIN_DELTA_BYTES ? this.#reading(() => this.#version(id)) : undefined;
  }

  /**
   * Replaces the pack, in one rename, with the lines that are `kept`. A delta whose base goes is stored against the
   * nearest version that stays, or whole. The caller holds the lock.
   */
  retain(kept: ReadonlySet<string | undefined>): void {
    this.catchUp();
    const rebased = (line: Buffer): Buffer => {
      const stored = this.#stored.get(idOfLine(line));
      let base = stored?.base;
      const bytes = base && !kept.has(base) && this.#version(idOfLine(line))?.bytes;
      if (!stored || !bytes) return line;
      while (base && !kept.has(base)) base = this.#stored.get(base)?.base;
      const before = base && this.#version(base);
      const body = before ? deltaText(before.id, before.bytes, bytes) : encoded(bytes);
      return Buffer.concat([line.subarray(0, stored.bodyAt), Buffer.from(body)]);
    };
    const pack = this.#dataDir.real(FILES.pack);
    const content = (write: (piece: Buffer) => void): void =>
      void eachLine(pack, 0, (line) => {
        if (kept.has(idOfLine(line))) write(Buffer.concat([rebased(line), Buffer.from("\n")]));
        return true;
      });
    fs.rmSync(this.#dataDir.real(FILES.packIndex), { force: true });
    writeAtomic(pack, content, { mode: 0o600 });
    updateIndex(this.#dataDir);
  }

  /** The details of every intact line, by its hash. */
  all(): [string, Details][] {
    this.#scanOnce();
    return [...this.#stored].flatMap(([id, stored]): [string, Details][] =>
      [parseDetails(stored.details)].flatMap((details) => (details ? [[id, details]] : [])),
    );
  }

  /** The path that each entry seems to be about, for a log that cannot be trusted to say. */
  pathsBySeq(): Map<number, string | undefined> {
    return new Map(this.all().flatMap(([, { log, seq, path }]) => (log || !path ? [] : [[seq, path]])));
  }

  /** The entries that were not erased and have no line in the pack, or no base. None where no pack was read, as in a clone. */
  lacking(steps: readonly Step[], erasedElsewhere: ReadonlySet<Place> = new Set()): number[] {
    this.#scanOnce();
    if (!this.#hasPack) return [];
    const erased = erasedBy(steps.map(({ entry }) => entry));
    const isHere = (id: string): boolean => (this.#stored.has(id) && !this.#baseless.has(id)) || this.#altered.has(id);
    return steps.flatMap(({ entry: { seq, payload }, signed }) =>
      payload === undefined || erased.has(seq) || isHere(payload) || erasedElsewhere.has(placeOf(signed)) ? [] : seq,
    );
  }

  faults(steps: readonly Step[]): Fault[] {
    this.#scanOnce();
    if (this.#altered.size === 0) return [];
    return steps
      .map(({ entry }) => entry)
      .filter(({ payload = "" }) => this.#altered.has(payload) && !this.#stored.has(payload))
      .map(({ seq }) => ({
        edit: "metadata edit",
        seq,
        why: `the actor, source or content kept for entry ${seq} was changed`,
      }));
  }
}
