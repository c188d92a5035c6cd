// A pin is the newest checkpoint, kept outside the vault, so that a rollback or a deleted history is detected.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { digest } from "../../base/digest.ts";
import { RotbenchError, withIoError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { tryParseJson } from "../../base/json.ts";
import { type Checkpoint, MAX_CHECKPOINT_BYTES, parseCheckpoint } from "./checkpoint.ts";
import { smallText } from "./disk.ts";

export interface Pin {
  readonly owner: string;
  readonly checkpoint: Checkpoint;
}

export function stateFolder(): string {
  return path.join(process.env.XDG_STATE_HOME || path.join(os.homedir(), ".local", "state"), "rotbench");
}

/** A service account may have a home folder that it cannot enter. Asking first also saves the hook loading node:crypto. */
export function hasState(): boolean {
  return fs.existsSync(stateFolder());
}

/** `root` is the vault's real path. */
export function pinFile(root: string): string {
  return path.join(stateFolder(), "vaults", `${digest(pathBytes(root))}.json`);
}

function parsePin(text: string, file: string): Pin | "damaged" {
  const data = tryParseJson(text);
  if (!isRecord(data) || typeof data.owner !== "string" || typeof data.checkpoint !== "string") return "damaged";
  if (data.version !== 1) throw new RotbenchError(`cannot read ${file}: this release reads only version 1`);
  const checkpoint = parseCheckpoint(data.checkpoint);
  return checkpoint ? { owner: data.owner, checkpoint } : "damaged";
}

export function readPin(root: string): Pin | "damaged" | undefined {
  if (!hasState()) return undefined;
  const file = pinFile(root);
  const text = withIoError("read", file, () => smallText(file, 2 * MAX_CHECKPOINT_BYTES));
  return text === undefined ? undefined : parsePin(text, file);
}

/** Call it under the vault's lock. */
export function writePin(root: string, { owner, checkpoint }: Pin): void {
  const file = pinFile(root);
  const text = `${JSON.stringify({ version: 1, path: root, owner, checkpoint: checkpoint.text }, null, 2)}\n`;
  withIoError("keep the new checkpoint outside the vault, in", file, () => {
    if (!fs.existsSync(path.dirname(file))) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeAtomic(file, text, { mode: 0o600 });
  });
}
