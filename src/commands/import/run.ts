import fs from "node:fs";
import path from "node:path";
import { ioError, RotbenchError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { plannedRealPath, wouldExpose } from "../../base/fs/real-path.ts";
import { ownPath } from "../../base/fs/write-whole.ts";
import { count } from "../../base/numbers.ts";
import { fileNames } from "../../hosts/stores/file-name.ts";
import { noteOfRecord } from "../../hosts/stores/note.ts";
import type { StoreFile } from "../../hosts/stores/read.ts";

export interface Imported {
  /** Where the notes lie, as the user would type it. */
  readonly folder: string;
  readonly written: number;
  readonly unchanged: number;
  /** Notes in that folder that the store does not have. They are left as they are. */
  readonly others: number;
}

/** Writes a note for each record. Unless it is told to `overwrite`, it writes none if one would replace another text. */
export function importStore({ name, real, format, records }: StoreFile, dir: string, overwrite: boolean): Imported {
  const vaultDir = { name: dir, root: plannedRealPath(dir) };
  const inner = `imported/${format}`;
  const folder = path.join(dir, inner);
  if (records.length === 0) throw new RotbenchError(`${name} holds no records`);
  try {
    if (dir === "" || fs.statSync(vaultDir.root, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new RotbenchError(`${dir || "an empty name"} is not a folder`);
    const names = fileNames(records.map(({ id }) => id));
    const notes = records.map((record) => {
      const file = ownPath(vaultDir, `${inner}/${names.get(record.id)}`);
      const old = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
      return { file, old, text: noteOfRecord(record, format), shown: path.join(folder, path.basename(file)) };
    });
    const changed = notes.filter(({ old, text }) => old !== text);
    const [taken, ...more] = overwrite ? [] : changed.filter(({ old }) => old !== undefined);
    if (taken) {
      const others = more.length > 0 ? `, as do ${count(more.length, "other note")}` : "";
      throw new RotbenchError(
        `${taken.shown} already exists and differs${others}; nothing was written, and --force overwrites`,
      );
    }
    const isPrivate = wouldExpose([real], path.join(vaultDir.root, inner, "note.md"));
    fs.mkdirSync(path.dirname(path.join(vaultDir.root, inner)), { recursive: true });
    // The names of the notes are the ids of the records.
    fs.mkdirSync(path.join(vaultDir.root, inner), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });
    // The store is still there to import again, and a flush for each note takes minutes.
    for (const { file, text } of changed) writeAtomic(file, text, { mode: isPrivate ? 0o600 : 0o666, flush: false });
    const present = fs.readdirSync(path.join(vaultDir.root, inner)).filter((entry) => entry.endsWith(".md"));
    return {
      folder,
      written: changed.length,
      unchanged: notes.length - changed.length,
      others: present.length - notes.length,
    };
  } catch (error) {
    throw error instanceof RotbenchError ? error : ioError("write to", folder, error);
  }
}
