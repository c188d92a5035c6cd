// A witness keeps checkpoints on other storage: in a folder, or on a branch of a git remote. They are only ever added.

import fs from "node:fs";
import path from "node:path";
import querystring from "node:querystring";
import { errorCode, RotbenchError, withIoError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import { RemoteBranch, type RemoteFile, remoteOf, withoutCredentials } from "../../repo/remote.ts";
import { type Checkpoint, MAX_CHECKPOINT_BYTES, parseCheckpoint } from "./checkpoint.ts";
import { smallText, syncFolder } from "./disk.ts";
import type { History } from "./history.ts";
import { readCheckpoint } from "./new-entries.ts";
import { firstFolderOf } from "./set-aside.ts";

const NAME = /^(?:[\w-]+\.)?\d+(?:@([^/@]+))?\.checkpoint$/;
const MAIN = ["main", "master"];

/** The project's branch that a checkpoint was anchored on, as its file's name has it: "" for the main one. */
export interface Anchored extends Checkpoint {
  readonly branch: string;
}

export interface Witness {
  readonly name: string;
  /** The branch that the history is held to: the one named after "#", or else git's. Undefined where HEAD is detached. */
  readonly branch: string | undefined;
  /** The smallest first. */
  readonly checkpoints: readonly Anchored[];
  /** A file that should be a checkpoint, and is not. */
  readonly damaged: string | undefined;
}

export const branchesOf = (branch: string): string[] =>
  branch ? [querystring.unescape(branch.replaceAll("+", "/"))] : MAIN;

const namesIn = (folder: string): string[] => fs.readdirSync(folder).filter((name) => NAME.test(name));

function syncFiles(folder: string, add: readonly RemoteFile[]): RemoteFile[] {
  if (add.length > 0) fs.mkdirSync(folder, { recursive: true });
  for (const [name, text] of add) {
    try {
      writeAtomic(path.join(folder, name), text, { exclusive: true });
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
    }
  }
  if (add.length > 0) syncFolder(plannedRealPath(folder));
  const names = fs.statSync(folder, { throwIfNoEntry: false }) ? namesIn(folder) : [];
  return names.map((name) => [name, smallText(path.join(folder, name), MAX_CHECKPOINT_BYTES) ?? ""]);
}

function syncWitness(place: string, history: History, add: readonly RemoteFile[]): RemoteFile[] {
  const { root } = history.dataDir.vaultDir;
  const remote = remoteOf(place, root);
  const local = remote ? remote.url.replace(/^file:\/\//, "") : path.resolve(place);
  if (path.isAbsolute(local) && pathWithin(root, plannedRealPath(local)) !== undefined)
    throw new RotbenchError(`the witness ${place} is inside the vault, and would be put back along with it`);
  const isFolder = !remote || (remote.url === path.resolve(place) && fs.existsSync(place) && namesIn(place).length > 0);
  if (isFolder) return withIoError(`${add[0] ? "write to" : "read"} the witness`, place, () => syncFiles(place, add));
  const vault = readCheckpoint(history.dataDir, firstFolderOf(history))?.vault;
  return vault ? RemoteBranch.sync(remote, `rotbench/${vault}`, root, add, MAX_CHECKPOINT_BYTES) : [];
}

function fileOf({ log, size, branch, text }: Anchored): RemoteFile {
  return [`${log && `${log}.`}${String(size).padStart(12, "0")}${branch && `@${branch}`}.checkpoint`, text];
}

/** Adds any checkpoints, and reads all. A folder or a branch that is not there is an empty witness. */
export function readWitness(named: string, history: History, add: readonly Anchored[] = []): Witness {
  const [, place = named, pinned] = (!fs.existsSync(named) && /^([^#]+)#(.+)$/.exec(named)) || [];
  const files = syncWitness(place, history, add.map(fileOf)).filter(([name]) => NAME.test(name));
  const read = files.map(([name, text]) => ({ name, checkpoint: parseCheckpoint(text) }));
  const sound = new Set(read.flatMap(({ name, checkpoint }) => (checkpoint ? name : [])));
  const branch = pinned ?? (history.tracking ? history.tracking.git.branch() : "");
  return {
    name: withoutCredentials(place),
    branch:
      branch && (MAIN.includes(branch) ? "" : branch.replace(/[^\w./-]/gu, encodeURIComponent).replace(/[/*]/g, "+")),
    checkpoints: read
      .flatMap(({ name, checkpoint }) => (checkpoint ? { ...checkpoint, branch: NAME.exec(name)?.[1] ?? "" } : []))
      .sort((a, b) => a.size - b.size),
    damaged: read.find(({ name }) => !sound.has(name))?.name,
  };
}
