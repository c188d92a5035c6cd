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
  firstHistory: "payloads/first",
} as const;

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

  /** Whether a folder of ours is really there, and not a symlink to some other place. */
  hasFolder(folder: string): boolean {
    return ["", folder].every((step) => this.stats(step)?.isDirectory());
  }
}
