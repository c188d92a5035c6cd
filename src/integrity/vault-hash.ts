import { createHash } from "node:crypto";
import { sortByCodePoint } from "../base/compare.ts";
import { sha256Of } from "../base/digest.ts";
import { pathBytes } from "../base/fs/file-names.ts";
import { Folder } from "../base/fs/folder.ts";
import { isMarkdown, nameOf } from "../base/paths.ts";
import { NEVER_A_NOTE } from "../notes/standard-notes.ts";

const CR = 13;
const LF = 10;

function isSigned(path: string): boolean {
  return path.endsWith(".md") && !path.startsWith(".hsm/");
}

function isProse(path: string): boolean {
  return isMarkdown(path) || /\.md[cx]$/i.test(path);
}

function withLineFeeds(bytes: Buffer): Buffer {
  return bytes.includes(CR) ? Buffer.from(bytes.toString("latin1").replace(/\r\n?/g, "\n"), "latin1") : bytes;
}

const alreadyHashed = new WeakMap<Folder, Map<string, string>>();

/** Hashes each file as the checks read it, so that it is read once, and the bytes checked are the bytes verified. */
export function hashWhileReading(folder: Folder): void {
  if (alreadyHashed.has(folder)) return;
  const hashes = new Map<string, string>();
  alreadyHashed.set(folder, hashes);
  folder.onRead.push((path, read) => {
    if (read.kind === "bytes" && !hashes.has(path)) hashes.set(path, sha256Of(withLineFeeds(read.bytes)));
  });
}

/** The SHA-256 of a file with CRLF and CR turned into LF; undefined if the file has vanished. */
export function fileHash(folder: Folder, path: string): string | undefined {
  const known = alreadyHashed.get(folder)?.get(path);
  if (known) return known;
  const sha256 = createHash("sha256");
  let afterCr = false;
  const found = folder.stream(path, (piece) => {
    sha256.update(withLineFeeds(afterCr && piece[0] === LF ? piece.subarray(1) : piece));
    afterCr = piece.at(-1) === CR;
  });
  return found ? sha256.digest("hex") : undefined;
}

/** The standard's `vault_hash`, and how many files it covers. */
export function vaultHash(folder: Folder): { readonly hash: string; readonly files: number } {
  const hashes = new Map<string, string>();
  const add = (from: Folder, prefix: string): void => {
    from.requireListed((unlisted) => isSigned(`${prefix}${unlisted}/.md`.replace(/^\//, "")));
    for (const path of from.listing.files) {
      const own = isSigned(prefix + path) ? fileHash(from, path) : undefined;
      if (own) hashes.set(prefix + path, own);
    }
  };
  add(folder, "");
  // The walk stays out of such folders as `.git`, but the standard signs a Markdown file even there.
  for (const inner of folder.listing.unentered) add(new Folder(folder.display(inner), () => true), `${inner}/`);
  const whole = createHash("sha256");
  for (const path of sortByCodePoint([...hashes.keys()])) whole.update(pathBytes(`${path}\n${hashes.get(path)}\n`));
  return { hash: whole.digest("hex"), files: hashes.size };
}

/** The notes that a signature cannot vouch for: other extensions than `.md`, and symlinks. */
export function unsignedNotes(folder: Folder, notes: readonly string[]): string[] {
  const symlinks = new Set(folder.listing.symlinks);
  return notes.filter((path) => !isSigned(path) || symlinks.has(path));
}

/** Whether a symlink may bring in a note, or a folder of notes, that is not read. */
export function leadsToUnreadNotes(folder: Folder, link: string): boolean {
  const { kind } = folder.locate(link);
  // Nothing outside the vault is opened, so only the name can tell a folder from a picture.
  return kind === "folder" || (kind === "outside" && (isProse(link) || !/.\.\w+$/.test(nameOf(link))));
}

/**
 * The Markdown of a vault that a signature cannot vouch for, notes or not, as the signature takes in every `.md` file.
 * Ignore files are not signed, so they excuse nothing.
 */
export function unsignedMarkdown(folder: Folder): string[] {
  const files = folder.listing.files.filter((path) => isProse(path) && !isSigned(path) && !path.startsWith(".hsm/"));
  const links = folder.listing.symlinks.filter((link) => {
    const target = folder.locate(link);
    const isLeftOut = NEVER_A_NOTE.test(`${link}/`);
    if (target.kind === "file") return isProse(link) && !(isLeftOut && isSigned(target.path));
    return leadsToUnreadNotes(folder, link) && (isProse(link) || !isLeftOut);
  });
  return sortByCodePoint([...files, ...links]);
}
