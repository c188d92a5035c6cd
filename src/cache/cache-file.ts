// A cache file is a header line with a checksum, and then lines of its own.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { crc32 } from "node:zlib";
import { digest } from "../text/digest.ts";
import { writeAtomic } from "../vault/atomic-write.ts";
import { pathWithin, plannedRealPath } from "../vault/real-path.ts";

/** Set by the build, from the source. */
declare const BUILD_ID: string;

const LF = 10;
const UNUSED_FOR_MS = 30 * 86_400_000;
/** Above this the cache would take more memory than it is worth. */
const MOST_CACHED_NOTES = 250_000;

export function cacheFolder(): string {
  return path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "rotbench", "facts");
}

/** How the paths of the cache files start, for the vault at the real path `root`. */
export function cacheStem(root: string): string {
  return path.join(cacheFolder(), digest(root));
}

export function stemOfCache(file: string): string {
  return file.replace(/(?:\.\w+)+$/, "");
}

/** No cache is kept where it would lie inside the vault. */
export function isCacheable(root: string, notes: number): boolean {
  return notes <= MOST_CACHED_NOTES && pathWithin(root, plannedRealPath(cacheFolder())) === undefined;
}

function header(body: Buffer): string {
  return `rotbench-cache ${BUILD_ID} ${process.version} ${process.env.ROTBENCH_PARSER ?? "native"} ${crc32(body)}\n`;
}

/** 0 for a file that is missing or out of reach. */
export function sizeOf(file: string): number {
  try {
    return fs.statSync(file).size;
  } catch {
    return 0;
  }
}

/** Each line with its line feed. There are none if the file is missing, damaged or from another build. */
export function readLines(file: string): Buffer[] {
  const lines: Buffer[] = [];
  try {
    const bytes = fs.statSync(file).isFile() ? fs.readFileSync(file) : Buffer.alloc(0);
    const body = bytes.subarray(bytes.indexOf(LF) + 1);
    if (bytes.toString("latin1", 0, bytes.length - body.length) !== header(body)) return lines;
    for (let start = 0, end = 0; start < body.length; start = end) {
      end = body.indexOf(LF, start) + 1 || body.length;
      lines.push(body.subarray(start, end));
    }
  } catch {
    // The run is only slower.
  }
  return lines;
}

function removeUnused(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    const { atimeMs, mtimeMs } = fs.statSync(path.join(folder, name));
    if (Date.now() - Math.max(atimeMs, mtimeMs) > UNUSED_FOR_MS) fs.rmSync(path.join(folder, name));
  }
}

/** A line given as text gets its line feed here. */
export function writeLines(file: string, lines: readonly (Buffer | string)[]): void {
  const body = Buffer.concat(lines.map((line) => (typeof line === "string" ? Buffer.from(`${line}\n`) : line)));
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeAtomic(file, (write) => [Buffer.from(header(body)), body].forEach(write), { mode: 0o600, flush: false });
    removeUnused(path.dirname(file));
  } catch {
    // A home folder that is full or read-only must not fail the audit.
  }
}
