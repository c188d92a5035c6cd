import fs from "node:fs";
import { errorCode, RotbenchError, withIoError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { readBytes } from "../../base/fs/read.ts";
import { ownPath } from "../../base/fs/write-whole.ts";
import { tryParseJson } from "../../base/json.ts";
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
    return ownPath(this.#dataDir.vaultDir, `.rotbench/${this.#name}/${file}`);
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
    return withIoError("read", this.shown(""), () => fs.readdirSync(this.#dataDir.real(this.#name)).sort());
  }

  read(file: string): Buffer | undefined {
    const real = this.#dataDir.real(`${this.#name}/${file}`);
    const read = withIoError("read", this.shown(file), () => readBytes(real, MAX_PRIVATE_BYTES));
    return read.kind === "bytes" ? Buffer.from(read.bytes) : undefined;
  }

  /** Its JSON files, parsed. Only the owner can read them: other users get none, as in a clone. */
  readAll(): { file: string; value: unknown }[] {
    try {
      const files = this.ids().map((id) => `${id}.json`);
      return files.map((file) => ({ file, value: tryParseJson(this.read(file)?.toString() ?? "") }));
    } catch (error) {
      if (error instanceof RotbenchError && errorCode(error.cause) === "EACCES") return [];
      throw error;
    }
  }

  write(file: string, content: string | Buffer): void {
    const [folder, ignore] = [this.#dataDir.real(this.#name), this.#real(".gitignore")];
    withIoError("write", this.shown(file), () => {
      fs.mkdirSync(this.#dataDir.real(""), { recursive: true });
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.chmodSync(folder, 0o700);
      if (this.read(".gitignore")?.toString() !== "*\n") writeAtomic(ignore, "*\n", { mode: 0o600 });
      writeAtomic(this.#real(file), content, { exclusive: true, mode: 0o600 });
      syncFolder(folder);
    });
  }

  remove(file: string): void {
    fs.rmSync(this.#dataDir.real(`${this.#name}/${file}`), { force: true });
  }
}
