import fs from "node:fs";
import path from "node:path";
import { RotbenchError } from "../errors.ts";
import { hasState, pinFile } from "../history/pin.ts";
import { FILES } from "../history/place.ts";
import { isStoreFile } from "../history/site.ts";
import { repositoryRootAround } from "../memory/repository.ts";
import { foldersUpFrom, pathWithin, plannedRealPath, realFolder } from "../vault/real-path.ts";
import type { Site } from "../vault/write-whole.ts";

/** The nearest folder at or above a real path that has a history, or had one when the state folder last saw it. */
export function recordedFolderAround(start: string): string | undefined {
  return foldersUpFrom(start).find(
    (folder) =>
      fs.existsSync(path.join(folder, ".rotbench", FILES.history)) || (hasState() && fs.existsSync(pinFile(folder))),
  );
}

function siteAt(root: string): Site {
  return { root, name: path.relative(plannedRealPath("."), root) || "." };
}

/** The folder that the user `named`; or else, as git does, the vault around the working folder. */
export function findVault(named: string | undefined): Site {
  const start = realFolder(named ?? ".");
  const root = recordedFolderAround(start) ?? start;
  return named !== undefined && root === start ? { root, name: named } : siteAt(root);
}

/**
 * A note and its vault. The note need not exist. It is named from the working folder, or else from the vault's root.
 * With no history around it, its repository or the working folder stands for the vault.
 */
export function findNote(note: string, vault: string | undefined): { site: Site; path: string } {
  // The note may be a symlink, and is then meant itself.
  const real = (file: string): string => path.join(plannedRealPath(path.dirname(file)), path.basename(file));
  const typed = real(path.resolve(note));
  const [folder, working] = [path.dirname(typed), plannedRealPath(".")];
  const around =
    recordedFolderAround(folder) ??
    repositoryRootAround(folder) ??
    (pathWithin(working, folder) === undefined ? folder : working);
  const site = vault === undefined ? siteAt(around) : findVault(vault);
  const candidates = [typed, real(path.resolve(site.root, note))].filter((file) => pathWithin(site.root, file));
  const file = candidates.find((candidate) => fs.existsSync(candidate)) ?? candidates[0];
  if (file === undefined) throw new RotbenchError(`${note} lies outside the vault ${site.name}`);
  return { site, path: pathWithin(site.root, file) as string };
}

/** The recorded vault that a folder with no history of its own is a part of, if any. */
export function vaultAbove(dir: string): Site | undefined {
  const start = plannedRealPath(dir);
  const root = isStoreFile(dir) ? undefined : recordedFolderAround(start);
  return root === undefined || root === start ? undefined : siteAt(root);
}
