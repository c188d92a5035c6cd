// The packages under drill are not dependencies: an install of rotbench has them only if its user adds them.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { PACKAGE_ROOT } from "../../../base/lazy.ts";

/** The drill edits each store's files, so it needs the version whose format it knows. */
const PINNED_VERSIONS = {
  "@langchain/core": "1.5.1",
  "@langchain/langgraph-checkpoint": "1.2.3",
  "@langchain/langgraph-checkpoint-sqlite": "1.0.4",
  "@modelcontextprotocol/client": "2.6.0",
  "@modelcontextprotocol/server-memory": "2026.8.31",
  "better-sqlite3": "12.11.1",
  mem0ai: "3.3.1",
} as const;

export type PackageName = keyof typeof PINNED_VERSIONS;

/** Looks in test/slow, where a checkout has the packages, and from there upward, which covers an install. */
const requireInstalled = createRequire(path.join(PACKAGE_ROOT, "test/slow/package.json"));

export const loadInstalled: <Module>(name: string) => Module = requireInstalled;

/** Searches the folders itself, since a package need not export its package.json. */
export function folderOfPackage(name: PackageName): string | undefined {
  return requireInstalled.resolve
    .paths(name)
    ?.map((modules) => path.join(modules, name))
    .find((folder) => fs.existsSync(path.join(folder, "package.json")));
}

function versionOf(name: PackageName): string | undefined {
  const folder = folderOfPackage(name);
  return folder && loadInstalled<{ version: string }>(path.join(folder, "package.json")).version;
}

/** How to get those of the packages that are not here at their pinned versions. Undefined if all are. */
export function missingPackages(names: readonly PackageName[]): string | undefined {
  const missing = names.filter((name) => versionOf(name) !== PINNED_VERSIONS[name]);
  const wanted = missing.map((name) => `${name}@${PINNED_VERSIONS[name]}`).join(" ");
  return wanted === "" ? undefined : `beside rotbench, run npm install ${wanted}`;
}
