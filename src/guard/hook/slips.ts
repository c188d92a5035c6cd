// What the hook knew before a write, kept until after it. A slip is an empty file named by a hash, so it holds no text.
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { ioError } from "../../base/errors.ts";
import { stateFolder } from "../../integrity/log/pin.ts";

const KEPT_MS = 24 * 60 * 60 * 1000;

const folder = (): string => path.join(stateFolder(), "hook");
const fileOf = (facts: unknown): string => path.join(folder(), hash("sha256", JSON.stringify(facts)));

export function leaveSlip(facts: unknown): void {
  try {
    fs.mkdirSync(folder(), { recursive: true, mode: 0o700 });
    fs.writeFileSync(fileOf(facts), "");
  } catch (error) {
    throw ioError("write to", folder(), error);
  }
}

/** Whether there was such a slip. It is used up. */
export function takeSlip(facts: unknown): boolean {
  const file = fileOf(facts);
  const found = fs.existsSync(file);
  if (found) fs.rmSync(file, { force: true });
  return found;
}

/** A call that the user refuses leaves its slip behind. */
export function sweepSlips(): void {
  for (const name of fs.existsSync(folder()) ? fs.readdirSync(folder()) : []) {
    const file = path.join(folder(), name);
    if (Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > KEPT_MS)
      fs.rmSync(file, { force: true });
  }
}
