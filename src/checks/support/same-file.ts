// Tells a file that was moved and edited from one that was split up, or written from the same boilerplate.

import { folderOf, nameOf } from "../../base/paths.ts";

/** The share of the longer version that both must have. A file that keeps its name needs less. */
const MIN_SHARE = 0.7;
const MIN_SHARE_OF_NAMESAKE = 0.5;
/** A rival that comes this close is as likely the one. */
const MARGIN = 0.1;
/** A file is split if this share of it went to other new files, or else about one function's worth of characters. */
const MIN_SPLIT = 0.15;
const MIN_SPLIT_SIZE = 500;
/** Any folder may have a file of such a name. */
const GENERIC_STEM = /^(?:index|main|mod|lib|page|route|layout|__init__)$/;

export interface Version {
  readonly path: string;
  readonly text: string;
}

const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.[^.]*$/, "");

const linesOf = (text: string): Set<string> => new Set(text.split("\n").map((line) => line.trim()));

const sizeOf = (lines: Iterable<string>): number => [...lines].reduce((sum, { length }) => sum + length, 0);

/** The share of the longer text, in characters, that lies in lines that both have. */
export function likeness(a: string, b: string): number {
  const [left, right] = [linesOf(a), linesOf(b)];
  return sizeOf([...left].filter((line) => right.has(line))) / Math.max(1, sizeOf(left), sizeOf(right));
}

/** `added` are the other files that the same change brought in. */
export function isSplit(from: Version, to: Version, added: readonly Version[]): boolean {
  const becameFolder = nameOf(folderOf(to.path)) === stemOf(from.path) && stemOf(to.path) !== stemOf(from.path);
  if (becameFolder && added.some(({ path }) => path.startsWith(`${folderOf(to.path)}/`))) return true;
  const [old, kept] = [linesOf(from.text), linesOf(to.text)];
  const lost = [...old].filter((line) => !kept.has(line));
  const elsewhere = new Set(added.flatMap(({ text }) => [...linesOf(text)]));
  return sizeOf(lost.filter((line) => elsewhere.has(line))) >= Math.min(MIN_SPLIT * sizeOf(old), MIN_SPLIT_SIZE);
}

/** Whether `to` is an edit of `from`. `siblings` lay beside `from`, and may be just as like it. */
export function isSameFile(
  from: Version,
  to: Version,
  siblings: readonly Version[],
  added: readonly Version[],
): boolean {
  const share = likeness(from.text, to.text);
  const stem = stemOf(from.path);
  const keepsName = stem === stemOf(to.path) && (!GENERIC_STEM.test(stem) || folderOf(from.path) === folderOf(to.path));
  const isRival = (other: Version, of: Version): boolean =>
    (!keepsName || stemOf(other.path) === stem) && likeness(other.text, of.text) >= share - MARGIN;
  return (
    share >= (keepsName ? MIN_SHARE_OF_NAMESAKE : MIN_SHARE) &&
    !siblings.some((other) => isRival(other, to)) &&
    !added.some((other) => isRival(other, from))
  );
}
