import { OverlayFolder } from "./overlay-folder.ts";
import type { FileBytes } from "./read.ts";

/** A folder with changes that may be written later. Each file is read from the disk once, and a history sees only those bytes. */
export class DraftFolder extends OverlayFolder {
  /** The bytes that the disk held. */
  readonly originals: Map<string, Buffer> = new Map();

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
