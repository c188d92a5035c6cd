// What the hook knew before a write, kept until after it. Each is an empty file named by a hash, so it holds no text.
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { ioError } from "../../base/errors.ts";
import { DAY_MS, removeOlder } from "../../base/fs/remove-older.ts";
import { stateFolder } from "../../integrity/log/pin.ts";
import { journalFolder } from "./provenance/journal.ts";
import { sweepTurns } from "./turn/store.ts";

const folder = (): string => path.join(stateFolder(), "hook");
const fileOf = (key: unknown): string => path.join(folder(), hash("sha256", JSON.stringify(key)));

export const pendingWrites = {
  add(key: unknown): void {
    try {
      fs.mkdirSync(folder(), { recursive: true, mode: 0o700 });
      fs.writeFileSync(fileOf(key), "");
    } catch (error) {
      throw ioError("write to", folder(), error);
    }
  },

  /** Removes one, and says whether it was there. */
  take(key: unknown): boolean {
    const found = fs.existsSync(fileOf(key));
    if (found) fs.rmSync(fileOf(key), { force: true });
    return found;
  },

  /** Removes those of writes that never happened, such as one that the user refused, and what idle sessions have left. */
  sweep(): void {
    removeOlder(folder(), DAY_MS);
    removeOlder(journalFolder(), 7 * DAY_MS);
    sweepTurns();
  },
};
