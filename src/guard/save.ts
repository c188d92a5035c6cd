// Puts a note on disk, and never over a version that its writer has not seen.
import fs from "node:fs";
import path from "node:path";
import { errorCode, ioError } from "../base/errors.ts";
import { writeAtomic } from "../base/fs/atomic-write.ts";
import { pathBytes } from "../base/fs/file-names.ts";
import { ownPath, type Site } from "../base/fs/write-whole.ts";
import type { Version } from "../integrity/log/content.ts";
import { syncFolder } from "../integrity/log/disk.ts";
import { versionAt } from "../integrity/log/files.ts";
import { withLock } from "../integrity/log/lock.ts";

/** The lock is held for one write, so a container that was killed need not stall the others for long. */
const FOREIGN_LIFE_MS = 15_000;

function inFolderOf(site: Site, note: string, use: (file: string) => void): void {
  const file = ownPath(site, note);
  try {
    fs.mkdirSync(pathBytes(path.dirname(file)), { recursive: true });
    use(file);
  } catch (error) {
    throw errorCode(error) === undefined ? error : ioError("write", note, error);
  }
}

export function isUnchanged(site: Site, note: string, old: Version | undefined): boolean {
  return versionAt(site, note)?.digest === old?.digest;
}

/** An editor takes no lock, so this looks once more, at the last moment, whether the note is still `old`. */
export function saveNote(site: Site, note: string, old: Version | undefined, text: string): void {
  const confirm = (): void => {
    if (!isUnchanged(site, note, old)) throw ioError("write", note, "another program changed it just now; try again");
  };
  inFolderOf(site, note, (file) => {
    writeAtomic(file, text, { confirm });
    if (file.isWellFormed()) syncFolder(path.dirname(file));
  });
}

/** For a vault that has no history, and so not its lock. The flag lies beside the note, where every writer can put one. */
export function withNoteLock(site: Site, note: string, use: () => void): void {
  const shown = path.join(site.name, path.dirname(note));
  inFolderOf(site, note, (file) =>
    withLock({ folder: path.dirname(file), shown, prefix: ".rotbench-lock.", foreignLifeMs: FOREIGN_LIFE_MS }, use),
  );
}
