import fs from "node:fs";
import { ioError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { readBytes } from "../../base/fs/read.ts";
import { ownPath } from "../../base/fs/write-whole.ts";
import type { DataDir } from "../../integrity/log/data-dir.ts";
import { syncFolder } from "../../integrity/log/disk.ts";

export const MAX_PRIVATE_BYTES: number = 256 << 20;

/** A folder under `.rotbench` that only the owner can read and that git never sees. It is made on the first write. */
export class PrivateFolder {
  readonly #dataDir: DataDir;
  readonly #name: string;

  constructor(dataDir: DataDir, name: string) {
    [this.#dataDir, this.#name] = [dataDir, name];
  }

  shown(file: string): string {
    return this.#dataDir.shown(`${this.#name}/${file}`);
  }

  #real(file: string): string {
    return ownPath(this.#dataDir.site, `.rotbench/${this.#name}/${file}`);
  }

  /** Throws if a write would be refused for a symlink on the way. */
  requireOwn(): void {
    this.#real(".gitignore");
  }

  /** The names of its JSON files, without the extension. */
  ids(): string[] {
    return this.names().flatMap((name) => /^([0-9a-f]{16})\.json$/.exec(name)?.[1] ?? []);
  }

  names(): string[] {
    if (!this.#dataDir.hasFolder(this.#name)) return [];
    try {
      return fs.readdirSync(this.#dataDir.real(this.#name)).sort();
    } catch (error) {
      throw ioError("read", this.shown(""), error);
    }
  }

  read(file: string): Buffer | undefined {
    try {
      const read = readBytes(this.#dataDir.real(`${this.#name}/${file}`), MAX_PRIVATE_BYTES);
      return read.kind === "bytes" ? Buffer.from(read.bytes) : undefined;
    } catch (error) {
      throw ioError("read", this.shown(file), error);
    }
  }

  write(file: string, content: string | Buffer): void {
    const [folder, ignore] = [this.#dataDir.real(this.#name), this.#real(".gitignore")];
    try {
      fs.mkdirSync(this.#dataDir.real(""), { recursive: true });
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.chmodSync(folder, 0o700);
      if (this.read(".gitignore")?.toString() !== "*\n") writeAtomic(ignore, "*\n", { mode: 0o600 });
      writeAtomic(this.#real(file), content, { exclusive: true, mode: 0o600 });
      syncFolder(folder);
    } catch (error) {
      throw ioError("write", this.shown(file), error);
    }
  }

  remove(file: string): void {
    fs.rmSync(this.#dataDir.real(`${this.#name}/${file}`), { force: true });
  }
}
