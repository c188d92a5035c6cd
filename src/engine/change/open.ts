import fs from "node:fs";
import path from "node:path";
import type { AuditOptions } from "../../api.ts";
import { RotbenchError } from "../../base/errors.ts";
import { existsOn, REAL_DISK } from "../../base/fs/disk.ts";
import { isFolder, realFolder } from "../../base/fs/real-path.ts";
import { isStoreFile } from "../../integrity/log/vault-dir.ts";
import { type Change, changeSince, stagedChange } from "../../repo/change.ts";
import { repositoryRootAround } from "../../repo/checkout.ts";
import { isNoteFile } from "../audit-note.ts";

/** The change that the options ask about, if they ask about one. */
export function openChange(
  name: string,
  options: AuditOptions & { updateBaseline?: boolean | undefined },
): Change | undefined {
  const { since, staged, repo } = options;
  if (since === undefined && !staged) return undefined;
  const flag = staged ? "--staged" : "--since";
  if (since !== undefined && staged) throw new RotbenchError("--since and --staged name different changes; use one");
  if (options.updateBaseline)
    throw new RotbenchError(`${flag} needs no baseline, and --update-baseline needs the whole audit; use one`);
  if (isStoreFile(name) && !isNoteFile(name))
    throw new RotbenchError(`${name} is not a note or a folder, so ${flag} does not apply`);
  const start = repo !== undefined || !fs.existsSync(name) || isFolder(name) ? (repo ?? name) : path.dirname(name);
  const top = repositoryRootAround(realFolder(start));
  if (top === undefined) throw new RotbenchError(`${flag} needs git, and ${start} is not in a git repository`);
  return since === undefined ? stagedChange(top) : changeSince(top, since);
}

/** A policy file that a flag names counts for nothing while the change itself is adding it. */
export function unlessAdded(file: string | undefined, { policy }: Change): string | undefined {
  const isAdded = file !== undefined && existsOn(REAL_DISK, file) && !existsOn(policy, file);
  return isAdded ? undefined : file;
}
