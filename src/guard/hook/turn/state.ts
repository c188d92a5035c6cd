// The files as they are at a prompt. The user waits for this, so it runs no check, and reads only what git does not have.

import fs from "node:fs";
import path from "node:path";
import { unlessRefused } from "../../../base/errors.ts";
import { cacheFolder } from "../../../base/fs/cache-folder.ts";
import { decodeCharacters } from "../../../base/fs/decode.ts";
import { REAL_DISK } from "../../../base/fs/disk.ts";
import { pathBytes } from "../../../base/fs/file-names.ts";
import { readBytes } from "../../../base/fs/read.ts";
import { pathWithin, plannedRealPath } from "../../../base/fs/real-path.ts";
import { walk } from "../../../base/fs/walk.ts";
import { isMarkdown } from "../../../base/paths.ts";
import { repositoryRootAround } from "../../../repo/checkout.ts";
import { Git } from "../../../repo/git.ts";
import { type HeadMark, markHead } from "../../../repo/reflog.ts";
import { isAsStaged, isBlob } from "../../../repo/staged.ts";
import { isWorthEntering, MAX_FILE_BYTES } from "../../../repo/tree.ts";
import { isHomeOrAbove } from "../../../vault/home.ts";
import { hostFiles } from "../host-files.ts";
import type { Vaults } from "../vaults.ts";
import { maskedCopy } from "./copy.ts";
import { dropTurn, saveTurn, sweepTurns } from "./store.ts";

const MAX_FILES = 50_000;
const MAX_FOLDERS_OUTSIDE_GIT = 3000;
const MAX_READS = 2000;
const MAX_READ_BYTES = 8 << 20;
/** Masking takes far longer than reading. */
const MAX_COPIED_BYTES = 1 << 20;
const NOT_WATCHED = /(?:^|\/)(?:\.rotbench|node_modules|\.venv)(?:\/|$)/;
const NEVER_COPIED =
  /(?:^|\/)(?:\.env(?!\.(?:example|sample))[^/]*|\.npmrc|\.netrc|id_[a-z\d]+)$|\.(?:pem|key|env|tfvars)$/;

/** Its content is git's `blob`, or else a masked `copy`. With neither, that is not known. A symlink's is its target. */
export interface FileState {
  readonly path: string;
  readonly stamp: string;
  readonly isLink?: true;
  readonly blob?: string;
  readonly copy?: string;
}

export interface TreeState {
  readonly time: number;
  readonly head: HeadMark | undefined;
  readonly files: readonly FileState[];
}

/** A folder whose files a turn may change: the project, or its memory in the home folder. */
export interface Watched {
  readonly root: string;
  readonly git: Git | undefined;
}

export function watchedBy(vaults: Vaults): { project: Watched | undefined; home: Watched | undefined } {
  const top = repositoryRootAround(vaults.project);
  const isRepository = top !== undefined && !isHomeOrAbove(top);
  const [root, home] = [isRepository ? top : vaults.project, vaults.home()];
  return {
    project: isHomeOrAbove(root) ? undefined : { root, git: isRepository ? Git.at(root) : undefined },
    home: home === undefined ? undefined : { root: home, git: undefined },
  };
}

/** Undefined for anything but a regular file or a symlink. */
export function statsOf(root: string, file: string): fs.Stats | undefined {
  const stats = unlessRefused(() => fs.lstatSync(pathBytes(`${root}/${file}`), { throwIfNoEntry: false }));
  return stats?.isFile() || stats?.isSymbolicLink() ? stats : undefined;
}

export const stampOf = ({ size, mtimeMs, ctimeMs }: fs.Stats): string => `${size} ${mtimeMs} ${ctimeMs}`;

/** The files that git does not ignore. Undefined if there are too many to look at. */
export function listFiles({ root, git }: Watched, staged = git?.index() ?? []): string[] | undefined {
  let spare = MAX_FOLDERS_OUTSIDE_GIT;
  const enters = (folder: string): boolean => isWorthEntering(folder) && !NOT_WATCHED.test(folder) && spare-- > 0;
  const all = git ? [...staged.map((entry) => entry.path), ...git.untracked()] : walk(root, enters).files;
  const files = all.filter((file) => !NOT_WATCHED.test(file));
  return spare < 0 || files.length > MAX_FILES ? undefined : files;
}

/** Undefined for a file that is large, binary or unreadable. */
export function textBytes(root: string, file: string, stats: fs.Stats): Buffer | undefined {
  if (stats.isSymbolicLink()) return unlessRefused(() => REAL_DISK.linkTarget(`${root}/${file}`));
  const read = unlessRefused(() => readBytes(`${root}/${file}`, MAX_FILE_BYTES));
  return read?.kind === "bytes" && (isMarkdown(file) || !read.bytes.includes(0)) ? Buffer.from(read.bytes) : undefined;
}

/** `loaded` are the files that the host loads, which git is often told to ignore. */
function stateOf(watched: Watched, loaded: readonly string[]): TreeState | undefined {
  const { root, git } = watched;
  const time = Date.now();
  const staged = git?.index() ?? [];
  const listed = listFiles(watched, staged);
  if (!listed) return undefined;
  const [index, indexTime] = [new Map(staged.map((entry) => [entry.path, entry])), git?.indexTime() ?? 0];
  let [reads, bytesRead, bytesCopied] = [0, 0, 0];

  function content(file: string, stats: fs.Stats): Pick<FileState, "blob" | "copy"> {
    const entry = index.get(file);
    if (entry && isAsStaged(entry, stats, indexTime)) return { blob: entry.id };
    const hasRoom = reads < MAX_READS && stats.size <= Math.min(MAX_FILE_BYTES, MAX_READ_BYTES - bytesRead);
    // Without git's history, no claim about the text of code can be proven.
    if (hasRoom && (git ? !NEVER_COPIED.test(file) : isMarkdown(file))) {
      [reads, bytesRead] = [reads + 1, bytesRead + stats.size];
      const text = textBytes(root, file, stats);
      if (text && entry && isBlob(text, entry.id)) return { blob: entry.id };
      if (text && bytesCopied + text.length > MAX_COPIED_BYTES) return {};
      bytesCopied += text?.length ?? 0;
      if (text) return { copy: maskedCopy(decodeCharacters(text)) };
    }
    // In a project that was copied, every time differs from the index.
    return entry?.size === stats.size ? { blob: entry.id } : {};
  }

  const own = loaded.flatMap((file) => pathWithin(root, file) ?? []);
  const notesFirst = new Set([...own, ...listed.filter(isMarkdown), ...listed]);
  const files = [...notesFirst].flatMap((file): FileState | [] => {
    const stats = statsOf(root, file);
    if (!stats) return [];
    return {
      path: file,
      stamp: stampOf(stats),
      ...(stats.isSymbolicLink() && { isLink: true }),
      ...content(file, stats),
    };
  });
  return { time, head: git && markHead(git), files };
}

export function beginTurn(vaults: Vaults, session: string): void {
  const folders = Object.values(watchedBy(vaults)).filter((one) => one !== undefined);
  // A turn that the user interrupted has left its state, which must not stand for this one's.
  for (const { root } of folders) dropTurn(root, session);
  sweepTurns();
  // There the copies could be committed, and would be copied in turn.
  if (folders.some(({ root }) => pathWithin(root, plannedRealPath(cacheFolder())) !== undefined)) return;
  const loaded = hostFiles(vaults).map((file) => path.resolve(file.path));
  for (const watched of folders) {
    const state = stateOf(watched, loaded);
    if (state) saveTurn(watched.root, session, state);
  }
}
