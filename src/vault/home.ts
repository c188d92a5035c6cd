import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { isRecord, readTextFile } from "../base/fs/data-file.ts";
import { decode } from "../base/fs/decode.ts";
import type { Folder } from "../base/fs/folder.ts";
import { pathWithin, plannedRealPath } from "../base/fs/real-path.ts";
import { Repository, repositoryRootAround } from "../repo/repository.ts";

export interface HomeMemory {
  readonly dir: string;
  /** How reports name it: from `~` where it lies under the home folder. */
  readonly label: string;
}

/** Only the user's own settings count: the project's could point us at any folder. */
function movedMemory(claudeFolder: string): string | undefined {
  try {
    const settings: unknown = JSON.parse(decode(fs.readFileSync(path.join(claudeFolder, "settings.json"))));
    const moved = isRecord(settings) ? settings.autoMemoryDirectory : undefined;
    return typeof moved === "string"
      ? path.resolve(
          claudeFolder,
          moved.replace(/^~(?=[\\/])/, () => os.homedir()),
        )
      : undefined;
  } catch {
    return undefined;
  }
}

/** The memory that Claude Code keeps for the project at the real path `project`, if it has any. */
export function homeMemoryOf(project: string): HomeMemory | undefined {
  const claudeFolder = process.env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), ".claude");
  const dir =
    movedMemory(claudeFolder) ?? path.join(claudeFolder, "projects", project.replace(/[^a-zA-Z0-9]/g, "-"), "memory");
  try {
    if (!fs.readdirSync(dir).some((name) => name.endsWith(".md"))) return undefined;
  } catch {
    return undefined;
  }
  return { dir, label: homeLabel(dir) };
}

export function homeLabel(file: string): string {
  const fromHome = pathWithin(os.homedir(), file);
  return fromHome === undefined ? file : path.posix.join("~", fromHome);
}

/** A home folder under git holds settings. It is not the project that notes within it describe. */
export function isHomeOrAbove(folder: string): boolean {
  return pathWithin(folder, plannedRealPath(os.homedir())) !== undefined;
}

/** The project that a folder lies in, if it lies in one. */
export function projectAround(folder: Folder): Repository | undefined {
  const root = repositoryRootAround(folder.root);
  const isProject = root !== undefined && (root === folder.root || !isHomeOrAbove(root));
  return isProject ? new Repository(root, false, folder) : undefined;
}

/** A host's settings file. Outside the folder it is read only from the host's own folder, which no vault can choose. */
export function hostSettings(folder: Folder, file: string): string {
  const outer = path.join(folder.root, file);
  if (pathWithin(folder.root, outer) !== undefined) {
    const inner = readTextFile(folder, file);
    return inner.kind === "read" ? inner.value : "";
  }
  try {
    const isHosts = /^\.(?:openclaw|hermes)$/.test(path.basename(path.dirname(outer))) && fs.lstatSync(outer).isFile();
    return isHosts ? decode(fs.readFileSync(outer)) : "";
  } catch {
    return "";
  }
}
