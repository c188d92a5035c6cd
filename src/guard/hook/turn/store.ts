// What the hook keeps between a prompt and the end of its turn. It lies in the cache, where `forget` finds it.
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { writeAtomic } from "../../../base/fs/atomic-write.ts";
import { cacheFolder, cacheStem } from "../../../base/fs/cache-folder.ts";
import { DAY_MS, removeOlder } from "../../../base/fs/remove-older.ts";
import { tryParseJson } from "../../../base/json.ts";

const TURN_ENDING = ".turn";
const TOLD_ENDING = ".told";

const fileOf = (root: string, session: string, ending: string): string =>
  `${cacheStem(root)}.${hash("sha256", session).slice(0, 24)}${ending}`;

export function saveTurn(root: string, session: string, state: object): void {
  const file = fileOf(root, session, TURN_ENDING);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeAtomic(file, (write) => write(Buffer.from(JSON.stringify(state))), { mode: 0o600, flush: false });
}

export function dropTurn(root: string, session: string): void {
  fs.rmSync(fileOf(root, session, TURN_ENDING), { force: true });
}

/** Removes what was left by sessions that are over. */
export function sweepTurns(): void {
  removeOlder(cacheFolder(), DAY_MS, TURN_ENDING);
  removeOlder(cacheFolder(), 7 * DAY_MS, TOLD_ENDING);
}

/** Removes the state, and gives it. Of two hooks that run side by side, one gets it and the other throws. */
export function takeTurn(root: string, session: string): unknown {
  const file = fileOf(root, session, TURN_ENDING);
  if (!fs.existsSync(file)) return undefined;
  const text = fs.readFileSync(file, "utf8");
  fs.unlinkSync(file);
  return tryParseJson(text);
}

/** Those of the items that this session has not been told of. From now on, it has been. */
export function untold<T>(root: string, session: string, items: readonly T[], keyOf: (item: T) => string): T[] {
  const file = fileOf(root, session, TOLD_ENDING);
  const told = new Set(fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n") : []);
  const lineOf = (item: T): string => hash("sha256", keyOf(item));
  const fresh = items.filter((item) => !told.has(lineOf(item)));
  if (fresh.length > 0) fs.appendFileSync(file, fresh.map((item) => `${lineOf(item)}\n`).join(""), { mode: 0o600 });
  return fresh;
}
