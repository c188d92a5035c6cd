// The one way that a file is written: a draft is filled beside it, and then takes its name.
import fs from "node:fs";
import path from "node:path";
import { errorCode } from "../errors.ts";
import { pathBytes } from "./file-names.ts";
import { isAbandoned, newTag } from "./process-tag.ts";

const DRAFT = /^\.rotbench-([\w-]+\.\d+\.\d*\.\w+|[\da-f-]{36})\.tmp$/;
/** Listing a folder for each of its thousands of notes would take minutes. */
const SWEEP_INTERVAL_MS = 5000;
const { O_NOFOLLOW, O_NONBLOCK, O_RDONLY } = fs.constants;

/** Bytes, a function that hands them over in pieces, or the target of a symlink. */
type Content = string | Buffer | ((write: (piece: Buffer) => void) => void) | { readonly link: Buffer };
type Permissions = Pick<fs.Stats, "mode" | "uid" | "gid">;

export interface WriteOptions {
  /** The mode of a new file, less the umask. A file that is replaced keeps its own, and its owner. */
  readonly mode?: number | undefined;
  /** The exact mode and owner to give the file. */
  readonly like?: (Pick<Permissions, "mode"> & Partial<Permissions>) | undefined;
  /** Only root may give a file away. Others then become its owner, unless this makes the write fail. */
  readonly keepOwner?: boolean;
  /** Fails with EEXIST where there is a file already. */
  readonly exclusive?: boolean;
  /** False for what can be made again, and need not outlast a power cut. */
  readonly flush?: boolean;
  /** Where the draft lies, on the same disk, if not beside the file. */
  readonly draftFolder?: string;
  /** May throw. It comes last, to leave another writer the least time. */
  readonly confirm?: () => void;
}

/** Removes the drafts that killed processes left in a folder. */
export function clearDrafts(folder: string): void {
  for (const name of fs.readdirSync(pathBytes(folder))) {
    const tag = DRAFT.exec(name)?.[1];
    if (tag === undefined) continue;
    const draft = pathBytes(`${folder}/${name}`);
    if (isAbandoned(draft, tag)) tolerating(["ENOENT", "EPERM", "EACCES", "EISDIR"], () => fs.unlinkSync(draft));
  }
}

const sweptAt = new Map<string, number>();

function sweep(folder: string): void {
  if (Date.now() - (sweptAt.get(folder) ?? 0) < SWEEP_INTERVAL_MS) return;
  // A drop folder can be written and not listed.
  tolerating(["EACCES"], () => clearDrafts(folder));
  sweptAt.set(folder, Date.now());
}

/** Returns whether `act` worked. Throws any error whose code is not listed. */
function tolerating(codes: readonly string[], act: () => void): boolean {
  try {
    act();
    return true;
  } catch (error) {
    if (codes.includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}

function setPermissions(descriptor: number, like: NonNullable<WriteOptions["like"]>, keepOwner = false): void {
  const made = fs.fstatSync(descriptor);
  const { mode, uid = made.uid, gid = made.gid } = like;
  const chown = (user: number): boolean =>
    tolerating(keepOwner ? [] : ["EPERM", "EINVAL", "ENOSYS"], () => fs.fchownSync(descriptor, user, gid));
  const hasGroup = (uid !== made.uid && chown(uid)) || gid === made.gid || chown(made.uid);
  // Another group gets no more than everybody had.
  const allowed = (hasGroup ? mode : (mode & ~0o070) | ((mode & 0o007) << 3)) & 0o7777;
  // Some disks have no modes.
  tolerating(["EPERM", "ENOTSUP", "ENOSYS"], () => fs.fchmodSync(descriptor, allowed));
}

function fill(draft: string | Buffer, content: Content, options: WriteOptions): void {
  if (typeof content === "object" && "link" in content) {
    fs.symlinkSync(content.link, draft);
    return;
  }
  const { like, mode = 0o666, keepOwner, flush = true } = options;
  const descriptor = fs.openSync(draft, "wx", like ? 0o600 : mode);
  try {
    // Unlike writeSync, this goes on after a short write, and so meets the error behind it.
    const write = (piece: string | Buffer): void => fs.writeFileSync(descriptor, piece);
    if (typeof content === "function") content(write);
    else write(content);
    if (like) setPermissions(descriptor, like, keepOwner);
    if (flush) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A hard link appears whole and, unlike a rename, never replaces what is there. Some disks have none. */
function claim(draft: string | Buffer, file: string | Buffer): void {
  if (tolerating(["EPERM", "ENOTSUP", "ENOSYS"], () => fs.linkSync(draft, file))) return;
  fs.closeSync(fs.openSync(file, "wx", 0o600));
  fs.renameSync(draft, file);
}

/**
 * Freeing a replaced file's blocks waits for the disk. Held open, it is freed at the close, on another thread.
 * Windows cannot replace a file that is open.
 */
function hold(file: string | Buffer): number | undefined {
  try {
    return process.platform === "win32" ? undefined : fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  } catch {
    return undefined;
  }
}

/** Writes all of `content`, or throws and leaves what was there. A symlink at `file` is replaced, not followed. */
export function writeAtomic(file: string, content: Content, options: WriteOptions = {}): void {
  const { draftFolder = path.dirname(file), exclusive, confirm } = options;
  const [target, draft] = [pathBytes(file), pathBytes(`${draftFolder}/.rotbench-${newTag()}.tmp`)];
  sweep(draftFolder);
  const found = exclusive ? undefined : fs.lstatSync(target, { throwIfNoEntry: false });
  const old = found?.isFile() ? found : undefined;
  const held = old && hold(target);
  try {
    fill(draft, content, { ...options, like: options.like ?? old });
    confirm?.();
    if (exclusive) claim(draft, target);
    else fs.renameSync(draft, target);
  } finally {
    if (held !== undefined) fs.close(held, () => undefined);
    if (fs.lstatSync(draft, { throwIfNoEntry: false })) fs.unlinkSync(draft);
  }
}
