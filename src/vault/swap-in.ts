// write-file-atomic will not do here: it follows a symlink, and has no step between writing and renaming.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorCode } from "../errors.ts";
import { pathBytes } from "./file-names.ts";

/** Writes a new file with the mode and owner of `old`. Only root may give a file away; `mayTakeOver` lets others keep it. */
export function writeLike(old: fs.Stats | undefined, file: string | Buffer, bytes: Buffer, mayTakeOver = false): void {
  const descriptor = fs.openSync(file, "wx", old ? 0o600 : 0o666);
  try {
    fs.writeFileSync(descriptor, bytes);
    const made = fs.fstatSync(descriptor);
    try {
      if (old && (made.uid !== old.uid || made.gid !== old.gid)) fs.fchownSync(descriptor, old.uid, old.gid);
    } catch (error) {
      if (!mayTakeOver || errorCode(error) !== "EPERM") throw error;
    }
    if (old) fs.fchmodSync(descriptor, old.mode);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Renames what `make` puts beside a file over it. `confirm` may throw, and comes last to leave another writer the least time. */
export function swapIn(real: string, make: (draft: string | Buffer) => void, confirm: () => void): void {
  const draft = pathBytes(path.join(path.dirname(real), `.rotbench-${randomUUID()}.tmp`));
  try {
    make(draft);
    confirm();
    fs.renameSync(draft, pathBytes(real));
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}
