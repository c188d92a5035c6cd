// What commits did to one file or folder, on every side of a merge.
import { nameFromBytes } from "../base/fs/file-names.ts";
import { type Git, PLAIN_DIFF } from "./git.ts";
import { kindOf, type TreeEntry } from "./git-entries.ts";

const WALK = ["--format=", "--no-show-signature", "--no-renames", "--root", "--full-history", "--ignore-missing"];
const BLOBS = ["--raw", "--no-abbrev", "--diff-merges=first-parent"];

function logOf(git: Git, place: string, options: readonly string[]): string {
  const log = git.bytesOf(["--literal-pathspecs", "log", ...PLAIN_DIFF, ...WALK, ...options, "--", place]);
  return nameFromBytes(log ?? Buffer.of());
}

/** The blobs that the latest of these commits gave a file. A deletion gives an id of zeros. */
export function blobsOfFile(git: Git, file: string, revisions: readonly string[], count: number): string[] {
  const log = logOf(git, file, [...BLOBS, `--max-count=${count}`, ...revisions]);
  return [...log.matchAll(/(?<=^|[\0\n]):\d+ \d+ \w+ (\w+) \w\0/g)].map(([, id = ""]) => id);
}

/** The files under a folder that any commit up to these revisions added. */
export function addedUnder(git: Git, folder: string, revisions: readonly string[]): string[] {
  return logOf(git, folder, ["--name-only", "--diff-filter=A", ...revisions]).split("\0");
}

/** Each content that any commit gave a file at or under a path, once, and the latest first. */
export function everyBlob(git: Git, place: string): TreeEntry[] {
  const log = logOf(git, place, [...BLOBS, "--no-relative", "--all", "--reflog"]);
  const changes = log.matchAll(/:\d+ (1[02]\d+) \w+ (\w+) \w\0([^\0]+)\0/g);
  const blobs = [...changes].map(([, mode = "", id = "", file = ""]) => ({ path: file, id, kind: kindOf(mode) }));
  return [...new Map(blobs.map((blob) => [`${blob.kind} ${blob.id} ${blob.path}`, blob])).values()];
}
