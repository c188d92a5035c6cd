import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ioError } from "../errors.ts";

const inUse = new Set<string>();

/** Runs `use` in a new temporary folder, which is removed afterwards unless it is to be kept. */
export async function inScratchFolder<T>(use: (folder: string) => T | Promise<T>, keep = false): Promise<T> {
  let folder: string;
  try {
    folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-")));
  } catch (error) {
    throw ioError("make a folder in", os.tmpdir(), error);
  }
  if (!keep) inUse.add(folder);
  try {
    return await use(folder);
  } finally {
    if (inUse.delete(folder)) fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Makes SIGINT and SIGTERM call `stop` and remove the scratch folders before they end the process. */
export function cleanUpOnSignal(stop: () => void): void {
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => {
      stop();
      for (const folder of inUse) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      process.kill(process.pid, signal);
    });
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
