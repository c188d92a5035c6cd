import fs from "node:fs";
import { inScratchFolder } from "../../base/fs/scratch.ts";

const inUse = new Set<string>();

/** Runs `use` in a temporary folder that `removeCaseFolders` can find. */
export function inCaseFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  return inScratchFolder(async (folder) => {
    inUse.add(folder);
    try {
      return await use(folder);
    } finally {
      inUse.delete(folder);
    }
  });
}

/** For a signal, which ends the process before the folders would be removed. */
export function removeCaseFolders(): void {
  for (const folder of inUse) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
