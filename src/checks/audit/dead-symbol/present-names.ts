// Which names the work tree still has. Any use in code counts, in any case, since a miss is cheaper than an alarm.
import { cached } from "../../../base/cached.ts";
import { digest } from "../../../base/digest.ts";
import { RotbenchError } from "../../../base/errors.ts";
import { decode } from "../../../base/fs/decode.ts";
import { groupBy } from "../../../base/group.ts";
import { memoize } from "../../../base/lazy.ts";
import { folderOf } from "../../../base/paths.ts";
import type { Repository } from "../../../repo/repository.ts";
import { MAX_FILE_BYTES } from "../../../repo/tree.ts";
import { isCode, languageOf } from "./code-files.ts";
import { MAX_LINE } from "./declarations.ts";
import { fold, NameFinder } from "./name-finder.ts";

export const MAX_CODE_BYTES: number = 512 << 20;
const MAX_SOURCE_BYTES = 16 << 20;
/** Each share of the files is cached on its own, so that an edit has only one read again. */
const SHARES = 8;
const VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+){1,8}$/;

/** A folded word. With an underscore at one end, it is a word that the code joins to others, as in `"APP_" + key`. */
type Needle = string;

/** The ways in which code may spell a name. All the needles of one must be found. */
function spellings(name: string): Needle[][] {
  if (name.startsWith("--no-")) return [[fold(name)], [fold(name.slice(5))]];
  const parts = VARIABLE.test(name) ? name.split("_") : [];
  const joined = parts.slice(1).flatMap((_, i) => {
    const [head, tail] = [fold(parts.slice(0, i + 1).join("")), fold(parts.slice(i + 1).join(""))];
    return [
      [`${head}_`, tail],
      [head, `_${tail}`],
    ];
  });
  return [[fold(name)], ...joined];
}

