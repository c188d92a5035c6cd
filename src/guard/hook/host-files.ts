// The files that the session's host loads by itself, with no Read for the hook to check.
import fs from "node:fs";
import path from "node:path";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import { memoize } from "../../base/lazy.ts";
import type { ContextFile } from "../../hosts/context/agent.ts";
import { AGENTS } from "../../hosts/context/agents.ts";
import { openSession } from "../../hosts/context/session.ts";
import type { NoteLocation } from "./read.ts";
import type { Vaults } from "./vaults.ts";

/** Where the agent has moved since the start, the host has most likely loaded that folder's files too. */
export const hostFiles: (vaults: Vaults) => readonly ContextFile[] = memoize(({ host, project, cwd }) => {
  const agent = AGENTS.find(({ name }) => name === host);
  const folders = [...new Set([project, cwd])].filter((folder) => fs.existsSync(folder));
  // The hook quotes nothing, so it may follow an import wherever the host does.
  return folders.flatMap((folder) => agent?.load(openSession(folder, { home: true, anywhere: true })) ?? []);
});

/** Undefined for a file that is absent, or that the owner's configuration leaves out. */
export function locationOf(file: string, vaults: Vaults): NoteLocation | undefined {
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) return undefined;
  const real = plannedRealPath(file);
  const vault = vaults.around(path.dirname(real));
  const location = { vault, path: pathWithin(vault.root, real) as string, real };
  return vault.state().policy.ignores(location.path) ? undefined : location;
}
