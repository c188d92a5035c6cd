// The one place where agents touch the disk. Nothing is read until it is asked for, and nothing twice.
import os from "node:os";
import path from "node:path";
import { sortByCodePoint } from "../../base/compare.ts";
import { unlessRefused } from "../../base/errors.ts";
import { type Disk, REAL_DISK } from "../../base/fs/disk.ts";
import { readBytes } from "../../base/fs/read.ts";
import { foldersUpFrom, realFolder } from "../../base/fs/real-path.ts";
import { LIMITS } from "../../base/limits.ts";
import { Memo } from "../../base/memo.ts";
import type { Session } from "./agent.ts";
import { holdsCredentials } from "./credentials.ts";
import { below, isWithin } from "./paths.ts";

type EntryKind = "file" | "folder" | "link";

const UNWALKED = new Set([".git", "node_modules"]);

const withSlashes = (file: string): string => file.replaceAll(path.sep, "/");

function memoised<T>(derive: (key: string) => T): (key: string) => T {
  const known = new Memo<T>();
  return (key) => known.get(key, derive);
}

/** What cannot be read is absent, as it is for a host. */
function kindOn(disk: Disk, file: string): "file" | "folder" | undefined {
  return unlessRefused(() => disk.kind(file));
}

/** Resolves from the top and stops where the path leaves the disk, so one that is made up costs little however long it is. */
function realPathOn(disk: Disk, file: string): string {
  const whole = unlessRefused(() => disk.realPath(file));
  if (whole !== undefined) return withSlashes(whole);
  let known = file.indexOf("/") + 1;
  for (let end = file.indexOf("/", known); end > 0 && kindOn(disk, file.slice(0, end)); end = file.indexOf("/", known))
    known = end + 1;
  const start = unlessRefused(() => disk.realPath(file.slice(0, known)));
  return start === undefined ? file : below(withSlashes(start), file.slice(known));
}

function entriesOn(disk: Disk, folder: string): Map<string, EntryKind> {
  const found = new Map<string, EntryKind>();
  for (const entry of unlessRefused(() => disk.entries(folder)) ?? []) {
    const kind = entry.isFile() ? "file" : entry.isDirectory() ? "folder" : entry.isSymbolicLink() && "link";
    if (kind) found.set(entry.name, kind);
  }
  return new Map(sortByCodePoint([...found.keys()]).map((name) => [name, found.get(name) as EntryKind]));
}

function textOn(disk: Disk, real: string): string | undefined {
  const file = unlessRefused(() => readBytes(real, LIMITS.noteBytes, disk.readPieces));
  return file?.kind === "bytes" ? file.bytes.toString() : undefined;
}

/** A home folder under git holds settings, and is not the project of the folders within it. */
function rootAround(cwd: string, home: string): string {
  const top = foldersUpFrom(cwd).find((folder) => kindOn(REAL_DISK, below(folder, ".git")));
  return top === undefined || isWithin(top, home) ? cwd : top;
}

interface SessionOptions {
  /** Whether the user's own files are read too. */
  readonly home: boolean;
  /** Also read what the project names outside itself. Nothing of such a session may be shown. */
  readonly anywhere?: boolean;
  readonly disk?: Disk;
}

/** What an agent that is started in `folder` can see. */
export function openSession(folder: string, options: SessionOptions): Session {
  const { disk = REAL_DISK } = options;
  const realPath = memoised((file) => realPathOn(disk, file));
  const cwd = withSlashes(realFolder(folder));
  const home = realPath(withSlashes(path.resolve(os.homedir())));
  const root = rootAround(cwd, home);
  const around = foldersUpFrom(root);
  const kind = memoised((file) => kindOn(disk, file));
  const realText = memoised((file) => textOn(disk, file));
  const realEntries = memoised((parent) => entriesOn(disk, parent));

  /** A project's symlinks stay its own, whoever names them. A folder around it may be a larger project. */
  function mayRead(file: string, trusted: boolean): boolean {
    const real = realPath(file);
    if (options.anywhere || isWithin(root, real)) return true;
    if (!trusted || !options.home) return false;
    const owner = around.find((one) => isWithin(one, file));
    if (owner === undefined || isWithin(owner, real)) return true;
    return isWithin(owner, home) && (owner !== root || isWithin(home, file));
  }

  function entries(parent: string): ReadonlyMap<string, EntryKind> {
    return kind(parent) === "folder" && mayRead(parent, true) ? realEntries(realPath(parent)) : new Map();
  }

  // Symlinked folders come last and each real folder once, so a loop ends and a file is found by its own path.
  const filesUnder = memoised((top) => {
    const files: string[] = [];
    const entered = new Set<string>();
    const links = [top];
    for (const start of links) {
      const folders = entries(start).size > 0 ? [{ named: start, real: realPath(start) }] : [];
      for (let next = folders.pop(); next; next = folders.pop()) {
        if (entered.has(next.real)) continue;
        entered.add(next.real);
        for (const [name, entry] of realEntries(next.real)) {
          const file = below(next.named, name);
          const target = entry === "link" ? kind(file) : entry;
          if (target === "file") files.push(file);
          // A history has a folder for each of its logs, and nothing that a host loads.
          if (target !== "folder" || UNWALKED.has(name) || (name === ".rotbench" && next.named === cwd)) continue;
          if (entry === "link") links.push(file);
          else folders.push({ named: file, real: below(next.real, name) });
        }
      }
    }
    return sortByCodePoint(files);
  });

  return {
    cwd,
    root,
    home: options.home ? home : undefined,
    env: options.home ? process.env : {},
    anywhere: options.anywhere ?? false,
    kind,
    names: memoised((parent) => [...entries(parent).keys()]),
    filesUnder,
    realPath,
    text: (file, trusted = false) =>
      kind(file) === "file" && mayRead(file, trusted) && !holdsCredentials(realPath(file))
        ? realText(realPath(file))
        : undefined,
  };
}
