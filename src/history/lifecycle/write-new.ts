import path from "node:path";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { ownerOf } from "../../base/fs/write-whole.ts";

/** Puts a note back whole, with exactly this mode, and never in the place of another. */
export function writeNew(file: string, content: string | Buffer, mode: number): void {
  writeAtomic(file, content, { exclusive: true, like: { mode, ...ownerOf(path.dirname(file)) } });
}
