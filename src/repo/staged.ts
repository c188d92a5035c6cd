// Whether a file is as it was staged, by git's own rule. Git is not asked, since it could run the project's filters.
import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import { withLineFeeds } from "../base/fs/decode.ts";
import type { IndexEntry } from "./git-entries.ts";

/** The ids that git could give these bytes, since it may turn CRLF into LF. They have the format of `like`. */
export function blobIds(bytes: Buffer, like: string): string[] {
  return [...new Set([bytes, withLineFeeds(bytes)])].map((blob) =>
    createHash(like.length === 64 ? "sha256" : "sha1")
      .update(`blob ${blob.length}\0`)
      .update(blob)
      .digest("hex"),
  );
}

export const isBlob = (bytes: Buffer, id: string): boolean => blobIds(bytes, id).includes(id);

/** What a file's size and times say. Undefined if only its content can tell, which is then a job for `isBlob`. */
export function isAsStaged(entry: IndexEntry, stats: Stats, indexTime: number): boolean | undefined {
  // Git writes a size of 0 for a file that it has not looked at, or whose times it does not trust.
  if (entry.size === 0 && stats.size > 0) return undefined;
  if (entry.size !== stats.size % 2 ** 32) return false;
  // A file that was written in the same tick as the index could have changed again within that tick.
  const isRacy = stats.mtimeMs >= indexTime;
  // On Windows, git keeps the time of creation in place of the ctime.
  const isUntouched =
    stats.mtimeMs === entry.mtimeMs && (stats.ctimeMs === entry.ctimeMs || process.platform === "win32");
  return (isUntouched && !isRacy) || undefined;
}
