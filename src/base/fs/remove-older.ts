import fs from "node:fs";
import path from "node:path";

export const DAY_MS = 86_400_000;

/** Removes the files of a folder that have not been written for so long. */
export function removeOlder(place: string, ageMs: number, ending = ""): void {
  for (const name of fs.existsSync(place) ? fs.readdirSync(place) : []) {
    const file = path.join(place, name);
    if (name.endsWith(ending) && Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > ageMs)
      fs.rmSync(file, { force: true });
  }
}
