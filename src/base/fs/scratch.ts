import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ioError } from "../errors.ts";

/** Runs `use` in a new temporary folder, which is removed afterwards unless it is to be kept. */
export async function inScratchFolder<T>(use: (folder: string) => T | Promise<T>, keep = false): Promise<T> {
  let folder: string;
  try {
    folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-")));
  } catch (error) {
    throw ioError("make a folder in", os.tmpdir(), error);
  }
  try {
    return await use(folder);
  } finally {
    if (!keep) fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Writes files under `root`; null removes one. */
export function writeFiles(root: string, files: Readonly<Record<string, string | Uint8Array | null>>): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (content === null) fs.rmSync(file);
      else fs.writeFileSync(file, content);
    } catch (error) {
      throw ioError("write", file, error);
    }
  }
}
