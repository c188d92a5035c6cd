import { writeAtomic } from "../vault/atomic-write.ts";

/** Makes a file that appears whole, with exactly this mode, and never in the place of another. */
export function writeNew(file: string, content: string | Buffer, mode: number): void {
  writeAtomic(file, content, { exclusive: true, like: { mode } });
}
