// The memory that belongs to a project: its own files, and what Claude Code keeps for it in the home folder.
import path from "node:path";
import { pathWithin, plannedRealPath, realFolder } from "../../base/fs/real-path.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { recordedFolderAround } from "../../history/find-vault.ts";
import { projectMemory } from "../../hosts/context/claude/memory.ts";
import { repositoryRootAround } from "../../repo/checkout.ts";
import { homeLabel, isHomeOrAbove } from "../../vault/home.ts";

const AUTO_MEMORY = /\/\.claude\/projects\/[^/]+\/memory$/;

/** The folder of auto memory need not exist. */
export interface Place extends VaultDir {
  readonly kind: "project" | "auto-memory";
}

/** Whether a name is that of the working folder, or of one above it. */
export const isAround = (name: string): boolean => /^\.[./]*$/.test(name);

export function labelOf({ kind, name }: Place): string {
  return kind === "auto-memory" ? `auto memory in ${homeLabel(name)}` : isAround(name) ? "this project" : name;
}

function repositoryAround(folder: string): string | undefined {
  const root = repositoryRootAround(folder);
  return root === undefined || isHomeOrAbove(root) ? undefined : root;
}

/** With no folder named, the project is the recorded vault or the repository around the working folder. */
export function placesOf(named: string | undefined): [Place, ...Place[]] {
  const start = realFolder(named ?? ".");
  const root = recordedFolderAround(start) ?? (named === undefined ? repositoryAround(start) : undefined) ?? start;
  const name = named !== undefined && root === start ? named : path.relative(realFolder("."), root) || ".";
  if (AUTO_MEMORY.test(root)) return [{ kind: "auto-memory", root, name }];
  const memory = projectMemory(repositoryAround(root) ?? root);
  const home = memory === undefined ? root : plannedRealPath(memory);
  const isApart = pathWithin(root, home) === undefined;
  return [
    { kind: "project", root, name },
    ...(isApart ? [{ kind: "auto-memory", root: home, name: home } as const] : []),
  ];
}
