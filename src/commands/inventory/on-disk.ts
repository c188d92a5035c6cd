import fs from "node:fs";
import path from "node:path";
import { causeOf } from "../../base/errors.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { folderOf } from "../../base/paths.ts";
import { type Evidence, notMeasured } from "./entry.ts";
import type { Holding } from "./holdings.ts";
import type { Place } from "./place.ts";
import { shownIn } from "./place.ts";

const { S_IWOTH, S_IWGRP, S_IROTH, S_IRGRP } = fs.constants;

/** Writing outranks reading, and everyone outranks the group. */
function looseness(mode: number): number {
  return [S_IWOTH, S_IWGRP, S_IROTH, S_IRGRP].reduce((rank, bit) => rank * 2 + (mode & bit ? 1 : 0), 0);
}

/** Whoever can write to one of these can replace a note, or add one. */
function foldersAbove({ notes, top }: Holding): string[] {
  const folders = new Set([top]);
  for (const note of notes)
    for (let above = folderOf(note.path); above !== "" && !folders.has(above); above = folderOf(above))
      folders.add(above);
  return [...folders];
}

/** What the file system says of a store. */
export function onDisk(place: Place, holding: Holding): Pick<Evidence, "size" | "permissions"> {
  const look = (file: string): { file: string; mode: number; size: number } => {
    const { mode, size } = fs.statSync(pathBytes(path.join(place.root, file)));
    return { file, mode, size };
  };
  try {
    const files = holding.notes.map((note) => look(note.path));
    const loosest = [...files, ...foldersAbove(holding).map(look)].reduce((worst, entry) =>
      looseness(entry.mode) > looseness(worst.mode) ? entry : worst,
    );
    return {
      size: { status: "measured", notes: files.length, bytes: files.reduce((sum, { size }) => sum + size, 0) },
      permissions:
        process.platform === "win32"
          ? notMeasured("Windows has no file modes")
          : {
              status: "measured",
              mode: (loosest.mode & 0o777).toString(8).padStart(3, "0"),
              path: shownIn(place, loosest.file),
              // A folder that others can read shows them only names.
              others_can_read: files.some(({ mode }) => mode & S_IROTH),
              others_can_write: (loosest.mode & S_IWOTH) !== 0,
            },
    };
  } catch (error) {
    return { size: notMeasured(causeOf(error)), permissions: notMeasured(causeOf(error)) };
  }
}
