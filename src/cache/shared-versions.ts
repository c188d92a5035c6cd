import { VERSION_LENGTH } from "./version.ts";

/** A version, and a byte that says that all of it is there. */
const SLOT = VERSION_LENGTH + 1;

export interface Hashing {
  readonly root: string;
  readonly files: readonly string[];
  readonly memory: SharedArrayBuffer;
}

/** The versions of some files, by number, in memory that two threads share. */
export class SharedVersions {
  readonly #bytes: Buffer;

  static memoryFor(files: number): SharedArrayBuffer {
    return new SharedArrayBuffer(files * SLOT);
  }

  constructor(memory: SharedArrayBuffer) {
    this.#bytes = Buffer.from(memory);
  }

  get(file: number): string | undefined {
    const start = file * SLOT;
    if (Atomics.load(this.#bytes, start + VERSION_LENGTH) === 0) return undefined;
    return this.#bytes.toString("latin1", start, start + VERSION_LENGTH);
  }

  set(file: number, version: string): void {
    this.#bytes.write(version, file * SLOT, "latin1");
    Atomics.store(this.#bytes, file * SLOT + VERSION_LENGTH, 1);
  }
}
