// What git knows of a note. Only commits are asked about: for the work tree, git would run the repository's filters.

import os from "node:os";
import { align, splitLines } from "../../base/diff.ts";
import { decode } from "../../base/fs/decode.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { once } from "../../base/lazy.ts";
import { Memo } from "../../base/memo.ts";
import { versionAt } from "../../integrity/log/files.ts";
import { Tracking } from "../../integrity/log/tracking.ts";

/** None of this is signed: whoever commits chooses the name and the time. */
export interface Commit {
  readonly id: string;
  readonly author: string;
  readonly time: string;
  readonly subject: string;
}

// The repository's settings could name any file to be read.
const BLAME = ["-c", `mailmap.file=${os.devNull}`, "blame", "--porcelain", "--no-textconv", "--no-ignore-revs-file"];
const LOG = ["log", "-z", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-patch", `-O${os.devNull}`];
const FORMAT = ["--encoding=UTF-8", "--no-color", "--format=%H%n%an%n%at%n%s"];

export class NoteCommits {
  readonly #vaultDir: VaultDir;
  readonly #tracking = once(() => Tracking.of(this.#vaultDir));
  readonly #logs: Memo<Commit[]> = new Memo();

  constructor(vaultDir: VaultDir) {
    this.#vaultDir = vaultDir;
  }

  /** Oldest first, and through renames. */
  ofNote(path: string): readonly Commit[] {
    return this.#logs.get(path, () => this.#log("--follow", "HEAD", "--", this.#inRepository(path)).reverse());
  }

  /** Undefined for a line that is not committed. */
  ofLine(path: string, number: number): Commit | undefined {
    const [committed, now] = this.#sides(path).map((text) => splitLines(text ?? "")) as [string[], string[]];
    const line = (align(committed, now)[number - 1] ?? -1) + 1;
    const args = [...BLAME, "-w", "-M", `-L${line},${line}`, "HEAD", "--", this.#inRepository(path)];
    const id = line > 0 ? /^[\da-f]{40,}/.exec(this.#ask(...args)?.toString() ?? "")?.[0] : undefined;
    return id === undefined ? undefined : this.#log("-1", id, "--")[0];
  }

  isCommitted(path: string): boolean {
    const [committed, now] = this.#sides(path);
    return committed === now;
  }

  /** A file's text at HEAD, and on disk. */
  #sides(path: string): (string | undefined)[] {
    const committed = this.#ask("cat-file", "blob", `HEAD:${this.#inRepository(path)}`);
    return [committed, versionAt(this.#vaultDir, path)?.bytes].map((bytes) => bytes && decode(bytes));
  }

  #log(...args: string[]): Commit[] {
    const records = this.#ask(...LOG, ...FORMAT, ...args)?.toString() ?? "";
    return records.split("\0").flatMap((record) => {
      const [id = "", author = "", seconds, subject = ""] = record.split("\n");
      return id === "" ? [] : { id, author, time: new Date(Number(seconds) * 1000).toJSON() ?? "", subject };
    });
  }

  #inRepository(path: string): string {
    return this.#tracking()?.fromTop(path) ?? path;
  }

  #ask(...args: string[]): Buffer | undefined {
    return this.#tracking()?.git.bytesOf(["--literal-pathspecs", ...args]);
  }
}
