// One file for each vault: a header line with a checksum, and then a line for each note, with its key and its summary.
import fs from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import { DIGEST_LENGTH } from "../base/digest.ts";
import { writeAtomic } from "../base/fs/atomic-write.ts";
import { cacheFolder, cacheStem } from "../base/fs/cache-folder.ts";
import { pathWithin, plannedRealPath } from "../base/fs/real-path.ts";

/** Set by the build, from the source. */
declare const BUILD_ID: string;

const LF = 10;
const MAX_UNUSED_MS = 30 * 86_400_000;
/** Above this the cache would take more memory than it is worth. */
export const MAX_CACHED_NOTES = 250_000;

function header(body: Buffer): string {
  return `rotbench-cache ${BUILD_ID} ${process.version} ${process.env.ROTBENCH_PARSER ?? "native"} ${crc32(body)}\n`;
}

/** Each line, with its line feed, by its key. There are none if the file is missing, damaged or from another build. */
function readEntries(file: string): Map<string, Buffer> {
  const entries = new Map<string, Buffer>();
  try {
    const bytes = fs.statSync(file).isFile() ? fs.readFileSync(file) : Buffer.alloc(0);
    const body = bytes.subarray(bytes.indexOf(LF) + 1);
    if (bytes.toString("latin1", 0, bytes.length - body.length) !== header(body)) return entries;
    for (let start = 0, end = 0; start < body.length; start = end) {
      end = body.indexOf(LF, start) + 1 || body.length;
      entries.set(body.toString("latin1", start, start + DIGEST_LENGTH), body.subarray(start, end));
    }
  } catch {
    // The run is only slower.
  }
  return entries;
}

function writeEntries(file: string, lines: readonly Buffer[]): void {
  const [folder, body] = [path.dirname(file), Buffer.concat(lines)];
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeAtomic(file, (write) => [Buffer.from(header(body)), body].forEach(write), { mode: 0o600, flush: false });
    for (const name of fs.readdirSync(folder)) {
      const { atimeMs, mtimeMs } = fs.statSync(path.join(folder, name));
      if (Date.now() - Math.max(atimeMs, mtimeMs) > MAX_UNUSED_MS) fs.rmSync(path.join(folder, name));
    }
  } catch {
    // A home folder that is full or read-only must not fail the audit.
  }
}

/** Summaries as JSON, by a digest of the note's bytes, its path and what was derived from it. */
export class SummaryCache {
  #file: string | undefined;
  #earlier: Map<string, Buffer>;
  #used: Map<string, Buffer> = new Map();
  #hasGrown = false;

  /** With no file, it serves several runs of one process. */
  constructor(file?: string) {
    this.#file = file;
    this.#earlier = file === undefined ? new Map() : readEntries(file);
  }

  /** The cache of the vault at the real path `root`. None is kept where it would lie inside the vault. */
  static open(root: string): SummaryCache | undefined {
    const isOutside = pathWithin(root, plannedRealPath(cacheFolder())) === undefined;
    return isOutside ? new SummaryCache(`${cacheStem(root)}.summaries`) : undefined;
  }

  lookup(key: string): string | undefined {
    const line = this.#earlier.get(key) ?? this.#used.get(key);
    if (line) this.#used.set(key, line);
    return line?.toString("utf8", DIGEST_LENGTH);
  }

  add(key: string, json: string): void {
    this.#used.set(key, Buffer.from(`${key}${json}\n`));
    this.#hasGrown = true;
  }

  /** From now on it serves this process alone, and its file stays as it is. */
  detach(): void {
    this.#file = undefined;
  }

  /** Keeps what this run used, and drops the rest. */
  save(): void {
    const hasChanged = this.#hasGrown || this.#used.size < this.#earlier.size;
    if (this.#file !== undefined && hasChanged) writeEntries(this.#file, [...this.#used.values()]);
    [this.#earlier, this.#used, this.#hasGrown] = [this.#used, new Map(), false];
  }
}
