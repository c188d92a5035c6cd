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

/** A pin, with the real path of the vault that it was made for. */
export interface StoredPin extends Pin {
  readonly path: string;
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

export function snapshotFolder(root: string): string {
  return path.join(stateFolder(), "snapshots", digest(pathBytes(root)));
}

function parsePin(text: string, file: string): StoredPin | "damaged" {
  const data = tryParseJson(text);
  if (!isRecord(data) || typeof data.owner !== "string" || typeof data.checkpoint !== "string") return "damaged";
  if (data.version !== 1 && data.version !== 2)
    throw new RotbenchError(`cannot read ${file}: this release reads only up to version 2`);
  const checkpoint = parseCheckpoint(data.checkpoint);
  return checkpoint ? { owner: data.owner, checkpoint, path: String(data.path) } : "damaged";
}

export function readPin(root: string): Pin | "damaged" | undefined {
  if (!hasState()) return undefined;
  const file = pinFile(root);
  const text = withIoError("read", file, () => smallText(file, 2 * MAX_CHECKPOINT_BYTES));
  return text === undefined ? undefined : parsePin(text, file);
}

/** The pins that the same history has under other paths: where it was before a move, or in other work trees. */
export function pinsOf(vault: string): StoredPin[] {
  const folder = path.join(stateFolder(), "vaults");
  if (!hasState() || !fs.existsSync(folder)) return [];
  return withIoError("read", folder, () =>
    fs.readdirSync(folder).flatMap((name) => {
      const text = smallText(path.join(folder, name), 2 * MAX_CHECKPOINT_BYTES);
      const pin = text?.includes(vault) ? parsePin(text, path.join(folder, name)) : "damaged";
      return pin !== "damaged" && pin.checkpoint.vault === vault ? [pin] : [];
    }),
  );
}

/** Call it under the vault's lock. */
export function writePin(root: string, { owner, checkpoint }: Pin): void {
  const file = pinFile(root);
  const text = `${JSON.stringify({ version: 2, path: root, owner, checkpoint: checkpoint.text }, null, 2)}\n`;
  withIoError("keep the new checkpoint outside the vault, in", file, () => {
    if (!fs.existsSync(path.dirname(file))) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    // A pin that a move left behind would report the next vault at its path as replaced.
    const moved = fs.existsSync(file) ? [] : pinsOf(checkpoint.vault).filter((pin) => !fs.existsSync(pin.path));
    writeAtomic(file, text, { mode: 0o600 });
    for (const pin of moved) if (pin.path !== root) fs.rmSync(pinFile(pin.path), { force: true });
  });
}
