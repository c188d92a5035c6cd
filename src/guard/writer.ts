// Saves notes and records them, with an automatic writer's key.
import fs from "node:fs";
import path from "node:path";
import { errorCode, ioError, RotbenchError } from "../base/errors.ts";
import { writeAtomic } from "../base/fs/atomic-write.ts";
import { pathBytes } from "../base/fs/file-names.ts";
import { ownPath, type VaultDir } from "../base/fs/write-whole.ts";
import { readSeed, writerKeyPath } from "../integrity/keys.ts";
import type { Draft } from "../integrity/log/batch.ts";
import { currentStep } from "../integrity/log/changes.ts";
import type { Version } from "../integrity/log/content.ts";
import { DataDir } from "../integrity/log/data-dir.ts";
import { syncFolder } from "../integrity/log/disk.ts";
import { versionAt } from "../integrity/log/files.ts";
import { withLock } from "../integrity/log/lock.ts";
import { signerOf } from "../integrity/log/signer.ts";
import { Writer } from "../integrity/log/writer.ts";
import { localFiles } from "../vault/to-record.ts";
import type { VaultState } from "./vault-state.ts";

/** The lock is held for one write, so a container that was killed need not stall the others for long. */
const FOREIGN_LIFE_MS = 15_000;

function inFolderOf(vaultDir: VaultDir, note: string, use: (file: string) => void): void {
  const file = ownPath(vaultDir, note);
  try {
    fs.mkdirSync(pathBytes(path.dirname(file)), { recursive: true });
    use(file);
  } catch (error) {
    throw errorCode(error) === undefined ? error : ioError("write", note, error);
  }
}

export function isUnchanged(vaultDir: VaultDir, note: string, old: Version | undefined): boolean {
  return versionAt(vaultDir, note)?.digest === old?.digest;
}

/** An editor takes no lock, so this looks once more, at the last moment, whether the note is still `old`. */
export function saveNote(vaultDir: VaultDir, note: string, old: Version | undefined, text: string): void {
  const confirm = (): void => {
    if (!isUnchanged(vaultDir, note, old))
      throw ioError("write", note, "another program changed it just now; try again");
  };
  inFolderOf(vaultDir, note, (file) => {
    writeAtomic(file, text, { confirm });
    if (file.isWellFormed()) syncFolder(path.dirname(file));
  });
}

/** The lock for a vault with no history. Its file lies beside the note, where every writer may create one. */
export function withNoteLock(vaultDir: VaultDir, note: string, use: () => void): void {
  const shown = path.join(vaultDir.name, path.dirname(note));
  inFolderOf(vaultDir, note, (file) =>
    withLock({ folder: path.dirname(file), shown, prefix: ".rotbench-lock.", foreignLifeMs: FOREIGN_LIFE_MS }, use),
  );
}

/** An entry is derived from at most this many earlier reads. */
export const MAX_PARENTS = 1000;

export class NotEnrolled extends RotbenchError {}

/** Opens the history of a vault that has one, with an automatic writer's key. It never falls back on the owner's. */
export function automaticWriter({ vaultDir, history }: VaultState, keyFile: string = writerKeyPath()): Writer {
  if (!history)
    throw new RotbenchError(`${vaultDir.name} has no history; the owner starts one with \`rotbench record\``);
  const signer = fs.existsSync(keyFile) ? signerOf(readSeed(keyFile, vaultDir.root)) : undefined;
  if (!signer || !history.keys.has(signer.key))
    throw new NotEnrolled(
      `no key is enrolled to record in ${vaultDir.name}; the owner must run \`rotbench enrol\` in that folder, and \`rotbench status\` has the command for a teammate`,
    );
  return new Writer(history, signer, (file) => versionAt(vaultDir, file)?.digest, history.owner);
}

/** Says in an entry that git ignores the note, so that a clone will not miss it. */
export function localMark({ vaultDir, history }: VaultState, path: string): Pick<Draft, "local"> {
  const recorded = currentStep(history?.latestOf(path));
  return (recorded ? recorded.entry.local : localFiles(vaultDir, [path]).has(path)) ? { local: true } : {};
}

/** Starts a history whose owner is this key, unless another process has just started one. */
export function startHistory(state: VaultState, keyFile: string, covers: "folder" | "store"): void {
  const signer = signerOf(readSeed(keyFile, state.vaultDir.root));
  const owner = covers === "folder" ? signer.key : undefined;
  new Writer(new DataDir(state.vaultDir), signer, () => undefined, owner).append(({ steps }) => ({
    drafts: steps.length === 0 ? [{ op: "start", covers }] : [],
  }));
  state.refresh();
}