function isPrefix(bytes: Buffer, start: number, end: number): boolean {
  if (bytes[end - 1] === 95) return /^[A-Z\d]_["'`${%#]/.test(bytes.toString("latin1", end - 2, end + 1));
  const isQuoted = bytes[start - 1] === 34 || bytes[start - 1] === 39;
  return isQuoted && /prefix\W{1,5}$/i.test(bytes.toString("latin1", Math.max(0, start - 12), start));
}

function isSuffix(bytes: Buffer, start: number): boolean {
  return bytes[start] === 95 && /^["'}]_[A-Z]/.test(bytes.toString("latin1", Math.max(0, start - 1), start + 2));
}

/** Comments go on naming what is gone, and often say so. */
function isInComment(bytes: Buffer, start: number): boolean {
  const before = bytes.toString("latin1", Math.max(0, start - MAX_LINE), start);
  const lineStart = before.lastIndexOf("\n") + 1;
  return (lineStart > 0 || start <= MAX_LINE) && /^\s*(?:\/\/|\/\*\*? (?!.*\*\/)|[*#] )/.test(before.slice(lineStart));
}

interface Text {
  readonly bytes: Buffer;
  /** In a file of settings, a comment shows what may be set. */
  readonly isSource: boolean;
}

/** The indexes of the needles that occur. */
function search(needles: readonly Needle[], texts: Iterable<Text>): number[] {
  const missing = new Set(needles);
  const finder = new NameFinder(needles.map((needle) => needle.replace("_", "")));
  for (const { bytes, isSource } of texts)
    finder.scan(bytes, (word, start, end) => {
      const [isJoinedAfter, isJoinedBefore] = [isPrefix(bytes, start, end), isSuffix(bytes, start)];
      // A common word, such as "api", may be sought to the end as a prefix alone.
      if (!isJoinedAfter && !isJoinedBefore && !missing.has(word)) return false;
      if (isSource && isInComment(bytes, start)) return false;
      const [prefix, suffix] = [`${word}_`, `_${word}`];
      missing.delete(word);
      if (isJoinedAfter) missing.delete(prefix);
      if (isJoinedBefore) missing.delete(suffix);
      return !missing.has(prefix) && !missing.has(suffix);
    });
  return needles.flatMap((needle, i) => (missing.has(needle) ? [] : i));
}

/** Bytes in which ASCII stands for itself. */
export function searchable(bytes: Buffer): Buffer {
  if (bytes[0] === 0xff || bytes[0] === 0xfe) return Buffer.from(decode(bytes));
  return bytes.subarray(0, 1024).includes(0) ? Buffer.alloc(0) : bytes;
}

interface CodeFile {
  readonly path: string;
  readonly size: number;
  /** Changes with the content. */
  readonly stamp: string;
}

/** An ignored folder holds old builds, which still have the old names. What git tracks there counts all the same. */
const codeFiles = memoize((repository: Repository): CodeFile[] => {
  const { history } = repository;
  const atHead = (path: string): string | undefined => history.mainline()?.at(0).blob(path);
  const byFolder = [...groupBy(repository.files().filter(isCode), folderOf)];
  const folders = byFolder.map(([folder]) => `${folder}/`);
  const verdicts = cached(["ignored", repository.blindSpots(), ...folders], () =>
    folders.map((folder) => repository.isIgnored(folder)),
  );
  const byRule = groupBy(byFolder.entries(), ([i]) => verdicts[i]);
  const [own = [], ignored = []] = [false, true].map((key) => byRule.get(key)?.flatMap(([, [, files]]) => files));
  const tracked = (): number[] => ignored.flatMap((path, i) => (atHead(path) ? i : []));
  const forced = ignored.length > 0 ? history.remember(`tracked\n${ignored.join("\n")}`, tracked) : [];
  return [...own, ...forced.map((i) => ignored[i] as string)].flatMap((path): CodeFile | [] => {
    const version = repository.folder().version(path);
    return version && version.size <= (languageOf(path) ? MAX_SOURCE_BYTES : MAX_FILE_BYTES)
      ? { path, ...version }
      : [];
  });
});

function readable(repository: Repository, path: string): Buffer | undefined {
  try {
    const read = repository.folder().read(path, MAX_SOURCE_BYTES);
    return read.kind === "bytes" ? read.bytes : undefined;
  } catch (error) {
    if (error instanceof RotbenchError) return undefined;
    throw error;
  }
}

function* contents(repository: Repository, files: readonly CodeFile[]): Iterable<Text> {
  for (const { path } of files) {
    const bytes = readable(repository, path);
    if (bytes) yield { bytes: searchable(bytes), isSource: languageOf(path) !== undefined };
  }
}

/** Those of the names that occur in code, or in the name of any file. Undefined if there is too much code to read. */
export function presentNames(repository: Repository, names: readonly string[]): Set<string> | undefined {
  const files = codeFiles(repository);
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_CODE_BYTES) return undefined;
  const spelled = names.map(spellings);
  const needles = [...new Set(spelled.flat(2))].sort();
  const [wanted, { cache }] = [digest(needles.join()), repository.history];
  const found = new Set<Needle | undefined>();
  function add(stamps: string, texts: () => Iterable<Text>): void {
    const key = digest(`${wanted}\n${stamps}`);
    const known = cache?.lookup(key);
    const indexes = known === undefined ? search(needles, texts()) : (JSON.parse(known) as number[]);
    if (known === undefined) cache?.add(key, JSON.stringify(indexes));
    for (const i of indexes) found.add(needles[i]);
  }
  const paths = repository.files().join("\n");
  add(paths, () => [{ bytes: Buffer.from(paths), isSource: false }]);
  for (const share of groupBy(files, ({ path }) => path.length % SHARES).values())
    add(share.map(({ path, stamp }) => `${path}\0${stamp}`).join("\0"), () => contents(repository, share));
  return new Set(names.filter((_, i) => spelled[i]?.some((all) => all.every((needle) => found.has(needle)))));
}

/** What `find` finds in the code files that `isWanted` picks. `question` names the search, for the cache. */
export function searchCode(
  repository: Repository,
  question: string,
  isWanted: (path: string) => boolean,
  find: (texts: Iterable<string>) => string[],
): string[] {
  let room = MAX_CODE_BYTES;
  const files = codeFiles(repository).filter(({ path, size }) => {
    if (!isWanted(path)) return false;
    room -= size;
    return room >= 0;
  });
  function* texts(share: readonly CodeFile[]): Iterable<string> {
    for (const { bytes } of contents(repository, share)) yield bytes.toString("latin1");
  }
  const { cache } = repository.history;
  return [...groupBy(files, ({ path }) => path.length % SHARES).values()].flatMap((share) => {
    const key = digest([question, ...share.map(({ path, stamp }) => `${path}\0${stamp}`)].join("\0"));
    const known = cache?.lookup(key);
    if (known !== undefined) return JSON.parse(known) as string[];
    const found = find(texts(share));
    cache?.add(key, JSON.stringify(found));
    return found;
  });
}

/** What the first group of a global pattern matches in the code files that `isWanted` picks. */
export function matchesInCode(repository: Repository, pattern: RegExp, isWanted: (path: string) => boolean): string[] {
  return searchCode(repository, pattern.source, isWanted, (texts) => {
    const found = new Set<string>();
    for (const text of texts) for (const [, match = ""] of text.matchAll(pattern)) found.add(match);
    return [...found];
  });
}
