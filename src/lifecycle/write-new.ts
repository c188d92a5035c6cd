import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorCode } from "../errors.ts";
import { pathBytes } from "../vault/file-names.ts";

/** Makes a file that appears whole, with exactly this mode, and never in the place of another. */
export function writeNew(file: string, content: string | Buffer, mode: number): void {
  const draft = pathBytes(path.join(path.dirname(file), `.rotbench-${randomUUID()}.tmp`));
  try {
    fs.writeFileSync(draft, content, { flag: "wx", mode: 0o600, flush: true });
    fs.chmodSync(draft, mode);
    try {
      fs.linkSync(draft, pathBytes(file));
    } catch (error) {
      // Some disks have no hard links.
      if (!["EPERM", "ENOTSUP", "ENOSYS"].includes(errorCode(error) ?? "")) throw error;
      fs.copyFileSync(draft, pathBytes(file), fs.constants.COPYFILE_EXCL);
    }
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
