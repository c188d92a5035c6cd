// The one way that a file is written: a temporary file is filled beside it, and then renamed.
import fs from "node:fs";
import path from "node:path";
import { errorCode, unlessRefused } from "../errors.ts";
import { pathBytes } from "./file-names.ts";
import { isAbandoned, newTag } from "./process-tag.ts";

const TEMP_NAME = /^\.rotbench-([\w-]+\.\d+\.\d*\.\w+|[\da-f-]{36})\.tmp$/;
/** Looking for leftovers at every write would take minutes in a folder of thousands of notes. */
const SWEEP_INTERVAL_MS = 5000;
const { O_NOFOLLOW, O_NONBLOCK, O_RDONLY } = fs.constants;

/** Bytes, a function that hands them over in pieces, or the target of a symlink. */
type Content = string | Buffer | ((write: (piece: Buffer) => void) => void) | { readonly link: Buffer };
type Permissions = Pick<fs.Stats, "mode" | "uid" | "gid">;

interface WriteOptions {
  /** The mode of a new file, less the umask. A file that is replaced keeps its own, and its owner. */
  readonly mode?: number | undefined;
  /** The exact mode and owner to give the file. */
  readonly like?: (Pick<Permissions, "mode"> & Partial<Permissions>) | undefined;
  /** Fails if the owner cannot be kept. Only root may chown, so otherwise the writer becomes the owner. */
  readonly keepOwner?: boolean;
  /** Fails with EEXIST where there is a file already. */
  readonly exclusive?: boolean;
  /** False skips the fsync, for a file that can be made again. */
  readonly flush?: boolean;
  /** Where to put the temporary file, if not beside the file. It must be on the same disk. */
  readonly tempDir?: string;
  /** Throws to cancel the write. It is called just before the rename, to keep the race with other writers short. */
  readonly confirm?: () => void;
}

/** Removes the temporary files that killed processes left in a folder. */
function removeLeftovers(folder: string): void {
  for (const name of fs.readdirSync(pathBytes(folder))) {
    const tag = TEMP_NAME.exec(name)?.[1];
    if (tag === undefined) continue;
    const temp = pathBytes(`${folder}/${name}`);
    if (isAbandoned(temp, tag)) tolerating(["ENOENT", "EPERM", "EACCES", "EISDIR"], () => fs.unlinkSync(temp));
  }
}

const sweptAt = new Map<string, number>();

function sweep(folder: string): void {
  if (Date.now() - (sweptAt.get(folder) ?? 0) < SWEEP_INTERVAL_MS) return;
  // A drop folder can be written and not listed.
  tolerating(["EACCES"], () => removeLeftovers(folder));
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
  // If the group could not be kept, the new one gets only the permissions of other users.
  const allowed = (hasGroup ? mode : (mode & ~0o070) | ((mode & 0o007) << 3)) & 0o7777;
  // Some disks have no modes.
  tolerating(["EPERM", "ENOTSUP", "ENOSYS"], () => fs.fchmodSync(descriptor, allowed));
}

function fill(temp: string | Buffer, content: Content, options: WriteOptions): void {
  if (typeof content === "object" && "link" in content) {
    fs.symlinkSync(content.link, temp);
    return;
  }
  const { like, mode = 0o666, keepOwner, flush = true } = options;
  const descriptor = fs.openSync(temp, "wx", like ? 0o600 : mode);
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
function linkExclusively(temp: string | Buffer, file: string | Buffer): void {
  if (tolerating(["EPERM", "ENOTSUP", "ENOSYS"], () => fs.linkSync(temp, file))) return;
  fs.closeSync(fs.openSync(file, "wx", 0o600));
  fs.renameSync(temp, file);
}

/**
 * Freeing a replaced file's blocks waits for the disk. Held open, it is freed at the close, on another thread.
 * Windows cannot replace a file that is open.
 */
function holdOpen(file: string | Buffer): number | undefined {
  if (process.platform === "win32") return undefined;
  return unlessRefused(() => fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK));
}

/** Writes all of `content`, or throws and leaves what was there. A symlink at `file` is replaced, not followed. */
export function writeAtomic(file: string, content: Content, options: WriteOptions = {}): void {
  const { tempDir = path.dirname(file), exclusive, confirm } = options;
  const [target, temp] = [pathBytes(file), pathBytes(`${tempDir}/.rotbench-${newTag()}.tmp`)];
  sweep(tempDir);
  const found = exclusive ? undefined : fs.lstatSync(target, { throwIfNoEntry: false });
  const old = found?.isFile() ? found : undefined;
  const held = old && holdOpen(target);
  try {
    fill(temp, content, { ...options, like: options.like ?? old });
    confirm?.();
    if (exclusive) linkExclusively(temp, target);
    else fs.renameSync(temp, target);
  } finally {
    if (held !== undefined) fs.close(held, () => undefined);
    if (fs.lstatSync(temp, { throwIfNoEntry: false })) fs.unlinkSync(temp);
  }
}
