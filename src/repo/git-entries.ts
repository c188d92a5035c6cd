// Reads what `git ls-tree` and `git ls-files` print.
import { nameFromBytes } from "../base/fs/file-names.ts";

export interface TreeEntry {
  readonly path: string;
  readonly id: string;
  /** A submodule is a folder. */
  readonly kind: "file" | "link" | "folder";
}

export interface IndexEntry extends TreeEntry {
  /** A sparse checkout leaves it off the disk. */
  readonly isOmitted: boolean;
  /** `git add -N` listed it, and a commit leaves it out. */
  readonly isIntended: boolean;
  /** It is one side of a conflict. */
  readonly isUnmerged: boolean;
  /** What the disk said of the file when it was staged. */
  readonly size: number;
  readonly mtimeMs: number;
  readonly ctimeMs: number;
}

export const kindOf = (mode: string): TreeEntry["kind"] =>
  mode === "120000" ? "link" : mode === "160000" ? "folder" : "file";

/** A name that was read as Latin-1, as the walk gives it. */
export const pathOf = (raw: string): string =>
  /[\x80-\xff]/.test(raw) ? nameFromBytes(Buffer.from(raw, "latin1")) : raw;

/** Git would refuse to check out a path that leaves the work tree, but a forged tree can hold one. */
const isPlain = ({ path }: TreeEntry): boolean => !/(?:^|\/)\.{0,2}(?:\/|$)/.test(path);

/** For `ls-tree -r -z`. */
export function treeEntries(listing: Buffer): TreeEntry[] {
  return [...listing.toString("latin1").matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)]
    .map(([, mode = "", id = "", name = ""]) => ({ path: pathOf(name), id, kind: kindOf(mode) }))
    .filter(isPlain);
}

const INDEX_ENTRY =
  /(\w) (\d+) (\w+) (\d)\t([^\0]+)\0 +ctime: ([\d:]+)\n +mtime: ([\d:]+)\n.*\n.*\n +size: (\d+)(?:\tflags: (\w+))?/g;
const INTENT_TO_ADD = 1 << 29;

/** From `seconds:nanoseconds`, by the sum that Node does for `Stats`, so that equal times round alike. */
function milliseconds(time = ""): number {
  const colon = time.indexOf(":");
  return Number(time.slice(0, colon)) * 1e3 + Number(time.slice(colon + 1)) / 1e6;
}

/** For `ls-files -z -t --stage --debug`. */
export function indexEntries(listing: Buffer): IndexEntry[] {
  return [...listing.toString("latin1").matchAll(INDEX_ENTRY)]
    .map(([, tag, mode = "", id = "", stage, name = "", changed, written, size, flags = "0"]) => ({
      path: pathOf(name),
      id,
      kind: kindOf(mode),
      isOmitted: tag === "S",
      isIntended: (Number.parseInt(flags, 16) & INTENT_TO_ADD) !== 0,
      isUnmerged: stage !== "0",
      size: Number(size),
      mtimeMs: milliseconds(written),
      ctimeMs: milliseconds(changed),
    }))
    .filter(isPlain);
}
