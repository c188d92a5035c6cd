// `marks` has a line for each entry: a salt, and hashes of a path and its content. It lets a clone check its notes,
// and it lies outside the log so that a line can be erased.
import { randomBytes } from "node:crypto";
import { pathBytes } from "../../base/fs/file-names.ts";
import { commitment } from "./entry.ts";

const SALT_LENGTH = 22;
const HASH_LENGTH = 43;
const NO_CONTENT = "-".repeat(HASH_LENGTH);

/** The line of an entry that is about no file. */
export const BLANK_MARK: string = "-".repeat(SALT_LENGTH + 2 * (1 + HASH_LENGTH));
export const MARK_BYTES: number = BLANK_MARK.length + 1;

export interface Mark {
  readonly pathHash: string;
  /** Undefined where the file was deleted. */
  readonly contentHash: string | undefined;
}

const SALT_BYTES = 16;
/** A pool, because one request for random bytes costs the same for one salt as for many. */
let randomPool = Buffer.alloc(0);

export function salt(): string {
  if (randomPool.length === 0) randomPool = randomBytes(256 * SALT_BYTES);
  const text = randomPool.toString("base64url", 0, SALT_BYTES);
  randomPool = randomPool.subarray(SALT_BYTES);
  return text;
}

export function pathHashOf(vault: string, path: string): string {
  return commitment(pathBytes(`${vault} path ${path}`));
}

/** `digest` is what content.ts makes of a file. */
export function contentHashOf(vault: string, digest: string): string {
  return commitment(`${vault} content ${digest}`);
}

export function markLine({ pathHash, contentHash = NO_CONTENT }: Mark): string {
  return `${salt()} ${pathHash} ${contentHash}`;
}

export function parseMark(line: Buffer): Mark {
  const contentHash = line.toString("latin1", line.length - HASH_LENGTH);
  return {
    pathHash: line.toString("latin1", SALT_LENGTH + 1, SALT_LENGTH + 1 + HASH_LENGTH),
    contentHash: contentHash === NO_CONTENT ? undefined : contentHash,
  };
}
