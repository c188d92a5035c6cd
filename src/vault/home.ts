import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { readTextFile } from "../base/fs/data-file.ts";
import { decode } from "../base/fs/decode.ts";
import { namesIn } from "../base/fs/file-names.ts";
import type { Folder } from "../base/fs/folder.ts";
import { pathWithin, plannedRealPath } from "../base/fs/real-path.ts";
import { HOSTS } from "../hosts/registry.ts";
import { repositoryRootAround } from "../repo/checkout.ts";
import { Repository } from "../repo/repository.ts";
import type { View } from "../repo/tree.ts";

export interface HomeMemory {
  readonly dir: string;
  /** How reports name it: from `~` where it lies under the home folder. */
  readonly label: string;
}

function holdsMarkdown(dir: string): boolean {
  return namesIn(dir).some((name) => name.endsWith(".md"));
}

/** The memory that a host keeps in the home folder for the project at the real path `project`, if there is any. */
export function homeMemoryOf(project: string, anywhere = false): HomeMemory | undefined {
  const dir = HOSTS.flatMap((host) => host.projectMemory?.(project, anywhere) ?? []).find(holdsMarkdown);
  return dir === undefined ? undefined : { dir, label: homeLabel(dir) };
}

export function homeLabel(file: string): string {
  const fromHome = pathWithin(os.homedir(), file) ?? pathWithin(plannedRealPath(os.homedir()), file);
  return fromHome === undefined ? file : path.posix.join("~", fromHome);
}

/** A home folder under git holds settings. It is not the project that notes within it describe. */
export function isHomeOrAbove(folder: string): boolean {
  return pathWithin(folder, plannedRealPath(os.homedir())) !== undefined;
}

/** The project that a folder lies in, if it lies in one. */
export function projectAround(folder: Folder, view?: View): Repository | undefined {
  const root = repositoryRootAround(folder.root);
  const isProject = root !== undefined && (root === folder.root || !isHomeOrAbove(root));
  return isProject ? new Repository(root, false, folder, view) : undefined;
}

/** The text of a host's settings file, whose path starts at the audited folder. Empty if it is not to be read. */
export function hostSettings(folder: Folder, file: string, hostFolder: string | undefined): string {
  const outer = path.join(folder.root, file);
  if (pathWithin(folder.root, outer) !== undefined) {
    const inner = readTextFile(folder, file);
    return inner.kind === "read" ? inner.value : "";
  }
  try {
    const isHosts = path.basename(path.dirname(outer)) === hostFolder && fs.lstatSync(outer).isFile();
    return isHosts ? decode(fs.readFileSync(outer)) : "";
  } catch {
    return "";
  }
}
