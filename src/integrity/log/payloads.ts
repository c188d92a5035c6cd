// What an entry is about, kept apart from the log. A line of the pack is a hash, a space, and what that is the hash of:
// the details as JSON, a tab, and the content.

import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { errorCode, ioError } from "../../base/errors.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { tryParseJson } from "../../base/json.ts";
import type { Version } from "./content.ts";
import { type DataDir, FILES } from "./data-dir.ts";
import { eachLine, withFile } from "./disk.ts";
import { commitment, type Entry, type Ref } from "./entry.ts";
import type { Fault } from "./fault.ts";
import { salt } from "./marks.ts";
import { erasedBy, type Step } from "./new-entries.ts";

const ID_LENGTH = 43;
const TAB = 9;

/** Who made a change, and from what. */
export interface Origin {
  readonly actor?: string | undefined;
  readonly source?: string | undefined;
  /** The entries whose content the writer had read. */
  readonly derivedFrom?: readonly number[] | undefined;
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

function encoded(bytes: Buffer | undefined): string {
  if (bytes === undefined) return "";
  return isUtf8(bytes) ? JSON.stringify(bytes.toString()) : `base64 ${bytes.toString("base64")}`;
}

function decoded(text: string): Buffer | undefined {
  if (text === "") return undefined;
  if (text.startsWith("base64 ")) return Buffer.from(text.slice("base64 ".length), "base64");
  const value = tryParseJson(text);
  return typeof value === "string" ? Buffer.from(value) : undefined;
}

/** Any key holder can commit to arbitrary bytes, so a payload of the wrong shape counts as missing. */
function parseDetails(text: string): Details | undefined {
  const value = tryParseJson(text);
  if (!isRecord(value)) return undefined;
  const { path = "", kind = "", actor = "", source = "", action = "", derivedFrom = [] } = value;
  const fits =
    [path, kind, actor, source, action].every((field) => typeof field === "string") &&
    Array.isArray(derivedFrom) &&
    derivedFrom.every((ref) => Number.isSafeInteger(ref) || typeof ref === "string");
  return fits ? (value as unknown as Details) : undefined;
}

export function payloadLine(details: Details, bytes: Buffer | undefined): { id: string; line: Buffer } {
  const payload = `${JSON.stringify({ salt: salt(), ...details })}\t${encoded(bytes)}`;
  const id = commitment(payload);
  return { id, line: Buffer.from(`${id} ${payload}\n`) };
}

export function idOfLine(line: Buffer): string {
  return line.toString("latin1", 0, ID_LENGTH);
}

interface Stored {
  readonly details: string;
  readonly offset: number;
  readonly length: number;
}

/** The payloads that this copy of a vault has. A clone has none, and a line that no entry commits to is passed over. */
export class Payloads {
  readonly #dataDir: DataDir;
  readonly #stored: Map<string, Stored> = new Map();
  /** The stated and the actual hash of each line where the two differ. */
  readonly #altered: Set<string> = new Set();
  #bytes = 0;
  #hasPack = false;
  #file: string | undefined;

  constructor(dataDir: DataDir) {
    this.#dataDir = dataDir;
    this.catchUp();
  }

  /** Reads what was added since the last call. */
  catchUp(): void {
    if (!this.#dataDir.hasFolder(FILES.payloads)) return;
    try {
      // An erasure makes a new pack, and the next one may give it the old inode back.
      const stats = fs.lstatSync(this.#dataDir.real(FILES.pack), { throwIfNoEntry: false });
      const file = `${stats?.ino} ${stats?.birthtimeMs}`;
      if (file !== this.#file) this.#stored.clear();
      [this.#file, this.#bytes] = [file, file === this.#file ? this.#bytes : 0];
      const rest = eachLine(this.#dataDir.real(FILES.pack), this.#bytes, (line, offset) => {
        this.#visit(line, offset);
        this.#bytes = offset + line.length + 1;
        return true;
      });
      if (rest.length > 0) this.#visit(rest, this.#bytes);
      this.#hasPack = stats !== undefined;
    } catch (error) {
      // Only the owner can read them. Other users check the vault without them, as in a clone.
      if (!["EACCES", "EPERM"].includes(errorCode(error) ?? ""))
        throw ioError("read", this.#dataDir.shown(FILES.pack), error);
    }
  }

  #visit(line: Buffer, offset: number): void {
    const [id, payload] = [line.toString("latin1", 0, ID_LENGTH + 1), line.subarray(ID_LENGTH + 1)];
    const actual = commitment(payload);
    if (id !== `${actual} `) this.#altered.add(id.slice(0, ID_LENGTH)).add(actual);
    else {
      const details = payload.toString("utf8", 0, payload.indexOf(TAB));
      this.#stored.set(actual, { details, offset: offset + ID_LENGTH + 1, length: payload.length });
    }
  }

  details({ payload = "" }: Pick<Entry, "payload">): Details | undefined {
    const stored = this.#stored.get(payload);
    return stored && parseDetails(stored.details);
  }

  /** The bytes that an entry recorded, checked against it. Undefined where they were not kept, or are not here. */
  content({ payload: id = "" }: Entry): Buffer | undefined {
    const stored = this.#stored.get(id);
    if (!stored) return undefined;
    const payload = Buffer.alloc(stored.length);
    withFile(this.#dataDir.real(FILES.pack), fs.constants.O_RDONLY, 0, (descriptor) =>
      fs.readSync(descriptor, payload, 0, payload.length, stored.offset),
    );
    return commitment(payload) === id ? decoded(payload.toString("utf8", payload.indexOf(TAB) + 1)) : undefined;
  }

  /** The path that each entry seems to be about, for a log that cannot be trusted to say. */
  pathsBySeq(): Map<number, string | undefined> {
    const paths = new Map<number, string | undefined>();
    for (const { details } of this.#stored.values()) {
      const [, seq, path] = /^\{"salt":"[\w-]*","seq":(\d+),"path":("(?:[^"\\\p{Cc}]|\\["\\])*")/u.exec(details) ?? [];
      if (path) paths.set(Number(seq), JSON.parse(path));
    }
    return paths;
  }

  /** The entries that were not erased and have no line in the pack. None where no pack was read, as in a clone. */
  lacking(steps: readonly Step[]): number[] {
    if (!this.#hasPack) return [];
    const erased = erasedBy(steps.map(({ entry }) => entry));
    return steps.flatMap(({ entry: { seq, payload } }) =>
      payload === undefined || erased.has(seq) || this.#stored.has(payload) || this.#altered.has(payload) ? [] : seq,
    );
  }

  faults(steps: readonly Step[]): Fault[] {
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
