import type { Folder } from "../vault/folder.ts";
import { LIMITS } from "../vault/limits.ts";
import type { Hasher } from "./hasher.ts";
import { versionOf } from "./version.ts";

/** The version of each file that a run reads from a folder. */
export class Versions {
  readonly byFile: Map<string, string> = new Map();
  /** False once a file has changed between two reads. */
  steady = true;
  readonly #folder: Folder;
  readonly #hasher: Hasher | undefined;

  constructor(folder: Folder, hasher?: Hasher) {
    [this.#folder, this.#hasher] = [folder, hasher];
    folder.onRead.push((file, read) => {
      const version = read.kind === "bytes" ? versionOf(read.bytes) : read.kind;
      if ((this.byFile.get(file) ?? version) !== version) this.steady = false;
      this.byFile.set(file, version);
    });
  }

  /** Reads the file, unless the run has already, on either thread. */
  of(file: string, maxBytes: number = LIMITS.noteBytes): string | undefined {
    const known = this.byFile.get(file);
    if (known !== undefined) return known;
    const hashed = this.#hasher?.versionOf(file);
    if (hashed === undefined) this.#folder.read(file, maxBytes);
    else this.byFile.set(file, hashed);
    return hashed ?? this.byFile.get(file);
  }
}
