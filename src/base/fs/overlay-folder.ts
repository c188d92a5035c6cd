import { Folder } from "./folder.ts";
import type { FileBytes } from "./read.ts";

/** A folder as it would be with some files changed. Each file is read from the disk once, and nothing is written. */
export class OverlayFolder extends Folder {
  /** The new bytes of files, by where they really lie. */
  changes: ReadonlyMap<string, Buffer> = new Map();
  /** The bytes that the disk held. */
  readonly originals: Map<string, Buffer> = new Map();

  /** The path that symlinks lead to. */
  real(file: string): string {
    const target = this.locate(file);
    return target.kind === "file" ? target.path : file;
  }

  /** Undefined for a file that was never read. */
  bytes(file: string): Buffer | undefined {
    const real = this.real(file);
    return this.changes.get(real) ?? this.originals.get(real);
  }

  override read(file: string, maxBytes: number): FileBytes {
    const bytes = this.bytes(file);
    if (bytes) return bytes.length > maxBytes ? { kind: "too-large" } : { kind: "bytes", bytes };
    const read = super.read(file, maxBytes);
    if (read.kind === "bytes") this.originals.set(this.real(file), Buffer.from(read.bytes));
    return read;
  }
}
