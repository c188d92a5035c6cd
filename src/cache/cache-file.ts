// A cache file is a header line, then for each text its key, its facts as JSON and a line feed.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { crc32 } from "node:zlib";
import { DIGEST_LENGTH, digest } from "../text/digest.ts";
import { pathWithin, plannedRealPath } from "../vault/real-path.ts";
import { FactStore } from "./fact-store.ts";

/** Set by the build, from the source. */
declare const BUILD_ID: string;

const LF = 10;
const UNUSED_FOR_MS = 30 * 86_400_000;
/** Above this the cache would take more memory than it is worth. */
export const MOST_CACHED_NOTES = 250_000;

function header(body: Buffer): string {
  return `rotbench-cache ${BUILD_ID} ${process.env.ROTBENCH_PARSER ?? "native"} ${crc32(body)}\n`;
}

/** The entries of a cache file, or nothing if it is missing, damaged or from another build. */
function readBody(file: string): Buffer {
  try {
    const bytes = fs.statSync(file).isFile() ? fs.readFileSync(file) : Buffer.alloc(0);
    const body = bytes.subarray(bytes.indexOf(LF) + 1);
    if (bytes.toString("latin1", 0, bytes.length - body.length) === header(body)) return body;
  } catch {
    // The run is only slower.
  }
  return Buffer.alloc(0);
}

function removeUnused(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    const { atimeMs, mtimeMs } = fs.statSync(path.join(folder, name));
    if (Date.now() - Math.max(atimeMs, mtimeMs) > UNUSED_FOR_MS) fs.rmSync(path.join(folder, name));
  }
}

export interface Cache {
  readonly store: FactStore;
  /** Keeps the facts of the texts that this run saw, and drops the rest. */
  save(): void;
}

export function cacheFolder(): string {
  return path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "rotbench", "facts");
}

export function cacheFile(root: string): string {
  return path.join(cacheFolder(), digest(root));
}

/** The cache of the vault at the real path `root`; undefined if it would lie inside the vault. */
export function openCache(root: string): Cache | undefined {
  const folder = cacheFolder();
  if (pathWithin(root, plannedRealPath(folder)) !== undefined) return undefined;
  const file = cacheFile(root);
  const body = readBody(file);
  const starts = new Map<string, number>();
  for (let start = 0; start < body.length; start = body.indexOf(LF, start) + 1 || body.length) {
    starts.set(body.toString("latin1", start, start + DIGEST_LENGTH), start);
  }
  const store = new FactStore(true, (key) => {
    const start = starts.get(key);
    return start === undefined ? undefined : body.toString("utf8", start + DIGEST_LENGTH, body.indexOf(LF, start));
  });

  function save(): void {
    const { added, seen } = store;
    if (added.size === 0 && [...starts.keys()].every((key) => seen.has(key))) return;
    const lines = [...seen].flatMap((key) => {
      const start = starts.get(key);
      if (added.has(key)) return Buffer.from(`${key}${added.get(key)}\n`);
      return start === undefined ? [] : body.subarray(start, body.indexOf(LF, start) + 1);
    });
    const next = Buffer.concat(lines);
    const draft = `${file}.${process.pid}`;
    try {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(draft, header(next), { mode: 0o600 });
      fs.appendFileSync(draft, next);
      fs.renameSync(draft, file);
      removeUnused(folder);
    } catch {
      // A home folder that is full or read-only must not fail the audit.
      if (fs.existsSync(draft)) fs.rmSync(draft);
    }
  }

  return { store, save };
}
