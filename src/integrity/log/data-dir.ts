import fs from "node:fs";
import path from "node:path";
import { errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { ownPath, type VaultDir } from "../../base/fs/write-whole.ts";

/** Our files, as paths from `.rotbench`. */
export const FILES = {
  history: "history",
  log: "history/log.jsonl",
  marks: "history/marks",
  checkpoint: "history/checkpoint",
  /** Private and git-ignored. Locks and drafts lie here too, so that a crash leaves nothing for git to see. */
  payloads: "payloads",
  pack: "payloads/pack",
  packIndex: "payloads/index",
  /** A new log is built here, and renamed into place. */
  firstHistory: "payloads/first",
  /** Says which log this copy may still append to. */
  open: "payloads/open",
  /** A copy of each log that was written here, since git takes a log away with its branch. */
  setAside: "payloads/logs",
} as const;

/** A later log is named by when it began, so that the names give the order, and by a random part. */
const LOG_NAME = /^\d{13}-[0-9a-f]{8}$/;

/** The folder of a log, within `FILES.history` or `FILES.setAside`. */
export const folderOfLog = (id: string, parent: string = FILES.history): string => (id ? `${parent}/${id}` : parent);

/** The `.rotbench` folder of a vault, or the folder beside a store's file. */
export class DataDir {
  readonly vaultDir: VaultDir;
  readonly #own: string;
  readonly #folder: string;

  constructor(vaultDir: VaultDir) {
    this.vaultDir = vaultDir;
    this.#own = vaultDir.holdsOnlyHistory ? "" : ".rotbench";
    this.#folder = path.join(vaultDir.root, this.#own);
  }

  real(file: string): string {
    return file === "" ? this.#folder : `${this.#folder}/${file}`;
  }

  shown(file: string): string {
    return path.join(this.vaultDir.name, this.#own, file);
  }

  /** The real path of a file that is about to be written. Throws if a symlink lies on the way. */
  writable(file: string): string {
    if (this.#own === "" && this.stats("")?.isDirectory() === false)
      throw new RotbenchError(`${this.vaultDir.name} is not a folder, so nothing is written through it`);
    return ownPath(this.vaultDir, path.posix.join(this.#own, file));
  }

  /** Does not follow a symlink. */
  stats(file: string): fs.Stats | undefined {
    try {
      return fs.lstatSync(this.real(file), { throwIfNoEntry: false });
    } catch (error) {
      if (errorCode(error) === "ENOTDIR") return undefined;
      throw ioError("read", this.shown(file), error);
    }
  }

  /** The names of the later logs in a folder, the oldest first. */
  logsIn(folder: string): string[] {
    const entries = this.hasFolder(folder) ? fs.readdirSync(this.real(folder), { withFileTypes: true }) : [];
    return entries.flatMap((entry) => (entry.isDirectory() && LOG_NAME.test(entry.name) ? entry.name : [])).sort();
  }

  /** Whether a folder of ours is really there, and not a symlink to some other place. */
  hasFolder(folder: string): boolean {
    const parts = folder.split("/");
    return ["", ...parts.map((_, i) => parts.slice(0, i + 1).join("/"))].every((step) =>
      this.stats(step)?.isDirectory(),
    );
  }
}
